-- What a commit or a deletion also does when the table is an app's.

-- A quick match was decided on what some indexes held, so it is committed only if they have not grown.
local function guards_hold()
  for index, key in ipairs(list.guards) do
    if redis.call('ZCARD', key) > tonumber(list.guard_sizes[index]) then return false end
  end
  return true
end

local function update_indexes()
  for _, key in ipairs(list.indexes_left) do redis.call('ZREM', key, arg.member) end
  -- A table that expires leaves its entries. Each new entry prunes a few, so an unread index stays small.
  local sample = #list.indexes_joined > 0 and not is_moving(arg.table_prefix) and 3 or 0
  for _, key in ipairs(list.indexes_joined) do
    local members = redis.call('ZRANDMEMBER', key, sample)
    redis.call('ZADD', key, 0, arg.member)
    for _, member in ipairs(members) do
      if redis.call('EXISTS', arg.table_prefix .. member:sub(-#arg.id)) == 0 then redis.call('ZREM', key, member) end
    end
    if redis.call('PEXPIRETIME', key) < tonumber(arg.indexed_until) then
      redis.call('PEXPIREAT', key, arg.indexed_until)
    end
  end
  if arg.request then
    redis.call('ZADD', arg.request, 0, arg.member)
    redis.call('PEXPIREAT', arg.request, arg.request_until)
  end
end

-- Adds a note to the feed. Notes expire but their count does not, so a note's number is counted from the end.
local function add_note(time)
  local note = string.format('%s %d %d %d', arg.id, arg.first_seq or 0, arg.version or 0, time)
  local length = redis.call('RPUSH', arg.feed, note)
  local count = redis.call('INCR', arg.feed_count)
  if not arg.feed_length then -- the sender does not know the server's bounds, and must not shorten the feed
    if redis.call('PEXPIRETIME', arg.feed) > time + arg.feed_ms then return end
  elseif length > tonumber(arg.feed_length) then
    redis.call('LTRIM', arg.feed, -arg.feed_length, -1)
  elseif count % 32 == 0 and length > 64 then
    local at = redis.call('LRANGE', arg.feed, 63, 63)[1]:match('%d+$')
    if time - at > tonumber(arg.feed_ms) then redis.call('LTRIM', arg.feed, 64, -1) end
  end
  redis.call('PEXPIREAT', arg.feed, string.format('%d', time + arg.feed_ms))
end

local function tell_app(time)
  update_indexes()
  add_note(time)
  redis.pcall('PUBLISH', arg.app_channel, arg.id:sub(1, 1):upper())
end

