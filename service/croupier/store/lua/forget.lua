#!lua flags=allow-oom
-- Drops a deadline that can never fire. Given a version, it spares one that a later commit has set.
local id, version = ARGV[1], ARGV[2]
if version == '' or redis.call('HGET', KEYS[2], 'version') == version then redis.call('ZREM', KEYS[1], id) end
