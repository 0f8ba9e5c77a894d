#!lua flags=allow-oom
-- Moves a deadline, or drops one that can never fire. Given a version, it spares one that a later commit has set.
local id, version, due = unpack(ARGV)
if version ~= '' and redis.call('HGET', KEYS[2], 'version') ~= version then return end
if due == '' then redis.call('ZREM', KEYS[1], id) else redis.call('ZADD', KEYS[1], 'XX', score(FORMAT, due), id) end
