#!lua flags=allow-oom
-- Leases deliveries that are due, so that they come up again if the claimant dies. A delivery's events
-- are fixed when it is first claimed. Also gives, for both queues, the milliseconds until the next is due.
local arg = named()
local time, claimed = now(), {}
for _, id in ipairs(redis.call('ZRANGE', arg.queue, '-inf', time, 'BYSCORE', 'LIMIT', 0, arg.most)) do
  local delivery = cjson.decode(redis.call('HGET', arg.deliveries, id) or '{"after": 0, "since": 0}')
  local version, gave_up = unpack(redis.call('HMGET', arg.table_prefix .. id, 'version', 'gave_up'))
  delivery.last = delivery.last or math.min(tonumber(version) or 0, delivery.after + arg.most_events)
  delivery.reset, delivery.lease = gave_up ~= false, time + arg.lease_ms
  local encoded = cjson.encode(delivery)
  redis.call('HSET', arg.deliveries, id, encoded)
  redis.call('ZADD', arg.queue, delivery.lease, id)
  table.insert(claimed, {id, encoded})
end

local function wait_in(queue)
  local soonest = redis.call('ZRANGE', queue, 0, 0, 'WITHSCORES')[2]
  return soonest and soonest - time or false
end
return {claimed, wait_in(arg.outbox), wait_in(arg.retries)}
