#!lua flags=allow-oom
-- Moves a deadline, or drops one that can never fire. Given a version, it spares one that a later commit has set.
if arg.version and redis.call('HGET', arg.table, 'version') ~= arg.version then return end
if arg.due then
  redis.call('ZADD', arg.deadlines, 'XX', score(FORMAT, arg.due), arg.id)
else
  redis.call('ZREM', arg.deadlines, arg.id)
end
