#!lua
-- Adds to a count that lasts a minute. Gives the count before, and the milliseconds that it has left.
local count, more = tonumber(redis.call('GET', KEYS[1]) or 0), tonumber(ARGV[1])
if more > 0 and count == 0 then
  redis.call('SET', KEYS[1], more, 'PX', 60000)
elseif more > 0 then
  redis.call('SET', KEYS[1], count + more, 'KEEPTTL')
end
return {count, redis.call('PTTL', KEYS[1])}
