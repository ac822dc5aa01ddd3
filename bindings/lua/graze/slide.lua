-- Move and slide: a character controller for any convex shape, among maps, shapes and polylines.
local folder = (...):match("^.*[./]")
local ffi, band = require("ffi"), require("bit").band
local check, library = require(folder .. "check"), require(folder .. "library")
local batches, shapes = require(folder .. "batch"), require(folder .. "shape")
local structs, tilemaps = require(folder .. "structs"), require(folder .. "tilemap")
local C, ok, new, read, write = library.C, library.ok, library.new, structs.read, structs.write
local GRZ = require(folder .. "raw").constants

local slide = {}

---@class graze.Obstacle
---@field object any the game's own
---@field package _obstacle any
---@field package _pose any
---@field package _previous any
---@field package _borrowed table
local Obstacle = check.class("obstacle")

---@class graze.ObstacleOptions
---@field shape? graze.Shape
---@field map? graze.TileMap
---@field polyline? number[]|graze.Vector[]
---@field closed? boolean the polyline leads back to its first point
---@field pose? graze.Pose
---@field one_way? graze.Vector the normal of the only side that blocks
---@field trigger? boolean
---@field object? any

local OPTIONS = {
  shape = "table", map = "table", polyline = "table", closed = "boolean", pose = "table",
  one_way = "table", trigger = "boolean", object = "any",
}

---@alias graze.Scenery graze.Obstacle|graze.TileMap|graze.Shape

local PLAIN, SHAPE_BYTES = new("grz_obstacle"), assert(ffi.sizeof("grz_shape"))
local slid, start = new("grz_slid"), new("grz_shape")
local packed, outcomes = library.buffer("grz_obstacle"), library.buffer("uint8_t")
local contacts = library.buffer("grz_slide_contact")

---@param options graze.ObstacleOptions
---@return graze.Obstacle
function slide.obstacle(options)
  local o, struct = check.options(options, OPTIONS), new("grz_obstacle")
  if (o.shape and 1 or 0) + (o.map and 1 or 0) + (o.polyline and 1 or 0) ~= 1 then
    check.fail("an obstacle needs one of shape, map and polyline")
  elseif o.closed and not o.polyline then
    check.fail("only a polyline can be closed")
  end
  local pose, borrowed = write.pose(o.pose), {o.shape or o.map}
  local obstacle = setmetatable({
    object = o.object, _obstacle = struct, _borrowed = borrowed,
    _pose = new("grz_pose", pose), _previous = new("grz_pose", pose),
  }, Obstacle)
  if o.polyline then
    local line, points = new("grz_polyline"), library.buffer("grz_vec")
    line.closed, line.points, line.count = o.closed or false, shapes.pack_points(o.polyline, points)
    if line.count < 2 then
      check.fail("a polyline needs two points or more")
    end
    struct.polyline, borrowed[1], borrowed[2] = line, line, points
  end
  struct.shape, struct.map = o.shape and shapes.unwrap(o.shape), o.map and tilemaps.unwrap(o.map)
  struct.pose, struct.trigger = o.pose and obstacle._pose, o.trigger or false
  struct.one_way.x, struct.one_way.y = check.vector(o.one_way, "one_way")
  return obstacle
end

---Gives it the pose of this tick. Between the last and this one it carries, pushes and crushes, so
---call this on every tick, even while it stands still. Its first pose only puts it in place.
---@param x number
---@param y number
---@param degrees? number
function Obstacle:move_to(x, y, degrees)
  local struct, pose, previous = check.is(self, Obstacle)._obstacle, self._pose, self._previous
  ok(C.grz_point(start, x, y))
  previous.x, previous.y, previous.angle = pose.x, pose.y, pose.angle
  pose.x, pose.y, pose.angle = x, y, degrees or pose.angle
  struct.pose, struct.previous = pose, struct.pose ~= nil and previous or nil
end

---Puts it somewhere as if it had always been there.
---@param x number
---@param y number
---@param degrees? number
function Obstacle:teleport(x, y, degrees)
  Obstacle.move_to(self, x, y, degrees)
  self._obstacle.previous = nil
end

---@param out any a grz_obstacle
---@param scenery any
local function pack_one(out, scenery)
  local class = getmetatable(scenery)
  out[0] = class == Obstacle and scenery._obstacle or PLAIN
  if class == tilemaps.TileMap then
    out.map = scenery._map
  elseif class == shapes.Shape then
    out.shape = scenery._shape
  elseif class ~= Obstacle then
    check.expected("an obstacle, a tile map or a shape", scenery)
  end
end

