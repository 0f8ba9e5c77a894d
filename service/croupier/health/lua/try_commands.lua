#!lua flags=allow-oom
-- Runs each command that the other scripts use, on a table that does not exist, and leaves nothing.
-- Returns the names of those that were refused.
local table_key, log_key, deadlines_key, code_key = arg.table, arg.log, arg.deadlines, arg.code
local id, channel = arg.id, arg.channel
local refused = {}
for _, command in ipairs({
  {'TIME'}, {'EXISTS', table_key},
  {'SET', code_key, 0}, {'INCR', code_key}, {'GET', code_key}, {'PTTL', code_key},
  {'HSET', table_key, id, ''}, {'HSETNX', table_key, id, ''}, {'HGET', table_key, id}, {'HMGET', table_key, id},
  {'RPUSH', log_key, ''}, {'LLEN', log_key}, {'LRANGE', log_key, 0, 0}, {'LTRIM', log_key, 0, 0},
  {'ZADD', deadlines_key, 'XX', 0, id}, {'ZRANGE', deadlines_key, 0, 0}, {'ZREM', deadlines_key, id},
  {'HDEL', table_key, ''}, {'ZREMRANGEBYRANK', deadlines_key, 1, 0}, {'PEXPIRETIME', table_key},
  {'ZCARD', deadlines_key}, {'ZRANDMEMBER', deadlines_key},
  {'PEXPIREAT', table_key, 1}, {'PEXPIREAT', log_key, 1}, {'PEXPIREAT', code_key, 1},
  {'DEL', table_key, log_key, code_key}, {'PUBLISH', channel, ''},
}) do
  local reply = redis.pcall(unpack(command))
  if type(reply) == 'table' and reply.err then table.insert(refused, command[1]) end
end
return refused
