#!lua flags=no-writes
-- A table and the events after a seq, as of one moment. Nothing, if the reader is up to date.
local after, limit, known_revision = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]
local format, revision, version = unpack(redis.call('HMGET', KEYS[1], 'format', 'revision', 'version'))
if not is_known(format) or revision == known_revision then return {format} end

local record = redis.call('HGET', KEYS[1], 'record')
version = tonumber(version)
if not version then return {format, revision, false, 0, {}} end
if not after or after >= version then return {format, revision, record, version + 1, {}} end

local oldest = version - redis.call('LLEN', KEYS[2]) + 1
local first = math.max(after + 1, oldest)
return {format, revision, record, first, redis.call('LRANGE', KEYS[2], first - oldest, first - oldest + limit - 1)}
