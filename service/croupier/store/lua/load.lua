#!lua flags=no-writes
-- A table, the time, and the receipt with a given key if its caller has one.
local receipts_field, key = ARGV[1], ARGV[2]
local format, revision, record, receipts =
  unpack(redis.call('HMGET', KEYS[1], 'format', 'revision', 'record', receipts_field))
if not is_known(format) then return {format} end

local at = receipts and string.find(receipts, key, 1, true)
return {format, revision, record, now(), at and string.sub(receipts, at, at + RECEIPT_BYTES - 1) or false}
