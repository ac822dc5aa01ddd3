-- tests/bindings/scenario.c, line for line. Its output is the argument.
local graze, t = require("graze"), require("testing")

local PRIME = 2147483647
local roll, hash, lines = t.roller(1), 0, {}

local function note(...)
  for _, value in ipairs({...}) do
    value = value == true and 1 or value or 0
    hash = (hash * 48271 + math.floor(value * 65536) % PRIME) % PRIME
  end
end

local function end_part(name)
  lines[#lines + 1], hash = ("%s %d\n"):format(name, hash), 0
end

local function roll_shape(kind, reach)
  local x, y, a, b = roll(0, reach), roll(0, reach), roll(2, 20), roll(2, 20)
  return kind % 4 == 0 and graze.circle(x, y, a)
    or kind % 4 == 1 and graze.box(x, y, a, b)
    or kind % 4 == 2 and graze.capsule(x, y, x + a, y - b, 3)
    or graze.polygon({x, y, x + a, y + 1, x + 1, y + b})
end

local function shapes()
  for i = 0, 319 do
    local a, b = roll_shape(i, 50), roll_shape(math.floor(i / 4), 50)
    local dx, dy = roll(-60, 60), roll(-60, 60)
    local contact, impact, ray = graze.measure(a, b), graze.sweep(a, dx, dy, b), graze.ray(25, 25, dx, dy, b)
    note(graze.overlap(a, b), contact.distance, contact.push_x, contact.push_y)
    if impact then
      note(impact.time, impact.normal_x, impact.normal_y)
    end
    if ray then
      note(ray.point_x, ray.point_y)
    end
  end
  end_part("shapes")
end

local function masks()
  local mask = graze.mask(70, 50)
  local ground = mask:at(3, 5)
  for i = 0, 59 do
    local brush, probe = roll_shape(i, 70), roll_shape(i + 1, 70)
    mask:paint(brush, i % 3 ~= 0)
    note(mask:count(), graze.overlap(ground, probe))
  end
  end_part("masks")
end

local function bullets()
  local pool = graze.bullets(4096)
  for tick = 0, 59 do
    for i = 0, 49 do
      pool:spawn(roll(0, 320), roll(0, 240), roll(-200, 200), roll(-200, 200), 1 + i % 4, tick)
    end
    pool:advance(1 / 60)
    note(pool:cull(0, 0, 320, 240))
    local hits, grazes = pool:test(roll_shape(tick, 240), {graze = 12})
    for _, i in ipairs(hits) do
      note(pool.tag[i])
    end
    pool:remove(hits)
    note(#grazes, pool.count)
  end
  end_part("bullets")
end

local function crowds()
  local x, y = {}, {}
  for i = 1, 200 do
    x[i], y[i] = roll(0, 200), roll(0, 200)
  end
  local crowd = graze.batch({x = x, y = y, radius = 5})
  for tick = 0, 9 do
    local hunter, grid = roll_shape(tick, 200), graze.grid(crowd)
    local a, b = grid:pairs()
    for i = 1, #a do
      note(a[i] - 1, b[i] - 1)
    end
    for _, near in ipairs(grid:nearest(hunter, 3, 100)) do
      note(near.index - 1, near.distance)
    end
    note(graze.separate(crowd))
  end
  for i = 1, 200 do
    note(x[i], y[i])
  end
  end_part("crowds")
end

local function movement()
  local tiles = {"solid", "one_way", {kind = "floor", left = 0, right = 16}}
  local map = graze.tilemap({columns = 20, rows = 15, tile_width = 16, tiles = tiles})
  for row = 4, 15 do
    for column = 1, 20 do
      local value = math.floor(roll(0, 10))
      map:set(column, row, value < 4 and value or 0)
    end
  end
  local walker = {up = {0, -1}, step_up = 4, snap_down = 4}
  for run = 0, 7 do
    local box, ball = graze.box(20 + 36 * run, 10, 9, 11), graze.circle(20 + 36 * run, 10, 5)
    for _ = 1, 60 do
      local dx, dy = roll(-9, 9), roll(-4, 9)
      local moved, slid = map:move(box, dx, dy), graze.move_and_slide(ball, dx, dy, map, walker)
      note(box:position())
      note(moved.on_floor, ball:position())
      note(slid.velocity_x, slid.velocity_y, slid.on_floor)
    end
  end
  end_part("movement")
end

local function play(world, bodies, random)
  for _ = 1, 20 do
    for _, body in ipairs(bodies) do
      world:move_by(body, random(-8, 8), random(-8, 8))
    end
    for _, event in ipairs(world:step()) do
      note(({enter = 1, stay = 2, exit = 3})[event.kind], world:position(event.a))
      note(event.time)
    end
  end
end

local world, bodies, snapshot = graze.world(), {}, nil

local function rollback()
  for i = 0, 23 do
    bodies[i + 1] = world:add(roll_shape(i, 4), roll(0, 150), roll(0, 150), {fast = i % 5 == 0})
  end
  play(world, bodies, roll)
  snapshot = world:snapshot()
  play(world, bodies, roll)
  world:restore(snapshot)
  play(world, bodies, roll)
  end_part("world")
  local hex = snapshot.bytes:gsub(".", function(byte) return ("%02x"):format(byte:byte()) end)
  lines[#lines + 1] = ("state %s\nsnapshot %s\n"):format(world:hash(), hex)
end

local expected = t.read(arg[1])

t.test("the scenario prints what C's does", function()
  for _, part in ipairs({shapes, masks, bullets, crowds, movement, rollback}) do
    part()
  end
  t.same(table.concat(lines), expected)
end)

t.test("C's snapshot plays on in a fresh world", function()
  local fresh = graze.world()
  fresh:restore((expected:match("snapshot (%x+)"):gsub("..", function(digits)
    return string.char(tonumber(digits, 16))
  end)))
  world:restore(snapshot)
  play(world, bodies, t.roller(7))
  end_part("own")
  play(fresh, fresh:bodies(), t.roller(7))
  end_part("own")
  t.same({#fresh:bodies(), lines[#lines], fresh:hash()}, {24, lines[#lines - 1], world:hash()})
end)

t.finish()
