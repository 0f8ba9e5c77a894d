#!lua flags=allow-oom
-- Claims tables that are due by postponing them, so that they come up again if the claimant dies.
-- Also gives the milliseconds until the shard's next deadline.
local most, postponement, time = ARGV[1], ARGV[2], now()
local due = redis.call('ZRANGE', KEYS[1], '-inf', time, 'BYSCORE', 'LIMIT', 0, most)
for _, id in ipairs(due) do redis.call('ZADD', KEYS[1], time + postponement, id) end
local soonest = redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2]
return {due, soonest and soonest - time or false}
