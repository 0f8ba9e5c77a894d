#!lua flags=no-writes
-- Reads several shards' feeds, each after the number of notes already `read`, or else from its end.
-- For each it returns how many notes it has ever had, the next notes, and the note before those.
-- If unread notes have expired, it returns false in place of the next notes, and then the latest note.
local pages, time, lasts_ms, most = {}, now(), tonumber(arg.feed_ms), tonumber(arg.most)
for shard, feed in ipairs(list.feed) do
  local read = tonumber(list.read[shard])
  local count = tonumber(redis.call('GET', list.feed_count[shard]) or 0)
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
