-- A pool of round bullets in flat arrays, which Graze moves and tests with no copy.
local folder = (...):match("^.*[./]")
local check, library = require(folder .. "check"), require(folder .. "library")
local Many, GRZ = require(folder .. "batch").Many, require(folder .. "raw").constants
local C, ok, new = library.C, library.ok, library.new

local bullets = {}

---@class graze.Bullets: graze.Many
---@field count integer
---@field capacity integer
---@field x number[]
---@field y number[]
---@field vx number[]
---@field vy number[]
---@field radius number[]
---@field tag integer[] the game's own: a colour, a damage, an owner
---@field package _pool any
---@field package _memory any
---@field package _batch any
---@field package _radius? number
local Bullets = check.class("pool of bullets")

local NO_COLUMN = new("grz_column")
local indices = library.buffer("int32_t")

---@param pool graze.Bullets
---@return any
local function unwrap(pool)
  return check.is(pool, Bullets)._pool
end

---@param tag any
---@return integer
local function check_tag(tag)
  return check.whole(tag, "a tag", -2 ^ 31, 2 ^ 31 - 1)
end

---A column that reads like a list, from 1 to the count. The compiler reduces it to a load and its
---checks. It is userdata, so that `#` works and no method of `table` quietly finds it empty.
---@param owner graze.Bullets which it keeps alive
---@param name string
---@return any
local function column(owner, name)
  local proxy, values = newproxy(true), owner._pool[name]
  local meta = getmetatable(proxy)
  function meta.__len()
    return owner._pool.count
  end
  function meta.__index(_, i)
    if i >= 1 and i <= owner._pool.count and i % 1 == 0 then
      return values[i - 1]
    end
  end
  function meta.__newindex(_, i, value)
    check.whole(i, "a bullet's index", 1, owner._pool.count)
    values[i - 1] = name == "tag" and check_tag(value) or value
  end
  return proxy
end

---@param capacity integer
---@param options? {radius?: number} the radius of a bullet that is spawned with none
---@return graze.Bullets
function bullets.bullets(capacity, options)
  local bytes = C.grzb_pool_bytes(check.whole(capacity, "the capacity", 1, GRZ.MAX_BULLETS))
  local pool = setmetatable({
    count = 0, capacity = capacity, _radius = check.options(options, {radius = "number"}).radius,
    _pool = new("grzb_pool"), _memory = new("double[?]", bytes / 8 + 1), _batch = new("grz_batch"),
  }, Bullets)
  C.grzb_pool_init(pool._pool, capacity, pool._memory)
  for _, name in ipairs({"x", "y", "vx", "vy", "radius", "tag"}) do
    pool[name] = column(pool, name)
  end
  return pool
end

---@param x number
---@param y number
---@param vx number
---@param vy number
---@param radius? number
---@param tag? integer
---@return integer index
function Bullets:spawn(x, y, vx, vy, radius, tag)
  local pool = unwrap(self)
  if pool.count == pool.capacity then
    check.fail("the pool is full, with %d bullets", pool.count)
  end
  radius = radius or self._radius or check.fail("a bullet needs a radius, of its own or the pool's")
  self.count = ok(C.grzb_pool_spawn(pool, x, y, vx, vy, radius, check_tag(tag or 0))) + 1
  return self.count
end

---Moves each bullet by its velocity.
---@param dt? number 1 by default
function Bullets:advance(dt)
  ok(C.grzb_pool_advance(unwrap(self), dt or 1))
end

---Removes the bullets that lie outside a rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
---@return integer removed
function Bullets:cull(x, y, width, height)
  local removed = ok(C.grzb_pool_cull(unwrap(self), x, y, width, height))
  self.count = self._pool.count
  return removed
end

---Removes bullets by their indices, in any order. The rest keep their order, and close up.
---@param which integer|integer[]
---@return integer removed
function Bullets:remove(which)
  local list = type(which) == "number" and {which} or which --[[@as integer[] ]]
  local pool, count = unwrap(self), check.list(list, "indices")
  if count == 0 then
    return 0
  end
  local array = indices:reserve(count)
  for i = 1, count do
    array[i - 1] = check.whole(list[i], "a bullet's index", 1, pool.count) - 1
  end
  local removed = ok(C.grzb_pool_remove(pool, array, count))
  self.count = pool.count
  return removed
end

function Bullets:clear()
  unwrap(self).count, self.count = 0, 0
end

---@param moving? boolean
---@return any
function Bullets:_view(moving)
  local batch, pool = self._batch, self._pool
  C.grzb_pool_batch(batch, pool)
  if moving then
    batch.previous_x, batch.previous_y = NO_COLUMN, NO_COLUMN
    C.grz_column_at(batch.velocity_x, pool.vx, 8, GRZ.TYPE_DOUBLE)
    C.grz_column_at(batch.velocity_y, pool.vy, 8, GRZ.TYPE_DOUBLE)
  end
  return batch
end

function Bullets._store() end

Bullets.test, Bullets.sweep, Bullets.check = Many.test, Many.sweep, Many.check

return bullets
