#!lua flags=allow-oom
-- Marks a table as corrupt. Returns 1 only to the first caller, on any server, who then logs it.
if redis.call('EXISTS', arg.table) == 0 then return 0 end
return redis.call('HSETNX', arg.table, 'corrupt', 1)
