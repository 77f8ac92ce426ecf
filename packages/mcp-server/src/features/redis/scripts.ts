// Redis runs each script with nothing in between. Times come from its clock, so the replicas' clocks need not agree.
// ARGV[1] is always the key prefix.

const NOW = `
local p = ARGV[1]
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
`;

// An entry's id is "<space>:<key>". Its value starts with "r" if reading renews it, and expires by itself.
// Beside the values: ids in lexical order, ids by expiry, ids by last use, and sizes with their total.
const ENTRIES = `${NOW}
local function remove(id)
  local size = redis.call('HGET', p .. 'sizes', id)
  if size then
    redis.call('HDEL', p .. 'sizes', id)
    redis.call('HINCRBY', p .. 'sizes', 'total', 0 - size)
  end
  for _, index in ipairs({'ids', 'ends', 'uses'}) do redis.call('ZREM', p .. index, id) end
  return redis.call('UNLINK', p .. 'entry:' .. id)
end
local function use(id)
  redis.call('ZADD', p .. 'uses', redis.call('HINCRBY', p .. 'sizes', 'uses', 1), id)
end
local function expire(id, lifetime)
  redis.call('PEXPIREAT', p .. 'entry:' .. id, now + lifetime)
  redis.call('ZADD', p .. 'ends', now + lifetime, id)
end
local function ids(start)
  return redis.call('ZRANGEBYLEX', p .. 'ids', '[' .. start, '(' .. start .. '\\255')
end
`;

export const SCRIPTS = {
  get: `${ENTRIES}
local id, maxAge = ARGV[2], ARGV[3]
local value = redis.call('GET', p .. 'entry:' .. id)
if value and redis.call('ZSCORE', p .. 'uses', id) then
  -- A Redis that is full or read-only must not withhold the value. It only expires sooner.
  pcall(function()
    use(id)
    if string.sub(value, 1, 1) == 'r' then expire(id, maxAge) end
  end)
end
return value`,

  set: `${ENTRIES}
local id, value, lifetime, size, maxSize = ARGV[2], ARGV[3], tonumber(ARGV[4]), tonumber(ARGV[5]), tonumber(ARGV[6])
-- Redis checks its own memory limit only at a script's first write, and lets a deletion pass.
redis.call('HINCRBY', p .. 'sizes', 'total', 0)
for _, ended in ipairs(redis.call('ZRANGEBYSCORE', p .. 'ends', '-inf', now)) do remove(ended) end
remove(id)
if size then
  while redis.call('HGET', p .. 'sizes', 'total') + size > maxSize do
    local oldest = redis.call('ZRANGE', p .. 'uses', 0, 0)[1]
    if not oldest then break end
    remove(oldest)
  end
  redis.call('HSET', p .. 'sizes', id, size)
  redis.call('HINCRBY', p .. 'sizes', 'total', size)
  use(id)
end
redis.call('SET', p .. 'entry:' .. id, value)
redis.call('ZADD', p .. 'ids', 0, id)
if lifetime then expire(id, lifetime) end`,

  delete: `${ENTRIES}
return remove(ARGV[2])`,

  keys: `${ENTRIES}
local live = {}
for _, id in ipairs(ids(ARGV[2])) do
  if redis.call('EXISTS', p .. 'entry:' .. id) == 1 then live[#live + 1] = id end
end
return live`,

  clear: `${ENTRIES}
local count = 0
for _, id in ipairs(ids(ARGV[2])) do count = count + remove(id) end
return count`,

  // A window is its amounts, "<serial>:<amount>" by the time at which each ends, and their sum.
  admit: `${NOW}
local amounts, sum = p .. 'window:' .. ARGV[2], p .. 'sum:' .. ARGV[2]
local limit, window, amount, force = tonumber(ARGV[3]), tonumber(ARGV[4]), tonumber(ARGV[5]), ARGV[6] == 'true'
local function amountOf(member) return tonumber(string.match(member, ':(%d+)$')) end
local used = tonumber(redis.call('HGET', sum, 'used') or 0)
local ended = redis.call('ZRANGEBYSCORE', amounts, '-inf', now)
if #ended > 0 then
  for _, member in ipairs(ended) do used = used - amountOf(member) end
  redis.call('HSET', sum, 'used', used)
  redis.call('ZREMRANGEBYSCORE', amounts, '-inf', now)
end
local excess = used + amount - limit
if excess > 0 and not force then
  for from = 0, redis.call('ZCARD', amounts), 100 do
    local page = redis.call('ZRANGE', amounts, from, from + 99, 'WITHSCORES')
    for at = 1, #page, 2 do
      excess = excess - amountOf(page[at])
      if excess <= 0 then return {0, used, page[at + 1] - now} end
    end
  end
  return {0, used, window}
end
if amount > 0 then
  redis.call('ZADD', amounts, now + window, redis.call('HINCRBY', sum, 'serial', 1) .. ':' .. ARGV[5])
  redis.call('HSET', sum, 'used', used + amount)
  local last = redis.call('ZRANGE', amounts, -1, -1, 'WITHSCORES')[2]
  redis.call('PEXPIREAT', amounts, last)
  redis.call('PEXPIREAT', sum, last)
end
return {1, used + amount, 0}`,

  release: `redis.call('UNLINK', ARGV[1] .. 'window:' .. ARGV[2], ARGV[1] .. 'sum:' .. ARGV[2])`,

  addTallies: `
for _, addition in ipairs(cjson.decode(ARGV[2])) do
  local key, ttl = ARGV[1] .. 'tally:' .. addition[1], addition[2]
  for _, pair in ipairs(addition[3]) do redis.call('HINCRBYFLOAT', key, pair[1], pair[2]) end
  if ttl == '' then redis.call('PERSIST', key) else redis.call('PEXPIRE', key, ttl) end
end`,

  readTallies: `
local tallies = {}
for at, key in ipairs(cjson.decode(ARGV[2])) do tallies[at] = redis.call('HGETALL', ARGV[1] .. 'tally:' .. key) end
return tallies`,

  // Journals are listed by when they end, so that they can be cleared without a scan.
  append: `${NOW}
local key, most, ttl = p .. 'journal:' .. ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local length = 0
for at = 5, #ARGV do length = redis.call('RPUSH', key, ARGV[at]) end
if ttl then redis.call('PEXPIREAT', key, now + ttl) else redis.call('PERSIST', key) end
redis.call('ZREMRANGEBYSCORE', p .. 'journals', '-inf', now - 1)
redis.call('ZADD', p .. 'journals', ttl and now + ttl or '+inf', key)
return length > most and redis.call('LPOP', key, length - most) or {}`,

  latest: `
if ARGV[3] == '0' then return {} end
return redis.call('LRANGE', ARGV[1] .. 'journal:' .. ARGV[2], '-' .. ARGV[3], -1)`,

  clearJournals: `
for _, key in ipairs(redis.call('ZRANGE', ARGV[1] .. 'journals', 0, -1)) do redis.call('UNLINK', key) end
redis.call('UNLINK', ARGV[1] .. 'journals')`,
};
