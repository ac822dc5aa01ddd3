-- Move: a box through a tile map, flush against walls and up slopes. It adds methods to the map.
local folder = (...):match("^.*[./]")
local band, bor = require("bit").band, require("bit").bor
local check, raw = require(folder .. "check"), require(folder .. "raw")
local library, structs = require(folder .. "library"), require(folder .. "structs")
local batches, shapes = require(folder .. "batch"), require(folder .. "shape")
local tilemaps = require(folder .. "tilemap")
local C, ok, new, GRZ, unwrap = library.C, library.ok, library.new, raw.constants, tilemaps.unwrap

---@class graze.TileMap
local TileMap = tilemaps.TileMap

---@class graze.Solid
---@field box graze.Shape where it is now
---@field by? graze.Vector how far it came in this tick
---@field one_way? boolean

local SOLID = {box = "table", by = "table", one_way = "boolean"}

---What blocked a move.
---@class graze.Moved
---@field on_floor boolean
---@field on_ceiling boolean
---@field on_wall boolean
---@field on_left boolean
---@field on_right boolean
---@field stuck boolean
---@field crushed boolean
---@field touches? graze.Touch[]

local NONE = {}
local side_value = check.enum(raw.side, "a side")
local rect, moved, touch = new("grz_rect"), new("grz_moved"), new("grz_touch")
local solids, touches = library.buffer("grz_solid"), library.buffer("grz_touch")
local outcomes = library.buffer("uint8_t")

---@param box graze.Shape
---@param out any a grz_rect
---@return any out
local function to_rect(box, out)
  if shapes.unwrap(box).kind ~= GRZ.BOX then
    check.fail("this takes a box, not a %s: graze.move_and_slide moves other shapes", box:kind())
  end
  C.grz_bounds_ptr(box._shape, out)
  return out
end

---@param options? graze.MoveOptions
---@return any
local function move_options(options)
  local struct, o = structs.write.move_options(options), options or NONE
  struct.nudge_sides, struct.solid_count, struct.touches, struct.touch_capacity = 0, 0, nil, 0
  if o.nudge_sides then
    for i = 1, math.max(1, check.list(o.nudge_sides, "sides")) do
      struct.nudge_sides = bor(struct.nudge_sides, side_value(rawget(o.nudge_sides, i)))
    end
  end
  if o.solids then
    local count = check.list(o.solids, "solids")
    local array = solids:reserve(count)
    for i = 1, count do
      local solid, out = check.options(rawget(o.solids, i), SOLID), array[i - 1]
      to_rect(solid.box, out.box)
      out.one_way, out.by.x, out.by.y = solid.one_way or false, check.vector(solid.by, "by")
    end
    struct.solids, struct.solid_count = array, count
  end
  return struct
end

---@param blocked integer
---@param stuck boolean
---@param crushed boolean
---@return graze.Moved
local function read_moved(blocked, stuck, crushed)
  return {
    on_floor = band(blocked, GRZ.DOWN) ~= 0, on_ceiling = band(blocked, GRZ.UP) ~= 0,
    on_left = band(blocked, GRZ.LEFT) ~= 0, on_right = band(blocked, GRZ.RIGHT) ~= 0,
    on_wall = band(blocked, GRZ.LEFT + GRZ.RIGHT) ~= 0, stuck = stuck, crushed = crushed,
  }
end

---@param struct any
---@return graze.Touch
local function read_touch(struct)
  local result = structs.read.touch(struct)
  result.cell = not result.solid and result.cell or nil
  return result
end

---@param box graze.Shape
---@return graze.Moved
local function arrive(box)
  ok(C.grz_box(box._shape, rect.x, rect.y, rect.width, rect.height))
  return read_moved(moved.blocked, moved.stuck, moved.crushed)
end

---Moves a box in place by (dx, dy), or as far as it can go.
---@param box graze.Shape
---@param dx number
---@param dy number
---@param options? graze.MoveOptions
---@return graze.Moved
function TileMap:move(box, dx, dy, options)
  local struct, listed = move_options(options), options and options.touches
  if listed then
    struct.touches, struct.touch_capacity = touches.data, touches.capacity
  end
  ok(C.grz_move(to_rect(box, rect), dx, dy, unwrap(self), struct, moved))
  if not listed then
    return arrive(box)
  elseif touches:grew(moved.touch_count) then
    return self:move(box, dx, dy, options)
  end
  local result = arrive(box)
  result.touches = touches:list(moved.touch_count, read_touch)
  return result
end

---The classic console rule: the whole step, or x alone and then y alone, or nothing.
---@param box graze.Shape
---@param dx number
---@param dy number
---@return graze.Moved
function TileMap:step(box, dx, dy)
  ok(C.grz_step(to_rect(box, rect), dx, dy, unwrap(self), moved))
  return arrive(box)
end

---What a box stands on, leans on or has right above it.
---@param box graze.Shape
---@param side graze.Side
---@param options? graze.MoveOptions
---@return graze.Touch?
function TileMap:probe(box, side, options)
  local struct = move_options(options)
  ok(C.grz_probe(to_rect(box, rect), side_value(side), unwrap(self), struct, touch))
  return touch.hit and read_touch(touch) or nil
end

local OUTCOMES = batches.outcomes(function(bits)
  return read_moved(bits, band(bits, GRZ.STUCK) ~= 0, band(bits, GRZ.CRUSHED) ~= 0)
end)

---`move` for each box of a batch, by its velocity. It writes their x and y.
---@param batch graze.Many
---@param options? graze.MoveOptions
---@return (graze.Moved|false)[] outcomes read-only; false for an item with a bad number
function TileMap:move_batch(batch, options)
  local struct = batches.view(batch, true)
  local bytes = outcomes:reserve(struct.count)
  if options and options.touches then
    check.fail("a batch's move lists no touches")
  end
  ok(C.grz_move_batch(struct, unwrap(self), move_options(options), bytes))
  return batches.arrive(batch, bytes, struct.count, OUTCOMES)
end
