#!lua flags=no-writes
-- For each of some shards, given how many of its notes were read: how many it has had, and the next notes.
-- In place of those, false if some have gone unread. With no position, only the count.
local pages, time, lasts_ms, most = {}, now(), tonumber(ARGV[1]), tonumber(ARGV[2])
for shard = 1, #KEYS / 2 do
  local feed, read = KEYS[2 * shard - 1], tonumber(ARGV[2 + shard])
  local count = tonumber(redis.call('GET', KEYS[2 * shard]) or 0)
  local unread, notes = count - (read or count), {}
  if unread < 0 or (unread > 0 and unread > redis.call('LLEN', feed)) then
    notes = false
  elseif unread > 0 then
    notes = redis.call('LRANGE', feed, -unread, math.min(most - unread - 1, -1))
    if time - notes[1]:match('%d+$') > lasts_ms then notes = false end
  end
  pages[shard] = {count, notes}
end
return pages
