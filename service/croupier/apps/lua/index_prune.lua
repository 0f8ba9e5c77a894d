#!lua flags=allow-oom
-- Drops the entry of a table that has gone.
redis.call('ZREM', arg.index, arg.member)
