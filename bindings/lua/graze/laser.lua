-- Lasers, straight or curved, and sectors of a circle.
local folder = (...):match("^.*[./]")
local check, library = require(folder .. "check"), require(folder .. "library")
local batches, shapes = require(folder .. "batch"), require(folder .. "shape")
local structs = require(folder .. "structs")
local C, ok, new, read, write = library.C, library.ok, library.new, structs.read, structs.write
local hits = batches.hits

local lasers = {}

---@class graze.Laser
---@field _laser any
---@field package _points any
local Laser = check.class("laser")

---@class graze.Sector
---@field _sector any
local Sector = check.class("sector")

local LASER_OPTIONS = {taper = "boolean"}
local touch, contact, impact = new("grz_laser_touch"), new("grz_laser_contact"), new("grz_impact")

---A chain of points with a radius each.
---@param points number[][] each {x, y, radius}
---@param options? {taper?: boolean} each link widens from one radius to the next
---@return graze.Laser
function lasers.laser(points, options)
  local struct, count = new("grz_laser"), check.list(points, "points")
  local array = new("grz_laser_point[?]", count)
  for i = 1, count do
    local point, out = points[i], array[i - 1]
    if check.list(point, "x, y and radius") ~= 3 then
      check.fail("point %d of the laser must be {x, y, radius}", i)
    end
    out.x, out.y, out.radius = point[1], point[2], point[3]
  end
  struct.points, struct.count = array, count
  struct.taper = check.options(options, LASER_OPTIONS).taper or false
  return setmetatable({_laser = struct, _points = array}, Laser)
end

---@param shape graze.Shape
---@param graze? number
---@return graze.LaserTouch
function Laser:test(shape, graze)
  ok(C.grz_laser_test(check.is(self, Laser)._laser, shapes.unwrap(shape), graze or 0, touch))
  return read.laser_touch(touch)
end

---Where it is nearest to a shape: the place for a spark.
---@param shape graze.Shape
---@return graze.LaserContact?
function Laser:measure(shape)
  ok(C.grz_laser_measure(check.is(self, Laser)._laser, shapes.unwrap(shape), contact))
  return contact.index >= 0 and read.laser_contact(contact) or nil
end

---@param mover graze.Shape
---@param dx number
---@param dy number
---@param options? graze.SweepOptions
---@return graze.Impact?
function Laser:sweep(mover, dx, dy, options)
  local struct = write.sweep_options(options)
  ok(C.grz_laser_sweep(check.is(self, Laser)._laser, shapes.unwrap(mover), dx, dy, struct, impact))
  return impact.hit and read.impact(impact) or nil
end

---A cone of sight, or the arc of a sword.
---@param x number
---@param y number
---@param radius number
---@param degrees number the direction of its middle
---@param spread number from one edge to the other
---@return graze.Sector
function lasers.sector(x, y, radius, degrees, spread)
  local struct = new("grz_sector")
  struct.x, struct.y, struct.radius, struct.angle, struct.spread = x, y, radius, degrees, spread
  ok(C.grz_sector_hits(struct, nil, 0, nil, 0))
  return setmetatable({_sector = struct}, Sector)
end

---@param shape graze.Shape
---@return boolean
function Sector:overlap(shape)
  return ok(C.grz_sector_hits(check.is(self, Sector)._sector, shapes.unwrap(shape), 1, nil, 0)) > 0
end

---@param batch graze.Many
---@param options? graze.Query
---@return integer[] hits, integer[] grazes
function Sector:hits(batch, options)
  local count = C.grz_sector_batch_hits(check.is(self, Sector)._sector, batches.view(batch),
    write.query(options), hits.data, hits.capacity)
  if hits:grew(count) then
    return self:hits(batch, options)
  end
  return batches.split(hits.data, count)
end

lasers.Laser, lasers.Sector = Laser, Sector

return lasers
