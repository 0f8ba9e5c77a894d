#!lua flags=no-writes
-- For each of some shards, the age in milliseconds of what has waited longest, or false if nothing waits.
local ages, time = {}, now()
for index, backlog in ipairs(list.backlog) do
  local since = redis.call('ZRANGE', backlog, 0, 0, 'WITHSCORES')[2]
  ages[index] = since and time - since or false
end
return ages
