#!lua flags=allow-oom
-- The milliseconds until each shard's next deadline, or nothing if none has one. Given a notice for the
-- other workers, publishes it.
local channel, notice = ARGV[1], ARGV[2]
if notice then redis.pcall('PUBLISH', channel, notice) end
if redis.call('EXISTS', unpack(KEYS)) == 0 then return {} end

local waits, time = {}, now()
for index, key in ipairs(KEYS) do waits[index] = wait_for(key, time) end
return waits
