-- Shapes. Each wraps a grz_shape, and keeps alive the mask that it borrows.
local folder = (...):match("^.*[./]")
local ffi = require("ffi")
local check, raw = require(folder .. "check"), require(folder .. "raw")
local library, write = require(folder .. "library"), require(folder .. "structs").write
local C, ok, new = library.C, library.ok, library.new

local shapes = {}

---@class graze.Shape
---@field _shape any
---@field _mask? graze.Mask
local Shape = check.class("shape")
shapes.Shape = Shape

local grz_shape = ffi.typeof("grz_shape")
local vec, rect = new("grz_vec"), new("grz_rect")
local corners, pieces = library.buffer("grz_vec"), library.buffer("grz_shape")

---@param struct any a grz_shape of its own
---@param mask? graze.Mask
---@return graze.Shape
local function wrap(struct, mask)
  return setmetatable({_shape = struct, _mask = mask}, Shape)
end
shapes.wrap = wrap

---@param shape graze.Shape
---@return any
local function unwrap(shape)
  return check.is(shape, Shape)._shape
end
shapes.unwrap = unwrap

---Copies a list of shapes into a buffer.
---@param list graze.Shape[]
---@param buffer graze.Buffer
---@return any array, integer count
function shapes.pack(list, buffer)
  local count = check.list(list, "shapes")
  local array = buffer:reserve(count)
  for i = 1, count do
    array[i - 1] = unwrap(rawget(list, i))
  end
  return array, count
end

---Copies points into a buffer. They are x, y, x, y as LÖVE has them, or a list of vectors.
---@param points number[]|graze.Vector[]
---@param buffer graze.Buffer
---@return any array, integer count
function shapes.pack_points(points, buffer)
  local count, flat = check.list(points, "points"), type(points[1]) == "number"
  if flat and count % 2 == 1 then
    check.fail("the last point has no y")
  end
  count = flat and count / 2 or count
  local array = buffer:reserve(count)
  for i = 1, count do
    local point = flat and {points[2 * i - 1], points[2 * i]} or points[i] or false
    array[i - 1].x, array[i - 1].y = check.vector(point --[[@as graze.Vector]], "a point")
  end
  return array, count
end

---@param x number
---@param y number
---@return graze.Shape
function shapes.point(x, y)
  local struct = new(grz_shape)
  ok(C.grz_point(struct, x, y))
  return wrap(struct)
end

---A box by its top-left corner.
---@param x number
---@param y number
---@param width number
---@param height number
---@return graze.Shape
function shapes.box(x, y, width, height)
  local struct = new(grz_shape)
  ok(C.grz_box(struct, x, y, width, height))
  return wrap(struct)
end

---@param x number
---@param y number
---@param radius number
---@return graze.Shape
function shapes.circle(x, y, radius)
  local struct = new(grz_shape)
  ok(C.grz_circle(struct, x, y, radius))
  return wrap(struct)
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param radius number
---@return graze.Shape
function shapes.capsule(x1, y1, x2, y2, radius)
  local struct = new(grz_shape)
  ok(C.grz_capsule(struct, x1, y1, x2, y2, radius))
  return wrap(struct)
end

---A convex polygon of up to 16 corners.
---@param points number[]|graze.Vector[]
---@return graze.Shape
function shapes.polygon(points)
  local struct = new(grz_shape)
  ok(C.grz_polygon(struct, shapes.pack_points(points, corners)))
  return wrap(struct)
end

---A box rotated about its centre (x, y).
---@param x number
---@param y number
---@param width number
---@param height number
---@param degrees number
---@return graze.Shape
function shapes.rotated_box(x, y, width, height, degrees)
  local struct = new(grz_shape)
  ok(C.grz_turned_box(struct, x, y, width, height, degrees))
  return wrap(struct)
end

---@param x number
---@param y number
---@param radius_x number
---@param radius_y number
---@param degrees? number
---@return graze.Shape
function shapes.ellipse(x, y, radius_x, radius_y, degrees)
  local struct = new(grz_shape)
  ok(C.grz_ellipse(struct, x, y, radius_x, radius_y, degrees or 0))
  return wrap(struct)
end

---Splits any outline into convex shapes.
---@param points number[]|graze.Vector[]
---@param options? graze.DecomposeOptions
---@return graze.Shape[]
function shapes.decompose(points, options)
  local array, count = shapes.pack_points(points, corners)
  local found =
    C.grz_decompose(array, count, write.decompose_options(options), pieces.data, pieces.capacity)
  if pieces:grew(found) then
    return shapes.decompose(points, options)
  end
  return pieces:list(found, function(piece) return wrap(new(grz_shape, piece)) end)
end

---@return graze.ShapeKind
function Shape:kind()
  return raw.shape_kind[unwrap(self).kind]
end

---A circle's centre, the top-left corner of a box or a mask, or else the first point.
---@return number x, number y
function Shape:position()
  C.grz_position_ptr(unwrap(self), vec)
  return vec.x, vec.y
end

---@return number x, number y, number width, number height
function Shape:bounds()
  C.grz_bounds_ptr(unwrap(self), rect)
  return rect.x, rect.y, rect.width, rect.height
end

---The points that define it, as x, y, x, y, and its radius.
---@return number[] points, number radius
function Shape:points()
  local struct, points = unwrap(self), {}
  for i = 1, struct.count do
    points[2 * i - 1] = C.grz_to_pixels(struct.points[i - 1].x)
    points[2 * i] = C.grz_to_pixels(struct.points[i - 1].y)
  end
  return points, C.grz_to_pixels(struct.radius)
end

---Moves it in place.
---@param dx number
---@param dy number
---@return graze.Shape self
function Shape:shift(dx, dy)
  ok(C.grz_shift(unwrap(self), dx, dy))
  return self
end

---Moves it in place, so that its position is (x, y).
---@param x number
---@param y number
---@return graze.Shape self
function Shape:move_to(x, y)
  local from_x, from_y = Shape.position(self)
  return self:shift(x - from_x, y - from_y)
end

---A copy: flipped, scaled, rotated and moved.
---@param pose? graze.Pose
---@return graze.Shape
function Shape:place(pose)
  local struct = new(grz_shape)
  local status = C.grz_place(struct, unwrap(self), write.pose(pose))
  if status == raw.constants.ERROR_TURNED_MASK or status == raw.constants.ERROR_SCALE then
    check.fail("a mask cannot be rotated or scaled in place: use mask:transform")
  end
  ok(status)
  return wrap(struct, self._mask)
end

---@return graze.Mask?
function Shape:mask()
  return check.is(self, Shape)._mask
end

---The normal of the slope that a mask's pixels draw near a point.
---@param x number
---@param y number
---@return number normal_x, number normal_y
function Shape:normal(x, y)
  ok(C.grz_mask_normal(unwrap(self), x, y, vec))
  return vec.x, vec.y
end

---@return string
function Shape:__tostring()
  local points, radius = self:points()
  local round = radius > 0 and ", radius " .. radius or ""
  return ("%s(%s%s)"):format(self:kind(), table.concat(points, ", "), round)
end

return shapes
