-- Every script reads its arguments by name: single values from `arg`, and lists from `list`.
-- A list that was not sent is empty.
local arg = cmsgpack.unpack(ARGV[1])
local list = setmetatable({}, {__index = function(_, name) return arg[name] or {} end})

local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- Empty if this Redis does not allow INFO.
local function info_on(...)
  local info = redis.pcall('INFO', ...)
  return type(info) == 'string' and info or ''
end

-- The seconds since any replica was last heard from, or nil if there is none. A replica that is still
-- loading its first copy has an offset of 0, and does not count.
local function replica_lag(info)
  local least, is_new = nil, info:find('\nmaster_repl_offset:0\r')
  for offset, lag in info:gmatch('state=online,offset=(%d+),lag=(%d+)') do
    if is_new or offset ~= '0' then least = math.min(least or math.huge, tonumber(lag)) end
  end
  return least
end

-- Whether a Cluster is moving this slot. Meanwhile a script starts only if its node has all the keys that it
-- declares, and a command on any other key, or on one that the script has emptied, fails half way.
-- So a script touches undeclared keys only if this is false, and never a key that it may have emptied.
local function is_moving(prefix)
  return type(redis.pcall('EXISTS', prefix .. 'a', prefix .. 'b')) == 'table'
end

