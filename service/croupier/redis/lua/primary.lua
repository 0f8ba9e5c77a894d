-- With no shebang, so that it runs on a Redis in any state.
-- Returns a report on this primary, and publishes it for the other workers: a shard of it, its latest
-- promotion, how many keys it has evicted, and its `replica_lag`. A dash stands for a missing value.
local info = info_on('stats', 'replication')
local promotion = info:match('\nmaster_replid2:0*([1-9a-f]%x*)') -- the id of the history that it took over
local evicted = info:match('\nevicted_keys:(%d+)')
local report = table.concat({arg.shard, promotion or '-', evicted or '-', replica_lag(info) or '-'}, ' ')
redis.pcall('PUBLISH', arg.channel, report)
return report
