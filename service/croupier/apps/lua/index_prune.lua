#!lua flags=allow-oom
-- Drops the entry of a table that has gone.
redis.call('ZREM', KEYS[1], ARGV[1])
