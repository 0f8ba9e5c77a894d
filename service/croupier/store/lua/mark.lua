#!lua flags=allow-oom
-- Marks a table as corrupt. Gives 1 only to the first caller, on any server, who then logs it.
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
return redis.call('HSETNX', KEYS[1], 'corrupt', 1)
