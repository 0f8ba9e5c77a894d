#!lua flags=no-writes
-- A table's finished rounds, from a given one back.
local newest, most = ARGV[1], ARGV[2]
return redis.call('ZRANGE', KEYS[1], newest, '-inf', 'BYSCORE', 'REV', 'LIMIT', 0, most)
