-- With no shebang, so that it runs on a Redis in any state.
-- What a primary says of itself, which the other workers are told too: its shard, its latest promotion,
-- the keys that it has evicted, and its `replica_lag`. A dash stands for what it does not have, or not tell.
local shard, channel = unpack(ARGV)
local info = info_on('stats', 'replication')
local promotion = info:match('\nmaster_replid2:0*([1-9a-f]%x*)') -- the id of the history that it took over
local evicted = info:match('\nevicted_keys:(%d+)')
local report = table.concat({shard, promotion or '-', evicted or '-', replica_lag(info) or '-'}, ' ')
redis.pcall('PUBLISH', channel, report)
return report
