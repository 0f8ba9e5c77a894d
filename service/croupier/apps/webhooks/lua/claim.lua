#!lua flags=allow-oom
-- Leases deliveries that are due, so that they come up again if the claimant dies. A delivery's events
-- are fixed when it is first claimed. Also returns, for both queues, the milliseconds until the next is due.
local time, claimed = now(), {}
local due = redis.call('ZRANGE', arg.queue, '-inf', time, 'BYSCORE', 'LIMIT', 0, arg.most)
if #due > 0 and is_moving(arg.table_prefix) then return {claimed, 1000, 1000} end

local function fix_events(id, delivery)
  local version, gave_up = unpack(redis.call('HMGET', arg.table_prefix .. id, 'version', 'gave_up'))
  version = tonumber(version) or delivery.final or 0
  local trimmed = version - redis.call('LLEN', arg.log_prefix .. id)
  delivery.reset = delivery.reset or gave_up ~= false or trimmed > delivery.after
  delivery.after = math.max(delivery.after, trimmed)
  delivery.last = math.min(version, delivery.after + arg.most_events)
end

for _, id in ipairs(due) do
  local delivery = cjson.decode(redis.call('HGET', arg.deliveries, id) or '{"after": 0, "since": 0}')
  if not delivery.last then fix_events(id, delivery) end
  delivery.lease = time + arg.lease_ms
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
