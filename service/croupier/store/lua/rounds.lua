#!lua flags=no-writes
-- A table's finished rounds, from a given one back.
return redis.call('ZRANGE', arg.rounds, arg.newest, '-inf', 'BYSCORE', 'REV', 'LIMIT', 0, arg.most)
