#!lua flags=no-writes
-- How many keys this Redis has evicted since it started, if it tells.
local stats = redis.pcall('INFO', 'stats')
return type(stats) == 'string' and tonumber(string.match(stats, '\nevicted_keys:(%d+)'))
