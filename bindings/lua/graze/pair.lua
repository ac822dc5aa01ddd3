-- One shape against another, or against a few: at rest, swept, and as a ray.
local folder = (...):match("^.*[./]")
local check, library = require(folder .. "check"), require(folder .. "library")
local shapes, structs = require(folder .. "shape"), require(folder .. "structs")
local C, ok, new, read, write = library.C, library.ok, library.new, structs.read, structs.write
local unwrap = shapes.unwrap
local MAX_RADIUS = require(folder .. "raw").constants.MAX_RADIUS

local pair = {}

local vec, normal, contact = new("grz_vec"), new("grz_vec"), new("grz_contact")
local impacts, packed = library.buffer("grz_impact"), library.buffer("grz_shape")

---@param obstacles graze.Shape|graze.Shape[]
---@return any array, integer count
local function pack(obstacles)
  if getmetatable(obstacles) == shapes.Shape then
    return obstacles._shape, 1
  end
  return shapes.pack(obstacles, packed)
end

---@param a graze.Shape
---@param b graze.Shape
---@return boolean
function pair.overlap(a, b)
  return C.grz_overlap(unwrap(a), unwrap(b))
end

---Whether two shapes come within a distance of each other.
---@param a graze.Shape
---@param b graze.Shape
---@param distance number
---@return boolean
function pair.within(a, b, distance)
  if not (type(distance) == "number" and distance >= 0 and distance <= MAX_RADIUS) then
    check.expected("a distance from 0 to " .. MAX_RADIUS, distance)
  end
  return C.grz_within(unwrap(a), unwrap(b), distance)
end

---The distance, the normal, the push apart and the closest points of two convex shapes.
---@param a graze.Shape
---@param b graze.Shape
---@return graze.Contact
function pair.measure(a, b)
  ok(C.grz_measure(unwrap(a), unwrap(b), contact))
  return read.contact(contact)
end

---The first thing that a shape hits on a move.
---@param mover graze.Shape
---@param dx number
---@param dy number
---@param obstacles graze.Shape|graze.Shape[]
---@param options? graze.SweepOptions
---@return graze.Impact?
function pair.sweep(mover, dx, dy, obstacles, options)
  local array, count = pack(obstacles)
  local struct = write.sweep_options(options)
  local found = ok(C.grz_sweep_all(unwrap(mover), dx, dy, array, count, struct, impacts.data, 1))
  return found > 0 and read.impact(impacts.data[0]) or nil
end

---All that a shape hits on a move, by time.
---@param mover graze.Shape
---@param dx number
---@param dy number
---@param obstacles graze.Shape|graze.Shape[]
---@param options? graze.SweepOptions
---@return graze.Impact[]
function pair.sweep_all(mover, dx, dy, obstacles, options)
  local array, count = pack(obstacles)
  local struct, out = write.sweep_options(options), impacts:reserve(count)
  local found = C.grz_sweep_all(unwrap(mover), dx, dy, array, count, struct, out, impacts.capacity)
  return impacts:list(ok(found), read.impact)
end

---The first thing on the ray from (x, y) to (x + dx, y + dy).
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param obstacles graze.Shape|graze.Shape[]
---@return graze.Impact?
function pair.ray(x, y, dx, dy, obstacles)
  local array, count = pack(obstacles)
  ok(C.grz_ray(x, y, dx, dy, array, count, impacts.data))
  return impacts.data[0].hit and read.impact(impacts.data[0]) or nil
end

---@param x number
---@param y number
---@param dx number
---@param dy number
---@param obstacles graze.Shape|graze.Shape[]
---@return graze.Impact[]
function pair.ray_all(x, y, dx, dy, obstacles)
  local array, count = pack(obstacles)
  local out = impacts:reserve(count)
  local found = C.grz_ray_all(x, y, dx, dy, array, count, out, impacts.capacity)
  return impacts:list(ok(found), read.impact)
end

---A velocity after it hits a surface.
---@param vx number
---@param vy number
---@param normal_x number
---@param normal_y number
---@param bounciness? number from 0, which slides, to 1, the default
---@return number vx, number vy
function pair.bounce(vx, vy, normal_x, normal_y, bounciness)
  normal.x, normal.y = normal_x, normal_y
  C.grz_bounce_ptr(vx, vy, normal, bounciness or 1, vec)
  return vec.x, vec.y
end

---The direction of length 1 at an angle, the same on every machine.
---@param degrees number
---@return number x, number y
function pair.direction(degrees)
  C.grz_direction_ptr(degrees, vec)
  return vec.x, vec.y
end

---@param dx number
---@param dy number
---@return number degrees
function pair.angle(dx, dy)
  return (C.grz_angle(dx, dy))
end

return pair
