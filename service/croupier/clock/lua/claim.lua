#!lua flags=allow-oom
-- Claims tables that are due by postponing them, so that they come up again if the claimant dies.
-- Also gives the milliseconds until the shard's next deadline.
local most, postponement, time = ARGV[1], ARGV[2], now()
local claimed = {}
for format = 1, FORMAT do
  local due = redis.call('ZRANGE', KEYS[1], score(format, 0), score(format, time), 'BYSCORE', 'LIMIT', 0, most)
  for _, id in ipairs(due) do
    redis.call('ZADD', KEYS[1], score(format, time + postponement), id)
    table.insert(claimed, id)
  end
end
return {claimed, wait_for(KEYS[1], time)}
