-- Mistakes get errors, borrowed memory stays alive, and a long run takes no more of it.
local ffi, graze, t = require("ffi"), require("graze"), require("testing")
local bump = require("graze.bump")
local box, point, fails, same, test = graze.box, graze.point, t.fails, t.same, t.test

-- Frees all that can be freed, and fills the gaps with other bytes.
local function churn()
  collectgarbage()
  collectgarbage()
  local litter = {}
  for size = 8, 1200, 4 do
    litter[#litter + 1] = ffi.new("uint8_t[?]", size, 0x5a)
  end
  return #litter
end

local function objects()
  local world, pool = graze.world(), graze.bullets(4, {radius = 1})
  pool:spawn(1, 1, 1, 1)
  return {
    world, pool, world:add(point(0, 0), 0, 0), world:snapshot(), box(0, 0, 4, 4), graze.mask(4, 4),
    graze.grid(pool), graze.batch({x = {1}, y = {1}, radius = 1}), graze.laser({{0, 0, 1}}),
    graze.tilemap({cells = {{0, 1}}, tile_width = 8}), graze.sector(0, 0, 5, 0, 90),
    graze.obstacle({shape = point(0, 0)}), bump.newWorld(),
  }
end

test("an error has Graze's message, at the game's line", function()
  local _, message = pcall(function() local _ = graze.circle(0, 0, -1) end)
  assert(message:find("test_safety.lua:%d+: graze: a size, radius, scale or count is negative"), message)
  fails("NaN", graze.box, 0 / 0, 0, 1, 1)
  fails("split it with graze.decompose", graze.polygon, {0, 0, 8, 0, 2, 2, 0, 8})
  fails("expected a shape, got nil", graze.overlap, point(0, 0))
  fails("expected a shape, got a mask", graze.overlap, point(0, 0), graze.mask(1, 1))
  fails("distance", graze.within, point(0, 0), point(0, 0), -1)
  fails('no option "flipx"; the options are angle, flip_x', point(0, 0).place, point(0, 0), {flipx = true})
  fails("must be a boolean", graze.world, {omit_stay = 1})
  fails("not a circle", graze.tilemap({cells = {"."}, tile_width = 8}).move, nil, graze.circle(0, 0, 1), 0, 0)
end)

test("counts are whole and within limits", function()
  for _, bad in ipairs({-1, 1.5, 0 / 0, 2 ^ 32 + 1, math.huge}) do
    fails("whole number", graze.bullets, bad)
    fails("whole number", graze.mask, bad, 1)
    fails("whole number", graze.tilemap, {columns = 2, rows = bad, tile_width = 8})
    fails("whole number", graze.batch, {x = 0, y = 0, radius = 1, count = bad})
  end
  local pool = graze.bullets(1, {radius = 1})
  pool:spawn(0, 0, 0, 0)
  fails("full", pool.spawn, pool, 0, 0, 0, 0)
  fails("index", pool.remove, pool, {1, 2})
  fails("index", function() pool.x[2] = 0 end)
  pool.count, pool.capacity = 99, 99
  fails("full", pool.spawn, pool, 0, 0, 0, 0)
  same({pool.x[2], pool.x[1]}, {nil, 0})
end)

test("a batch never reads past its arrays", function()
  local array, list = ffi.new("float[4]"), {0, 0}
  local batch = graze.batch({x = array, y = array, radius = 1})
  batch.count = 5
  fails("5 items, but its x has 4", batch.test, batch, point(0, 0))
  batch = graze.batch({x = {0, 0}, y = list, radius = 1})
  list[2] = nil
  fails("2 items, but its y has 1", batch.test, batch, point(0, 0))
  list[2] = "1"
  fails("y of item 2 must be a number", batch.test, batch, point(0, 0))
  for _, bad in ipairs({array + 0, ffi.new("float[2][4]")[0], ffi.new("uint32_t[4]"), ffi.new("double")}) do
    fails("must be an array", graze.batch, {x = bad, y = 0, radius = 1})
  end
  fails("not the type", graze.batch, {x = ffi.typeof("double[4]"), y = 0, radius = 1})
  fails("needs velocity_x", graze.separate, graze.batch({x = {}, y = {}, radius = 1}), {as_moves = true})
end)

test("a body belongs to one world", function()
  local world, other = graze.world(), graze.world()
  local body = world:add(point(0, 0), 0, 0)
  other:add(point(0, 0), 0, 0)
  fails("not in this world", other.remove, other, body)
  fails("at least one bit", world.set_options, world, body, {layer_mask = 0})
  fails("damaged", world.restore, world, world:snapshot().bytes:sub(1, -2))
end)

test("a copy of a world or a grid is refused", function()
  local function clone(original)
    local copy = {}
    for key, value in t.each(original) do
      copy[key] = value
    end
    return setmetatable(copy, getmetatable(original))
  end
  local world, grid = clone(graze.world()), clone(graze.grid(graze.bullets(1)))
  fails("a world cannot be copied", world.step, world)
  fails("a grid cannot be copied", grid.pairs, grid)
  fails("a grid cannot be copied", grid.build, grid)
end)

test("nothing is borrowed from a getter", function()
  local function with_getter(fields)
    return setmetatable(fields, {__index = function() return graze.mask(1, 1):at(0, 0) end})
  end
  local world = graze.world()
  fails("plain table", graze.obstacle, with_getter({}))
  fails("expected a shape", world.set_parts, world, world:add(point(0, 0), 0, 0), {with_getter({name = "a"})})
end)

test("an item's getter may query its own batch", function()
  local items, batch = {}, nil
  items[1] = setmetatable({x = 0, y = 0}, {__index = function()
    if batch and not items[2] then
      for i = 2, 99 do
        items[i] = {x = 0, y = i < 99 and 0 or nil}
      end
      fails("y of item 99", batch.test, batch, point(0, 0))
      churn()
    end
    return true
  end})
  batch = graze.batch({items = items, x = "x", y = "y", radius = 1, layers = "alive"})
  same(batch:test(point(0, 0)), {1})
end)

test("each call survives any mix of arguments", function()
  local roll, calls, refused = t.roller(11), {}, 0
  for _, owner in ipairs({graze, bump.rect, unpack(objects())}) do
    for name, call in t.each(getmetatable(owner) or owner) do
      calls[#calls + 1] = type(call) == "function" and not name:find("^_") and {name, call} or nil
    end
  end
  table.sort(calls, function(a, b) return a[1] < b[1] end)
  for _, call in ipairs(calls) do
    local values = {0, 1, 2, 3, -1, 0.5, 0 / 0, 1e300, "x", true, false, {}, {1, 2}, type, unpack(objects())}
    local function any()
      return values[math.floor(roll(1, #values + 2))]
    end
    for _, first in ipairs(values) do
      for _ = 1, 12 do
        refused = refused + (pcall(call[2], first, any(), any(), any(), any()) and 0 or 1)
      end
    end
  end
  assert(#calls > 110 and refused > 30000, refused)
end)

test("what is borrowed outlives its last other use", function()
  local function dot()
    return graze.mask({"#."}):at(0, 0)
  end
  local world, pool = graze.world(), graze.bullets(1)
  local shape, turned = dot():place({}), graze.mask({"#."}):transform({})
  local grid = graze.grid(graze.batch({x = {0}, y = {0}, shapes = {dot()}, shape_index = 1}))
  local batch = graze.batch({x = ffi.new("double[1]"), y = {0}, shape = box(0, 0, 1, 1)})
  local level = {graze.obstacle({shape = dot()}), graze.obstacle({polyline = {5, -9, 5, 9}})}
  world:add(dot(), 0, 0)
  world:set_map(graze.tilemap({cells = {{1}}, tile_width = 4, origin = {0, 8}, open = true,
    tiles = {{shapes = {box(0, 2, 4, 2)}}}}))
  pool:spawn(7, 0, 0, 0, 1)
  local column = pool.x
  pool = nil -- luacheck: ignore
  churn()
  for x, expected in t.each({[0.5] = 1, [1.5] = 0}) do
    local at = point(x, 0.5)
    same({graze.overlap(shape, at), graze.overlap(turned, at)}, {expected == 1, expected == 1})
    same({#grid:hits(at), #batch:test(at), #world:overlap(at)}, {expected, expected, expected})
  end
  same({world:ray(1, 5, 0, 9).point_y, column[1]}, {10, 7})
  same(graze.move_and_slide(box(2, 0, 1, 1), 9, 0, level).travel_x, 2)
  same(graze.move_and_slide(box(2, 0, 1, 1), -9, 0, level).travel_x, -1)
end)

test("a line function may throw, draw and change what is drawn", function()
  local world, count = graze.world(), 0
  world:add(box(0, 0, 4, 4), 0, 0)
  fails("mine", graze.draw, world, function() error("mine") end)
  graze.draw(world, function(x)
    world:restore(graze.world():snapshot())
    graze.draw(graze.circle(500, 0, 90), math.max)
    churn()
    count = count + (x <= 4 and 1 or 0)
  end)
  same(count, 4)
end)

test("results stay as they were", function()
  local hit = graze.ray(0, 0, 8, 0, box(4, -1, 1, 2))
  graze.ray(0, 0, 8, 0, box(2, -1, 1, 2))
  same(hit.point_x, 4)
end)

test("memory stays flat", function()
  local world, boxes, pool = graze.world(), bump.newWorld(), graze.bullets(99, {radius = 2})
  local function kilobytes_after(ticks)
    for tick = 1, ticks do
      local body = world:add(graze.mask(16, 16):at(0, 0), tick % 50, 0)
      boxes:move(boxes:add(tick, tick % 900, 0, 9, 9), 5, 5)
      pool:spawn(0, 0, 1, 0)
      graze.grid(pool):against(pool)
      world:restore(world:snapshot())
      world:remove(body)
      world:step()
      boxes:remove(tick)
      pool:clear()
      bump.newWorld()
    end
    churn()
    return 4 * t.read("/proc/self/statm"):match("^%d+ (%d+)")
  end
  local before = kilobytes_after(3000)
  local growth = kilobytes_after(15000) - before
  assert(growth < 2048, growth)
end)

t.finish()
