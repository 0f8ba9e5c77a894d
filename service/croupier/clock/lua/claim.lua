#!lua flags=allow-oom
-- Claims tables that are due by postponing them, so that they come up again if the claimant dies.
-- Also returns the milliseconds until the shard's next deadline.
local time, claimed = now(), {}
for format = 1, FORMAT do
  local from, to = score(format, 0), score(format, time)
  local due = redis.call('ZRANGE', arg.deadlines, from, to, 'BYSCORE', 'LIMIT', 0, arg.most)
  for _, id in ipairs(due) do
    redis.call('ZADD', arg.deadlines, score(format, time + arg.postponement), id)
    table.insert(claimed, id)
  end
end
return {claimed, wait_for(arg.deadlines, time)}
