-- The query cases of tests/cases, whose folder is the argument. Indices there count from 0.
local ffi, graze, json, t = require("ffi"), require("graze"), require("graze.dkjson"), require("testing")

-- The binding has no swings, and no call for the pairs of two frames.
local SKIPPED = {"swing", "frames"}

local function without(object, ...)
  local rest = {}
  for key, value in t.each(object) do
    rest[key] = value
  end
  for _, key in ipairs({"name", "expect", ...}) do
    rest[key] = nil
  end
  return rest
end

local function map_list(list, change)
  local result = {}
  for i, value in ipairs(list) do
    result[i] = change(value)
  end
  return result
end

local function from_zero(list)
  return map_list(list, function(index) return index - 1 end)
end

local function shape(item)
  for _, kind in ipairs({"point", "box", "circle", "capsule"}) do
    if item[kind] then
      return graze[kind](unpack(item[kind]))
    end
  end
  return item.polygon and graze.polygon(item.polygon)
    or graze.mask(item.mask):at(unpack(item.at or {0, 0}))
end

local function cell_place(cell)
  return cell and {cell.column - 1, cell.row - 1}
end

local KINDS = {["#"] = "solid", ["-"] = "one_way", ["*"] = "trigger"}
local SLOPES = {
  floor = {_ = {0.5, 0.5}, ["/"] = {0, 1}, ["\\"] = {1, 0}, a = {0, 0.5}, b = {0.5, 1}, c = {1, 0.5},
    d = {0.5, 0}},
  ceiling = {["7"] = {0, 1}, F = {1, 0}, A = {0, 0.5}, B = {0.5, 1}, C = {1, 0.5}, D = {0.5, 0}},
}

local function tilemap(q)
  local size, tiles = type(q.tile_size) == "table" and q.tile_size or {q.tile_size, q.tile_size}, without(KINDS)
  for kind, slopes in t.each(SLOPES) do
    for letter, sides in t.each(slopes) do
      tiles[letter] = {kind = kind, left = sides[1] * size[2], right = sides[2] * size[2]}
    end
  end
  local function value_of(item)
    return 256 + item.cell[1] + 16 * item.cell[2]
  end
  for _, item in ipairs(q.tile_shapes or {}) do
    local letter = q.tiles[item.cell[2] + 1]:sub(item.cell[1] + 1, item.cell[1] + 1)
    tiles[value_of(item)] = tiles[value_of(item)] or {kind = KINDS[letter], shapes = {}}
    table.insert(tiles[value_of(item)].shapes, shape(item))
  end
  local map = graze.tilemap({
    cells = q.tiles, tile_width = size[1], tile_height = size[2], tiles = tiles, origin = q.origin,
    open = q.open,
  })
  for _, item in ipairs(q.tile_shapes or {}) do
    map:set(item.cell[1] + 1, item.cell[2] + 1, value_of(item))
  end
  return map
end

local function without_map(q, ...)
  return without(q, "tiles", "tile_size", "tile_shapes", "origin", "open", "by", ...)
end

local function impact(hit)
  return not hit and {hit = false} or {
    hit = true, t = hit.time, normal = {hit.normal_x, hit.normal_y}, cell = cell_place(hit.cell),
    point = {hit.point_x, hit.point_y}, stop = {hit.stop_x, hit.stop_y},
    index = hit.index and hit.index - 1,
  }
end

local answer = {}

function answer.overlap(q)
  local a = shape(q.overlap[1])
  if q.tiles then
    return {hit = tilemap(q):overlap(a), cells = map_list(tilemap(q):cells(a), cell_place)}
  end
  return {hit = graze.overlap(a, shape(q.overlap[2]))}
end

function answer.sweep(q)
  local list, options = map_list(q.sweep, shape), without_map(q, "sweep")
  local mover = table.remove(list, 1)
  if q.tiles then
    return impact(tilemap(q):sweep(mover, q.by[1], q.by[2], options))
  end
  return impact(graze.sweep(mover, q.by[1], q.by[2], list, options))
