#!lua
-- Creates or changes a table, whole or not at all: every check comes before the first write, and the
-- line above makes Redis refuse at the start, not half way, when it is out of memory.
-- Returns a status and the time: 1 if stored, 0 if not, or 2 if a replica has appeared that must be waited for.
-- After a 1 come the connected seats.
local time = now()
local current, receipts, refusals, format, record, leases = unpack(
  redis.call('HMGET', arg.table, 'revision', arg.receipts_field, arg.refusals_field, 'format', 'record', 'leases'))
local connected = connected_by(leases, time)

-- Whether the worker's cached table is the stored one, and the time that it estimated is close to ours.
local function is_cache_current()
  local at, last_at = struct.unpack('>I6', arg.revision), struct.unpack('>I6', current)
  return tonumber(format) == FORMAT and redis.sha1hex(record or '') == arg.cached_checksum
    and math.abs(at - time) <= LEEWAY_MS and at >= last_at
    and not entry_in(receipts, arg.receipt_key, RECEIPT_BYTES)
end

if current == arg.revision then return {1, time, connected} end -- sent again after its reply was lost
if (current or '') ~= arg.previous then return {0, time} end
if arg.cached_checksum and not is_cache_current() then return {0, time} end
if entry_in(refusals, arg.refusal_digest, REFUSAL_BYTES) then return {0, time} end
if #list.new_keys > 0 and redis.call('EXISTS', unpack(list.new_keys)) > 0 then return {0, time} end
if not guards_hold() then return {0, time} end
local lag = arg.max_replica_lag and replica_lag(info_on('replication'))
if lag and lag < tonumber(arg.max_replica_lag) then return {2, time} end

for _, key in ipairs(list.new_keys) do redis.call('SET', key, arg.id) end
receipts = string.sub((receipts or '') .. arg.receipt, -RECEIPT_BYTES * RECEIPTS_KEPT)
redis.call('HSET', arg.table, 'format', FORMAT, 'revision', arg.revision, 'version', arg.version,
  'record', arg.record, arg.receipts_field, receipts)
if arg.deletion_info then redis.call('HSET', arg.table, 'deed', arg.deletion_info) end
if redis.call('RPUSH', arg.log, unpack(list.entries)) > EVENTS_KEPT then
  redis.call('LTRIM', arg.log, -EVENTS_KEPT, -1)
end
for index, past in ipairs(list.past_rounds) do
  redis.call('ZADD', arg.rounds, list.past_numbers[index], past)
end
if #list.past_rounds > 0 then redis.call('ZREMRANGEBYRANK', arg.rounds, 0, -ROUNDS_KEPT - 1) end
if #list.dead_fields > 0 then redis.call('HDEL', arg.table, unpack(list.dead_fields)) end

-- Every worker already wakes for this shard's soonest deadline, so only a sooner one is published.
local sooner = arg.due and tonumber(arg.due) < soonest_in(FORMAT, arg.deadlines)
if arg.due then
  redis.call('ZADD', arg.deadlines, score(FORMAT, arg.due), arg.id)
else
  redis.call('ZREM', arg.deadlines, arg.id)
end

for _, key in ipairs({arg.table, arg.log, arg.code, arg.rounds}) do
  redis.call('PEXPIREAT', key, arg.expires_at)
end
for index, key in ipairs(list.lapsing) do redis.call('PEXPIREAT', key, list.lapse_times[index]) end
if arg.feed then tell_app(time) end
-- Whoever takes a delivery that is waiting will find these events too.
if arg.outbox and not redis.call('HGET', arg.deliveries, arg.id) then
  enqueue(arg.outbox, {after = arg.first_seq - 1, since = time, lease = 0}, time, time)
end

-- The commit is stored, so a refused PUBLISH must not fail it. Readers then find it at their next heartbeat.
redis.pcall('PUBLISH', arg.channel, connected .. '\n' .. arg.announcement)
if sooner then
  local wait = math.max(arg.due - time, 0)
  redis.pcall('PUBLISH', arg.clock_channel, string.format('sooner %s %d', arg.id:sub(1, 1):upper(), wait))
end
return {1, time, connected}
