#!lua flags=allow-oom
-- Moves a deadline, or drops it if no `due` is given. It does nothing if the table has moved on from `version`.
if arg.version and redis.call('HGET', arg.table, 'version') ~= arg.version then return end
if arg.due then
  redis.call('ZADD', arg.deadlines, 'XX', score(FORMAT, arg.due), arg.id)
else
  redis.call('ZREM', arg.deadlines, arg.id)
end