end

function answer.move(q)
  local box, map, options = graze.box(unpack(q.move or q.step)), tilemap(q), without_map(q, "move")
  options.solids = q.solids and map_list(q.solids, function(solid)
    return {box = shape(solid), by = solid.by, one_way = solid.one_way}
  end)
  local moved = q.step and map:step(box, unpack(q.by)) or map:move(box, q.by[1], q.by[2], options)
  local blocked = {}
  for _, side in ipairs({{"down", "on_floor"}, {"left", "on_left"}, {"right", "on_right"}, {"up", "on_ceiling"}}) do
    blocked[#blocked + 1] = moved[side[2]] and side[1] or nil
  end
  return {at = {box:position()}, blocked = blocked, stuck = moved.stuck, crushed = moved.crushed}
end
answer.step = answer.move

local function obstacle(item)
  local options = without(item, "point", "box", "circle", "capsule", "polygon", "mask", "at", "by", "spin", "pivot")
  options.shape = not item.polyline and shape(item) or nil
  local pivot = item.pivot or {0, 0}
  options.pose = (item.by or item.spin) and {x = pivot[1], y = pivot[2], pivot = pivot}
  options.object = item
  return graze.obstacle(options)
end

function answer.slide(q)
  assert((q.ticks or 1) % 1 == 0, "graze: the ticks are this test's own loop")
  local body, level = shape(q.slide), map_list(q.obstacles or {}, obstacle)
  local options = without_map(q, "slide", "ticks", "gravity", "obstacles")
  local result = {path = {}, on_floor = {}, stuck = false, crushed = false, normals = {}, points = {}}
  local move, gravity, x, y, triggered, slid = q.by, q.gravity or {0, 0}, 0, 0, {}, nil
  level[#level + 1] = q.tiles and tilemap(q)
  for tick = 1, q.ticks or 1 do
    for i, item in ipairs(q.obstacles or {}) do
      local by, pivot = item.by or {0, 0}, item.pivot or {0, 0}
      if item.by or item.spin then
        level[i]:move_to(pivot[1] + tick * by[1], pivot[2] + tick * by[2], tick * (item.spin or 0))
      end
    end
    slid = graze.move_and_slide(body, move[1] + gravity[1], move[2] + gravity[2], level, options)
    move, x, y = q.gravity and {slid.velocity_x, slid.velocity_y} or move, x + slid.travel_x, y + slid.travel_y
    result.path[tick], result.on_floor[tick] = {x, y}, slid.on_floor
    result.stuck, result.crushed = result.stuck or slid.stuck, result.crushed or slid.crushed
    for _, contact in ipairs(slid.contacts or {}) do
      triggered[contact.obstacle] = triggered[contact.obstacle] or contact.trigger
    end
  end
  for _, contact in ipairs(slid.contacts or {}) do
    if not contact.trigger then
      table.insert(result.normals, {contact.normal_x, contact.normal_y})
      table.insert(result.points, {contact.point_x, contact.point_y})
    end
  end
  result.on_wall, result.on_ceiling, result.wedged = slid.on_wall, slid.on_ceiling, slid.wedged
  result.velocity = {slid.velocity_x, slid.velocity_y}
  result.floor_normal = slid.floor and {slid.floor.normal_x, slid.floor.normal_y}
  result.triggered = map_list(level, function(part) return triggered[part] or false end)
  return result
end

local STORAGE = {
  float = {"float", 1}, int32 = {"int32_t", 1}, int16 = {"int16_t", 1},
  ["24.8"] = {"int32_t", 256, "fixed_24_8"}, ["8.8"] = {"int16_t", 256, "fixed_24_8"},
  ["16.16"] = {"int32_t", 65536, "fixed_16_16"},
}

-- With no format a column stays a Lua list, and with one it becomes an FFI array.
local function column(values, storage)
  local list = map_list(values, function(value) return value == json.null and 0 / 0 or value end)
  if not storage then
    return list
  end
  local array = ffi.new(storage[1] .. "[?]", #list)
  for i, value in ipairs(list) do
    array[i - 1] = value * storage[2]
    assert(array[i - 1] == value * storage[2], "graze: the test's own array cannot hold the number")
  end
  return array
end

function answer.batch(q)
  local options, storage = without(q.batch), STORAGE[q.batch.format]
  for key, value in t.each(q.batch) do
    if key == "shape_index" then
      options[key] = map_list(value, function(index) return index + 1 end)
    elseif key == "shape" or key == "shapes" then
      options[key] = key == "shape" and shape(value) or map_list(value, shape)
    elseif type(value) == "table" and key ~= "origin" and key ~= "layers" then
      options[key] = column(value, storage)
    end
  end
  if storage then
    options.format = storage[3]
  end
  local batch, by = graze.batch(options), q.by or {}
  local query = {graze = q.graze, item_graze = true, layers = q.layers}
  local hits, grazes, hit_times, graze_times = batch:test(shape(q.shape), query)
  if q.by or options.velocity_x or options.previous_x then
    hits, grazes, hit_times, graze_times = batch:sweep(shape(q.shape), by[1], by[2], query)
  end
  return {
    hits = from_zero(hits), grazes = from_zero(grazes), hit_times = hit_times,
    graze_times = graze_times, bad_item = (batch:check() or 0) - 1,
  }
end

function answer.laser(q)
  local laser = graze.laser(q.laser, {taper = q.taper})
  if q.by then
    return impact(laser:sweep(shape(q.shape), q.by[1], q.by[2], without(q, "laser", "taper", "shape", "by")))
  end
  local touch, near = laser:test(shape(q.shape), q.graze), laser:measure(shape(q.shape))
  return {
    hit = touch.hit, grazed = touch.grazed, index = (touch.index or 0) - 1, nearest = near.index - 1,
    distance = near.distance, normal = {near.normal_x, near.normal_y}, point = {near.point_x, near.point_y},
  }
end

function answer.sector(q)
  local sector, hits = graze.sector(unpack(q.sector)), {}
  for i, item in ipairs(q.shapes) do
    hits[#hits + 1] = sector:overlap(shape(item)) and i - 1 or nil
  end
  return {hits = hits}
end

function answer.place(q)
  local pose = without(q.pose, "at")
  pose.x, pose.y = unpack(q.pose.at or {})
  local placed = shape(q.place):place(pose)
  return {shape = {[placed:kind()] = {placed:bounds()}}}
end

function answer.paint(q)
  local target = shape(q.paint[1])
  local mask, x, y = target:mask(), target:position()
  graze.mask(0, 0).paint(mask or target, shape(q.paint[2]):shift(-x, -y), not q.erase)
  local rows = {}
  for row = 1, mask.height do
    rows[row] = ("."):rep(mask.width):gsub("().", function(i) return mask:get(i - 1, row - 1) and "#" end)
  end
  return {bounds = {mask:bounds()}, shape = {mask = rows, at = {x, y}}}
end

local function run(q)
  for kind, ask in t.each(answer) do
    if q[kind] and q.expect.error then
      return t.fails("graze: ", ask, q)
    elseif q[kind] then
      local result = ask(q)
      for key, expected in t.each(q.expect) do
        -- The files give normals to 8 places, and a time may be a little early.
        t.same(result[key], expected, key == "t" and 2 ^ -15 or key:find("normal") and 1e-8 or 0, key)
      end
      return assert(not q.expect.t or result.t <= q.expect.t)
    end
  end
  assert(q[SKIPPED[1]] or q[SKIPPED[2]], "a kind of case that is neither run nor named as skipped")
end

for _, name in ipairs({"overlap", "sweep", "move", "slide", "maps", "batch", "combat"}) do
  for line in io.lines(arg[1] .. "/" .. name .. ".jsonl") do
    local q = json.decode(line, 1, json.null)
    t.test(name .. ": " .. q.name, function() run(q) end)
  end
end

t.finish()
