#!lua flags=no-writes
-- For each of some shards, given how many of its notes were read: how many it has had, the next notes, and
-- the note before those. If some have gone unread, false and then the latest note. No position means the end.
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
  local place = notes and -unread - 1 or -1
  pages[shard] = {count, notes, count > 0 and redis.call('LRANGE', feed, place, place)[1] or false}
end
return pages
