#!lua flags=no-writes
-- What is stored of a table that cannot be read, as it is.
return redis.call('HMGET', arg.table, 'deed', 'record')
