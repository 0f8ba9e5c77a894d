#!lua flags=no-writes
-- A table, the time, and a request's receipt and refusal if its caller has either.
local receipts_field, key, refusals_field, refusal_digest = unpack(ARGV)
local format, revision, record, receipts, refusals =
  unpack(redis.call('HMGET', KEYS[1], 'format', 'revision', 'record', receipts_field, refusals_field))
if not is_known(format) then return {format} end

local receipt, refusal = entry_in(receipts, key, RECEIPT_BYTES), entry_in(refusals, refusal_digest, REFUSAL_BYTES)
return {format, revision, record, now(), receipt, refusal}
