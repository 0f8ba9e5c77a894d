#!lua flags=no-writes
-- The table that a join code or a create's key points to, and the time.
return {redis.call('GET', arg.pointer), now()}
