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

-- The outbox of an app that has lost its webhook is never emptied, so its keys expire, all at one moment.
local function renew_outbox(arg, time)
  for _, key in ipairs({arg.deliveries, arg.outbox, arg.retries, arg.backlog}) do
    redis.call('PEXPIREAT', key, string.format('%d', time + arg.outbox_ms))
  end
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
