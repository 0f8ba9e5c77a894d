#!lua
-- Creates or changes a table, whole or not at all: every check comes before the first write, and the
-- line above makes Redis refuse at the start, not half way, when it is out of memory.
local table_key, log_key, deadlines_key, code_key, creation_key = unpack(KEYS)
local id, previous, revision, version, record, expires_at, creation_expires_at, due,
  receipts_field, receipt, channel, announcement = unpack(ARGV, 1, 12)

local current, receipts = unpack(redis.call('HMGET', table_key, 'revision', receipts_field))
if current == revision then return 1 end -- sent again after its reply was lost
if (current or '') ~= previous then return 0 end
if not current then
  if redis.call('EXISTS', unpack(KEYS, 4)) > 0 then return 0 end
  for _, key in ipairs({code_key, creation_key}) do redis.call('SET', key, id) end
end

receipts = string.sub((receipts or '') .. receipt, -RECEIPT_BYTES * RECEIPTS_KEPT)
redis.call('HSET', table_key, 'format', FORMAT, 'revision', revision, 'version', version,
  'record', record, receipts_field, receipts)
if redis.call('RPUSH', log_key, unpack(ARGV, 13)) > EVENTS_KEPT then
  redis.call('LTRIM', log_key, -EVENTS_KEPT, -1)
end
if due == '' then redis.call('ZREM', deadlines_key, id) else redis.call('ZADD', deadlines_key, due, id) end

for _, key in ipairs({table_key, log_key, code_key}) do redis.call('PEXPIREAT', key, expires_at) end
if creation_key then redis.call('PEXPIREAT', creation_key, creation_expires_at) end
redis.call('PUBLISH', channel, announcement)
return 1
