#!lua
-- Adds to a count that lasts a minute. Gives the count before, and the milliseconds that it has left.
local count = tonumber(redis.call('GET', KEYS[1]) or 0)
if ARGV[1] == 'add' then
  if count == 0 then redis.call('SET', KEYS[1], 1, 'PX', 60000) else redis.call('INCR', KEYS[1]) end
end
return {count, redis.call('PTTL', KEYS[1])}
