-- With no shebang, so that it runs on a Redis in any state.
redis.pcall('PUBLISH', arg.channel, arg.notice)
