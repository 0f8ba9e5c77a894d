#!lua flags=no-writes
-- For each of some indexes, its members from a given one on, in either direction.
local from, most, newest_first = arg.start, arg.most, arg.order == 'newest'
local pages = {}
for index, key in ipairs(list.index) do
  pages[index] = newest_first and redis.call('ZRANGE', key, from, '-', 'BYLEX', 'REV', 'LIMIT', 0, most)
    or redis.call('ZRANGE', key, from, '+', 'BYLEX', 'LIMIT', 0, most)
end
return pages
