-- Graze, graze.bump and bump.lua on the same boxes in 1920 x 1080. The argument is bump.lua's path.
local graze = require("graze")

local WIDTH, HEIGHT, TILE = 1920, 1080, 24
local seed

local function roll(low, high)
  seed = seed * 48271 % 2147483647
  return low + seed % ((high - low) * 64) / 64
end

local function scatter(count, size, speed)
  local list = {}
  for i = 1, count do
    list[i] = {x = roll(0, WIDTH), y = roll(0, HEIGHT), w = size, h = size,
      vx = roll(-speed, speed), vy = roll(-speed, speed)}
  end
  return list
end

local function bump_world(bump, items)
  local world = bump.newWorld(64)
  for _, item in ipairs(items) do
    world:add(item, item.x, item.y, item.w, item.h)
  end
  return world
end

local function batch_of(items)
  return graze.batch({items = items, x = "x", y = "y", width = items[1].w, height = items[1].h})
end

local function ffi_batch_of(items)
  local ffi = require("ffi")
  local x, y = ffi.new("double[?]", #items), ffi.new("double[?]", #items)
  for i, item in ipairs(items) do
    x[i - 1], y[i - 1] = item.x, item.y
  end
  return graze.batch({x = x, y = y, width = items[1].w, height = items[1].h})
end

-- A scene makes the function for one tick, which returns a count that all contenders must agree on.

local function shots_with_graze(make_batch)
  local shots, enemies = scatter(10000, 6, 4), scatter(200, 32, 1)
  local batch, grid = make_batch(shots), graze.grid(batch_of(enemies))
  return function() return #grid:build():against(batch) end
end

-- Shots move on every tick, so to keep them in a bump world would cost an update for each. It is
-- quicker to keep only the enemies there, and to ask once for each shot.
local function shots_with_bump(bump)
  local shots, enemies = scatter(10000, 6, 4), scatter(200, 32, 1)
  local world = bump_world(bump, enemies)
  return function()
    local hits = 0
    for _, shot in ipairs(shots) do
      local _, count = world:queryRect(shot.x, shot.y, shot.w, shot.h)
      hits = hits + count
    end
    return hits
  end
end

local function level()
  local rows, walls = {}, {}
  for row = 1, HEIGHT / TILE do
    rows[row] = {}
    for column = 1, WIDTH / TILE do
      local solid = row % 5 == 0 and roll(0, 4) < 3 or row % 5 == 4 and roll(0, 8) < 1
      rows[row][column] = solid and 1 or 0
      walls[#walls + 1] = solid and {x = (column - 1) * TILE, y = (row - 1) * TILE, w = TILE, h = TILE}
        or nil
    end
  end
  local map, walkers = graze.tilemap({cells = rows, tile_width = TILE, open = true}), {}
  while #walkers < 1000 do
    local walker = scatter(1, 12, 3)[1]
    if not map:overlap(graze.box(walker.x, walker.y, 12, 12)) then
      -- Most stand on a floor, as in a platformer.
      local box = graze.box(walker.x, walker.y, 12, 12)
      map:move(box, 0, 60)
      walker.x, walker.y = box:position()
      walkers[#walkers + 1], walker.vy = walker, 0.5
    end
  end
  return map, walls, walkers
end

local function move_with_graze()
  local map, _, walkers = level()
  local box = graze.box(0, 0, 12, 12)
  return function()
    local landed = 0
    for _, w in ipairs(walkers) do
      landed = landed + (map:move(box:move_to(w.x, w.y), w.vx, w.vy).on_floor and 1 or 0)
    end
    return landed
  end
end

local function move_with_bump(bump)
  local _, walls, walkers = level()
  local world = bump_world(bump, walls)
  for _, w in ipairs(walkers) do
    world:add(w, w.x, w.y, w.w, w.h)
  end
  local function walls_only(_, other)
    return not other.vx and "slide"
  end
  return function()
    local landed = 0
    for _, w in ipairs(walkers) do
      world:update(w, w.x, w.y)
      local _, y = world:move(w, w.x + w.vx, w.y + w.vy, walls_only)
      landed = landed + (y < w.y + w.vy and 1 or 0)
    end
    return landed
  end
end

local function rays()
  local _, walls = level()
  return walls, scatter(1000, 0, 200)
end

local function rays_with_graze()
  local walls, list = rays()
  local grid = graze.grid(batch_of(walls))
  return function()
    local blocked = 0
    for _, ray in ipairs(list) do
      blocked = blocked + (grid:ray(ray.x, ray.y, ray.vx, ray.vy) and 1 or 0)
    end
    return blocked
  end
end

local function rays_with_bump(bump)
  local walls, list = rays()
  local world = bump_world(bump, walls)
  return function()
    local blocked = 0
    for _, ray in ipairs(list) do
      blocked = blocked + (world:querySegment(ray.x, ray.y, ray.x + ray.vx, ray.y + ray.vy)[1] and 1 or 0)
    end
    return blocked
  end
end

-- The least CPU time of a tick over several runs, in microseconds, and the tick's count.
local function measure(make, argument)
  seed = 1
  jit.flush()
  collectgarbage()
  local tick, least = make(argument), math.huge
  for _ = 1, 8 do
    local start, ticks = os.clock(), 0
    repeat
      tick()
      ticks = ticks + 1
    until os.clock() - start > 0.08
    least = math.min(least, (os.clock() - start) / ticks)
  end
  return least * 1e6, tick()
end

local bump = arg[1] and dofile(arg[1])

local function row(title, with_graze, argument, with_bump)
  local own, count = measure(with_graze, argument)
  local cells = {title, ("%.0f"):format(own)}
  for i, library in ipairs({require("graze.bump"), bump}) do
    local time, other_count = measure(with_bump, library)
    -- The two differ over a ray that starts and ends inside one box.
    assert(math.abs(other_count - count) <= count / 100, title .. ": the answers differ")
    cells[2 + i] = ("%.0f"):format(time)
    if i == 2 then
      cells[5], cells[6] = ("%.0f×"):format(time / own), ("%.1f×"):format(time / cells[3])
    end
  end
  print("| " .. table.concat(cells, " | ") .. " |")
end

print("| µs | Graze | `graze.bump` |" .. (bump and " bump.lua | Graze's gain | `graze.bump`'s |" or ""))
print("| --- |" .. (" ---: |"):rep(bump and 5 or 2))
row("10,000 shots in FFI arrays against 200 enemies", shots_with_graze, ffi_batch_of, shots_with_bump)
row("the same, from Lua objects", shots_with_graze, batch_of, shots_with_bump)
row("1,000 moves among tiles", move_with_graze, nil, move_with_bump)
row("1,000 lines of sight", rays_with_graze, nil, rays_with_bump)
