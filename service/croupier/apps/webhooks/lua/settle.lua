#!lua flags=allow-oom
-- Ends a lease, with its delivery made, failed, or skipped because its events could not be read. Returns what
-- became of it, and the milliseconds until the table's next delivery is due.
local time, stored = now(), redis.call('HGET', arg.deliveries, arg.id)
local delivery, outcome = stored and cjson.decode(stored), arg.outcome
if not delivery or delivery.lease ~= tonumber(arg.lease) then return {'stale', false} end

delivery.lease = 0
if not delivery.last then return {'stale', enqueue(arg.outbox, delivery, time, time)} end -- deleted meanwhile

if outcome == 'failed' then
  delivery.failures, delivery.failing_since = (delivery.failures or 0) + 1, delivery.failing_since or time
  local last_try_at = delivery.failing_since + arg.patience_ms
  if time < last_try_at then
    -- One that has failed an early retry waits its full time, or every other table's success would retry it.
    delivery.not_before, delivery.woken = time + (delivery.woken and arg.wait_ms or arg.least_wait_ms), nil
    return {outcome, enqueue(arg.retries, delivery, math.min(time + arg.wait_ms, last_try_at), time)}
  end
  outcome = 'given_up'
end

local next_delivery = {after = delivery.last, since = time, lease = 0}
if not delivery.deleted then
  local version = tonumber(redis.call('HGET', arg.table, 'version'))
  if version and outcome ~= 'made' then
    redis.call('HSET', arg.table, 'gave_up', 1)
  elseif version and delivery.reset then
    redis.call('HDEL', arg.table, 'gave_up')
  end
  if not version or version <= delivery.last then next_delivery = nil end
elseif arg.is_deletion then
  next_delivery = nil
  for _, key in ipairs(delivery.feed_until and list.kept or {}) do
    redis.call('PEXPIREAT', key, string.format('%d', delivery.feed_until))
  end
else
  for _, name in ipairs({'deleted', 'deleted_at', 'final', 'feed_until'}) do next_delivery[name] = delivery[name] end
  next_delivery.reset = outcome ~= 'made'
end
if next_delivery then return {outcome, enqueue(arg.outbox, next_delivery, time, time)} end

redis.call('HDEL', arg.deliveries, arg.id)
for _, key in ipairs({arg.outbox, arg.retries, arg.backlog}) do redis.call('ZREM', key, arg.id) end
return {outcome, false}
