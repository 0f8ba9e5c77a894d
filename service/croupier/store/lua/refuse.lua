#!lua
-- Remembers a refusal, unless another copy of its request has been answered since the table was loaded.
-- Returns whether the refusal stands.
local format, receipts, refusals =
  unpack(redis.call('HMGET', arg.table, 'format', arg.receipts_field, arg.refusals_field))
if not is_known(format) or entry_in(receipts, arg.receipt_key, RECEIPT_BYTES) then return 0 end
if entry_in(refusals, arg.refusal:sub(1, -2), REFUSAL_BYTES) then return 1 end

redis.call('HSET', arg.table, arg.refusals_field, string.sub((refusals or '') .. arg.refusal, -arg.room))
return 1
