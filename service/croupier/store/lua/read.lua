#!lua flags=no-writes
-- A table and the events after a seq, as of one moment. Nothing, if the reader is up to date.
local after, limit = tonumber(arg.after), tonumber(arg.limit)
local format, revision, version, leases =
  unpack(redis.call('HMGET', arg.table, 'format', 'revision', 'version', 'leases'))
if not is_known(format) then return {format} end
local connected = connected_by(leases)
if revision == arg.known_revision and connected == arg.known_connected then return {format} end

local record = redis.call('HGET', arg.table, 'record')
version = tonumber(version)
if not version then return {format, revision, false, connected, 0, {}} end
if not after or after >= version then return {format, revision, record, connected, version + 1, {}} end

local oldest = version - redis.call('LLEN', arg.log) + 1
local first = math.max(after + 1, oldest)
local entries = redis.call('LRANGE', arg.log, first - oldest, first - oldest + limit - 1)
return {format, revision, record, connected, first, entries}
