#!lua flags=no-writes
-- A table, the time, and a request's receipt and refusal if its caller has either.
local format, revision, record, leases, receipts, refusals = unpack(
  redis.call('HMGET', arg.table, 'format', 'revision', 'record', 'leases', arg.receipts_field, arg.refusals_field))
if not is_known(format) then return {format} end

local time = now()
local receipt = entry_in(receipts, arg.receipt_key, RECEIPT_BYTES)
local refusal = entry_in(refusals, arg.refusal_digest, REFUSAL_BYTES)
return {format, revision, record, connected_by(leases, time), time, receipt, refusal}
