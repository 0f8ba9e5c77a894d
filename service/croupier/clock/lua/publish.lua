-- With no shebang, so that it runs on a Redis in any state.
redis.pcall('PUBLISH', ARGV[1], ARGV[2])
