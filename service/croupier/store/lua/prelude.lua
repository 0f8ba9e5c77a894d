local function is_known(format)
  return (tonumber(format) or math.huge) <= FORMAT
end

-- Receipts and refusals are of a fixed width, and each begins with a digest.
local function entry_in(entries, digest, width)
  local at = entries and entries:find(digest, 1, true)
  return at and entries:sub(at, at + width - 1) or false
end

local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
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

-- Empty on a Redis that does not tell.
local function info_on(...)
  local info = redis.pcall('INFO', ...)
  return type(info) == 'string' and info or ''
end

-- The seconds since the liveliest replica was heard from. One that is still loading its first copy has
-- an offset of 0, and does not count.
local function replica_lag(info)
  local least, is_new = nil, info:find('\nmaster_repl_offset:0\r')
  for offset, lag in info:gmatch('state=online,offset=(%d+),lag=(%d+)') do
    if is_new or offset ~= '0' then least = math.min(least or math.huge, tonumber(lag)) end
  end
  return least
end

-- While a Cluster moves a slot, a script starts only if its node has all the keys that it declares. Any other
-- key may be on the other node, and a command on a missing key raises, with no way back. So a script
-- touches undeclared keys only if this is false, and never touches a key that it may have emptied.
local function is_moving(prefix)
  return type(redis.pcall('EXISTS', prefix .. 'a', prefix .. 'b')) == 'table'
end

-- Puts a table's delivery in one of the two queues. The outbox of an app that has lost its webhook is never
-- emptied, so its keys expire, all at one moment.
local function enqueue(arg, queue, delivery, at, time)
  redis.call('HSET', arg.deliveries, arg.id, cjson.encode(delivery))
  redis.call('ZADD', queue, at, arg.id)
  redis.call('ZADD', arg.backlog, delivery.since, arg.id)
  for _, key in ipairs({arg.deliveries, arg.outbox, arg.retries, arg.backlog}) do
    redis.call('PEXPIREAT', key, string.format('%d', time + arg.outbox_ms))
  end
  redis.call('ZREM', queue == arg.outbox and arg.retries or arg.outbox, arg.id)
  return at - time
end

-- Arguments come in pairs of a name and a value. A name that begins with @ is of a key, with + of one of
-- a list, and with * of one of a list of keys. A list that was not sent is empty.
local function named()
  local none, byte, sub, argv = {}, string.byte, string.sub, ARGV
  local arg, lists = {}, setmetatable({}, {__index = function() return none end})
  for index = 1, #argv, 2 do
    local name, value = argv[index], argv[index + 1]
    if byte(name) >= 97 then -- a small letter, so no mark
      arg[name] = value
    else
      local mark, bare = sub(name, 1, 1), sub(name, 2)
      if mark ~= '+' then value = KEYS[tonumber(value)] end
      if mark == '@' then
        arg[bare] = value
      elseif lists[bare] == none then
        lists[bare] = {value}
      else
        table.insert(lists[bare], value)
      end
    end
  end
  return arg, lists
end