---@param level any one piece of scenery, or a list
---@return boolean
local function is_single(level)
  local class = getmetatable(level)
  return class == Obstacle or class == tilemaps.TileMap or class == shapes.Shape
end

---@param level graze.Scenery|graze.Scenery[]
---@return any array, integer count
local function pack(level)
  if is_single(level) then
    pack_one(packed.data + 0, level)
    return packed.data, 1
  end
  local count = check.list(level, "obstacles")
  local array = packed:reserve(count)
  for i = 1, count do
    pack_one(array + (i - 1), rawget(level, i))
  end
  return array, count
end

---@param options? graze.SlideOptions
---@return any
function slide.options(options)
  local struct, listed = write.slide_options(options), options and options.contacts
  struct.contacts = listed and contacts.data or nil
  struct.contact_capacity = listed and contacts.capacity or 0
  return struct
end

---@generic T
---@param struct any a grz_slid
---@param options? graze.SlideOptions
---@param read_contact fun(contact: any, among: T): graze.SlideContact
---@param among T
---@return graze.Slid
function slide.result(struct, options, read_contact, among)
  local result = read.slid(struct)
  if struct.on_floor then
    result.floor = read_contact(struct.floor, among)
  end
  if struct.on_wall then
    result.wall = read_contact(struct.wall, among)
  end
  if options and options.contacts then
    local list, data = {}, contacts.data
    for i = 1, struct.contact_count do
      list[i] = read_contact(data[i - 1], among)
    end
    result.contacts = list
  end
  return result
end

---@param struct any
---@param level graze.Scenery|graze.Scenery[]
---@return graze.SlideContact
local function read_contact(struct, level)
  local contact = read.slide_contact(struct)
  contact.obstacle = is_single(level) and level or level[struct.obstacle + 1]
  return contact
end

---Moves a convex shape in place by (dx, dy), sliding along what it hits.
---@param body graze.Shape
---@param dx number
---@param dy number
---@param level graze.Scenery|graze.Scenery[]
---@param options? graze.SlideOptions
---@return graze.Slid
function slide.move_and_slide(body, dx, dy, level, options)
  local shape, struct = shapes.unwrap(body), slide.options(options)
  local array, count = pack(level)
  ffi.copy(start, shape, SHAPE_BYTES)
  ok(C.grz_move_and_slide(shape, dx, dy, array, count, struct, slid))
  if contacts:grew(slid.contact_count) then
    ffi.copy(shape, start, SHAPE_BYTES)
    return slide.move_and_slide(body, dx, dy, level, options)
  end
  return slide.result(slid, options, read_contact, level)
end

---@class graze.Outcome
---@field on_floor boolean
---@field on_wall boolean
---@field on_ceiling boolean
---@field stuck boolean
---@field crushed boolean

local OUTCOMES = batches.outcomes(function(bits)
  return {
    on_floor = band(bits, GRZ.ON_FLOOR) ~= 0, on_wall = band(bits, GRZ.ON_WALL) ~= 0,
    on_ceiling = band(bits, GRZ.ON_CEILING) ~= 0, stuck = band(bits, GRZ.STUCK) ~= 0,
    crushed = band(bits, GRZ.CRUSHED) ~= 0,
  }
end)

---`move_and_slide` for each circle or box of a batch, by its velocity. It writes their x and y.
---@param batch graze.Many
---@param level graze.Scenery|graze.Scenery[]
---@param options? graze.SlideOptions
---@return (graze.Outcome|false)[] outcomes read-only; false for an item with a bad number
function slide.move_and_slide_batch(batch, level, options)
  local bodies = batches.view(batch, true)
  local bytes, struct = outcomes:reserve(bodies.count), slide.options(options)
  if struct.contact_capacity > 0 then
    check.fail("a batch's move lists no contacts")
  end
  local array, count = pack(level)
  ok(C.grz_move_and_slide_batch(bodies, array, count, struct, bytes))
  return batches.arrive(batch, bytes, bodies.count, OUTCOMES)
end

---Moves a convex shape in place, the shortest way out of all that is solid. Returns that move, or
---nil if it is too deep.
---@param body graze.Shape
---@param level graze.Scenery|graze.Scenery[]
---@param max_push? number
---@return number? dx, number? dy
function slide.push_out(body, level, max_push)
  local array, count = pack(level)
  ok(C.grz_push_out(shapes.unwrap(body), array, count, max_push or 0, slid))
  if slid.stuck then
    return nil, nil
  end
  return slid.travel.x, slid.travel.y
end

slide.pack, slide.contacts = pack, contacts

return slide
