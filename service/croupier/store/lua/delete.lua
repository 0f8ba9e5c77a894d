#!lua flags=allow-oom
-- Deletes a table. Given a `deleted` key, it copies the table there and keeps the log, so that its app can
-- still read its last changes.
local time, was_there = now(), redis.call('EXISTS', arg.table) == 1
local format, revision, version, record, gave_up =
  unpack(redis.call('HMGET', arg.table, 'format', 'revision', 'version', 'record', 'gave_up'))
local waiting = arg.outbox and redis.call('HGET', arg.deliveries, arg.id)
local delivery = waiting and cjson.decode(waiting)

local function is_nearly_full()
  local info = info_on('memory')
  local used, most = tonumber(info:match('\nused_memory:(%d+)')), tonumber(info:match('\nmaxmemory:(%d+)'))
  return used and most and most > 0 and used > 0.9 * most
end

local is_kept, feed_until = arg.deleted and record and not is_nearly_full(), 0
if is_kept then
  local expires_at = redis.call('PEXPIRETIME', arg.table)
  feed_until = math.min(expires_at, redis.call('PEXPIRETIME', arg.feed)) -- no note of it can be read after that
  redis.call('HSET', arg.deleted, 'format', format, 'revision', revision, 'version', version, 'record', record)
  for _, key in ipairs({arg.deleted, arg.log}) do
    redis.call('PEXPIREAT', key, string.format('%d', delivery and expires_at or feed_until))
  end
elseif was_there then -- or a second run would drop what the first has kept
  redis.call('DEL', arg.log)
end

redis.call('DEL', arg.table, arg.rounds)
redis.call('ZREM', arg.deadlines, arg.id)
-- Its join codes and its create's key, unless they have since passed to another table.
for _, key in ipairs(list.pointers) do
  if redis.call('GET', key) == arg.id then redis.call('DEL', key) end
end

if arg.feed and was_there then tell_app(time) end
if delivery and is_kept then
  delivery.deleted, delivery.deleted_at = true, time
  delivery.final, delivery.feed_until = tonumber(version), feed_until
  delivery.reset = delivery.reset or gave_up ~= false
  redis.call('HSET', arg.deliveries, arg.id, cjson.encode(delivery))
elseif arg.outbox and was_there then
  local lease, reset = delivery and delivery.lease or 0, (delivery or gave_up) ~= false
  delivery = {after = 0, since = time, deleted = true, lease = lease, reset = reset}
  enqueue(arg.outbox, delivery, math.max(time, lease), time)
end
redis.pcall('PUBLISH', arg.channel, '')
