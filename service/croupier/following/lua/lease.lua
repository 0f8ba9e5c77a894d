#!lua flags=allow-oom
-- Replaces one worker's leases on a table's seats, and drops any that have ended. If that changes who is
-- connected, it tells the table's followers.
local time = now()
local format, before = unpack(redis.call('HMGET', arg.table, 'format', 'leases'))
if not format then return end

local leases = {}
for lease, worker, ends_at in (before or ''):gmatch('(%d+:(%x+):(%d+))') do
  if worker ~= arg.worker and tonumber(ends_at) > time then table.insert(leases, lease) end
end
for _, seat in ipairs(list.seats) do
  table.insert(leases, string.format('%d:%s:%d', seat, arg.worker, time + arg.lease_ms))
end
table.sort(leases, function(one, other) return tonumber(one:match('%d+')) < tonumber(other:match('%d+')) end)

local after = table.concat(leases, ' ')
if after == '' then redis.call('HDEL', arg.table, 'leases') else redis.call('HSET', arg.table, 'leases', after) end
if connected_by(after, time) ~= connected_by(before, time) then redis.pcall('PUBLISH', arg.channel, arg.notice) end
