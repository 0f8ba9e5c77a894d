#!lua flags=allow-oom
local id, channel = ARGV[1], ARGV[2]
redis.call('DEL', KEYS[1], KEYS[2])
redis.call('ZREM', KEYS[3], id)
-- The join code and the create's key, unless they have since passed to another table.
for index = 4, #KEYS do
  if redis.call('GET', KEYS[index]) == id then redis.call('DEL', KEYS[index]) end
end
redis.call('PUBLISH', channel, '')
