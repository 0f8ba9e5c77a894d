#!lua flags=allow-oom
local arg, list = named()
local was_there = redis.call('EXISTS', arg.table) == 1
redis.call('DEL', arg.table, arg.log, arg.rounds)
redis.call('ZREM', arg.deadlines, arg.id)
-- Its join codes and its create's key, unless they have since passed to another table.
for _, key in ipairs(list.pointers) do
  if redis.call('GET', key) == arg.id then redis.call('DEL', key) end
end
if arg.feed and was_there then tell_app(arg, list, now()) end
redis.pcall('PUBLISH', arg.channel, '')
