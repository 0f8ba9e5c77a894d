local function is_known(format)
  return (tonumber(format) or math.huge) <= FORMAT
end

-- Finds a receipt or a refusal in its caller's string. Each has a fixed width, and begins with its digest.
local function entry_in(entries, digest, width)
  local at = entries and entries:find(digest, 1, true)
  return at and entries:sub(at, at + width - 1) or false
end

-- A table's `leases` are `SEAT:WORKER:END`, in order of seat. Lists the seats that have one which has not ended.
local function connected_by(leases, time)
  if not leases then return '' end
  time = time or now()
  local seats, last = '', nil
  for seat, ends_at in leases:gmatch('(%d+):%x+:(%d+)') do
    if seat ~= last and tonumber(ends_at) > time then seats, last = seats .. seat .. ' ', seat end
  end
  return seats
end

-- A deadline's score is its time, three centuries later for each format after the first. So a worker of
-- an older version never finds due, and never claims, a table that it could not read.
local function score(format, time)
  return (format - 1) * 1e13 + time
end

local function soonest_in(format, deadlines_key)
  local from, to = score(format, 0), score(format + 1, -1)
  local first = redis.call('ZRANGE', deadlines_key, from, to, 'BYSCORE', 'LIMIT', 0, 1, 'WITHSCORES')[2]
  return first and first - from or math.huge
end

-- The milliseconds until a shard's next deadline, or false if it has none.
local function wait_for(deadlines_key, time)
  local soonest = math.huge
  for format = 1, FORMAT do soonest = math.min(soonest, soonest_in(format, deadlines_key)) end
  return soonest < math.huge and soonest - time
end

-- Puts a table's delivery in the outbox or the retries. Nobody empties these if the app's webhook is
-- removed, so all their keys are given the same expiry.
local function enqueue(queue, delivery, at, time)
  redis.call('HSET', arg.deliveries, arg.id, cjson.encode(delivery))
  redis.call('ZADD', queue, at, arg.id)
  redis.call('ZADD', arg.backlog, delivery.since, arg.id)
  for _, key in ipairs({arg.deliveries, arg.outbox, arg.retries, arg.backlog}) do
    redis.call('PEXPIREAT', key, string.format('%d', time + arg.outbox_ms))
  end
  redis.call('ZREM', queue == arg.outbox and arg.retries or arg.outbox, arg.id)
  return at - time
end

