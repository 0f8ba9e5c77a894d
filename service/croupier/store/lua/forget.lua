#!lua flags=allow-oom
-- Drops the deadline of a table that has expired.
redis.call('ZREM', KEYS[1], ARGV[1])
