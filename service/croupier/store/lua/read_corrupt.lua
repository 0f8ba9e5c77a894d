#!lua flags=no-writes
-- The raw fields of a table that cannot be decoded.
return redis.call('HMGET', arg.table, 'deed', 'record')
