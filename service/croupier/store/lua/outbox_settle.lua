#!lua flags=allow-oom
-- Ends a lease, with the delivery made or not. Gives what became of it, and the milliseconds until the
-- table's next delivery is due.
local arg = named()
local time, stored = now(), redis.call('HGET', arg.deliveries, arg.id)
local delivery = stored and cjson.decode(stored)
if not delivery or delivery.lease ~= tonumber(arg.lease) then return {'stale', false} end

local function queue(key, next_delivery, at)
  redis.call('HSET', arg.deliveries, arg.id, cjson.encode(next_delivery))
  redis.call('ZADD', key, at, arg.id)
  redis.call('ZADD', arg.backlog, next_delivery.since, arg.id)
  renew_outbox(arg, time)
  return at - time
end

redis.call('ZREM', arg.outbox, arg.id)
redis.call('ZREM', arg.retries, arg.id)
delivery.lease = 0
if not delivery.last then return {'stale', queue(arg.outbox, delivery, time)} end -- deleted meanwhile

local outcome = 'made'
if arg.made ~= '1' then
  delivery.failures, delivery.failing_since = (delivery.failures or 0) + 1, delivery.failing_since or time
  local retry_at = time + arg.first_wait_ms * 2 ^ (delivery.failures - 1)
  local last_try_at = delivery.failing_since + arg.patience_ms
  if time < last_try_at then return {'failed', queue(arg.retries, delivery, math.min(retry_at, last_try_at))} end
  outcome = 'given_up'
end

local version = tonumber(redis.call('HGET', arg.table, 'version'))
if version and outcome == 'given_up' then
  redis.call('HSET', arg.table, 'gave_up', 1)
elseif version and delivery.reset then
  redis.call('HDEL', arg.table, 'gave_up')
end
if version and version > delivery.last then
  return {outcome, queue(arg.outbox, {after = delivery.last, since = time, lease = 0}, time)}
end
redis.call('HDEL', arg.deliveries, arg.id)
redis.call('ZREM', arg.backlog, arg.id)
return {outcome, false}
