#!lua flags=allow-oom
-- The milliseconds until each shard's next deadline, or nothing if none has one. Given a notice for the
-- other workers, publishes it.
if arg.notice then redis.pcall('PUBLISH', arg.channel, arg.notice) end
if redis.call('EXISTS', unpack(list.deadlines)) == 0 then return {} end

local waits, time = {}, now()
for index, key in ipairs(list.deadlines) do waits[index] = wait_for(key, time) end
return waits
