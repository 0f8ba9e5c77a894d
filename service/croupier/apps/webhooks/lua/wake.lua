#!lua flags=allow-oom
-- Brings a shard's retries forward, as far as each allows, since its app's receiver is answering again.
local time = now()
local waiting = redis.call('ZRANGE', arg.retries, time, '+inf', 'BYSCORE', 'WITHSCORES')
for index = 1, #waiting, 2 do
  local id, due = waiting[index], tonumber(waiting[index + 1])
  local delivery = cjson.decode(redis.call('HGET', arg.deliveries, id) or '{}')
  local at = math.max(time, delivery.not_before or 0)
  if delivery.lease == 0 and at < due then
    delivery.woken = true
    redis.call('HSET', arg.deliveries, id, cjson.encode(delivery))
    redis.call('ZADD', arg.retries, at, id)
  end
end
