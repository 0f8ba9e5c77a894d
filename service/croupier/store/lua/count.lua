#!lua
-- Adds to a count that lasts a minute. Returns the count before, and the milliseconds that it has left.
local count, more = tonumber(redis.call('GET', arg.counter) or 0), tonumber(arg.add)
if more > 0 and count == 0 then
  redis.call('SET', arg.counter, more, 'PX', 60000)
elseif more > 0 then
  redis.call('SET', arg.counter, count + more, 'KEEPTTL')
end
return {count, redis.call('PTTL', arg.counter)}
