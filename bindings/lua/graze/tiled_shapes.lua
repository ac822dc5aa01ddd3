-- Tiled's outlines as convex shapes, flipped with their tiles and cut into cells.
local folder = (...):match("^.*[./]")
local shapes = require(folder .. "shape")

local outlines = {}

---@param points number[]
---@return graze.Shape[] pieces none if they have no area
local function convex_pieces(points)
  local has_area, pieces = pcall(shapes.decompose, points)
  if not has_area and not tostring(pieces):find("degenerate") then
    error(pieces, 0)
  end
  return has_area and pieces or {}
end

---@param list graze.Shape[]
---@param pose graze.Pose
---@return graze.Shape[]
function outlines.place(list, pose)
  local placed = {}
  for i, shape in ipairs(list) do
    placed[i] = shape:place(pose)
  end
  return placed
end

---An object's shapes, about its own position and not yet rotated.
---@param object table
---@return graze.Shape[]
function outlines.of_object(object)
  local w, h, line = object.width or 0, object.height or 0, object.polyline
  if object.shape == "text" then
    return {}
  elseif object.polygon then
    return convex_pieces(object.polygon)
  elseif line then
    local segments = {}
    for i = 2, #line do
      segments[i - 1] = shapes.capsule(line[i - 1].x, line[i - 1].y, line[i].x, line[i].y, 0)
    end
    return segments
  elseif w == 0 or h == 0 then
    return {w == h and shapes.point(0, 0) or shapes.capsule(0, 0, w, h, 0)}
  elseif object.shape == "ellipse" then
    return {w == h and shapes.circle(w / 2, h / 2, w / 2) or shapes.ellipse(w / 2, h / 2, w / 2, h / 2)}
  elseif object.shape == "capsule" then
    local radius = math.min(w, h) / 2
    return {shapes.capsule(radius, radius, w - radius, h - radius, radius)}
  end
  return {shapes.box(0, 0, w, h)}
end

---Shapes in a tile's own pixels, as they lie in the rectangle that the tile is drawn in.
---@param list graze.Shape[]
---@param tile graze.TiledTile
---@param width number
---@param height number
---@return graze.Shape[]
function outlines.as_drawn(list, tile, width, height)
  if tile.flip_diagonal then
    list = outlines.place(list, {flip_y = true, angle = 90})
  end
  local scale_x, scale_y = width / tile.width, height / tile.height
  return outlines.place(list, {
    x = tile.offset_x * scale_x, y = tile.offset_y * scale_y, scale = {scale_x, scale_y},
    flip_x = tile.flip_x, flip_y = tile.flip_y, size = {tile.width, tile.height},
  })
end

---Sutherland-Hodgman: the part of a convex outline on one side of an upright or level line.
---@param points number[]
---@param axis 0|1
---@param limit number
---@param side 1|-1
---@return number[]
local function clip(points, axis, limit, side)
  local kept = {}
  for i = 1, #points, 2 do
    local j = (i + 1) % #points + 1
    local here, there = side * (points[i + axis] - limit), side * (points[j + axis] - limit)
    if here >= 0 then
      kept[#kept + 1], kept[#kept + 2] = points[i], points[i + 1]
    end
    if here * there < 0 then
      local t = here / (here - there)
      kept[#kept + 1], kept[#kept + 2] = points[i] + t * (points[j] - points[i]),
        points[i + 1] + t * (points[j + 1] - points[i + 1])
    end
  end
  return kept
end

---@param shape graze.Shape
---@return number[]
local function corners_of(shape)
  local points, radius = shape:points()
  if shape:kind() == "box" then
    return {points[1], points[2], points[3], points[2], points[3], points[4], points[1], points[4]}
  elseif radius > 0 then
    -- With two scales, however close, a round shape becomes a polygon.
    return (shape:place({scale = {1, 1 + 2 ^ -16}}):points())
  end
  return points
end

---@param points number[] of a segment that has been clipped, so with repeats
---@return graze.Shape[]
local function segment_of(points)
  for i = 3, #points, 2 do
    if math.abs(points[i] - points[1]) + math.abs(points[i + 1] - points[2]) > 2 ^ -9 then
      return {shapes.capsule(points[1], points[2], points[i], points[i + 1], 0)}
    end
  end
  return {}
end

---Moves corners onto the grid lines that a hand has nearly put them on.
---@param points number[]
---@param size number[] a cell's width and height
---@param tolerance number
local function snap(points, size, tolerance)
  for i, value in ipairs(points) do
    local cell = size[2 - i % 2]
    local line = math.floor(value / cell + 0.5) * cell
    points[i] = math.abs(value - line) <= tolerance and line or value
  end
end

---Gives each cell that a convex shape reaches its piece of it, in the cell's own pixels.
---@param shape graze.Shape
---@param width number of a cell
---@param height number
---@param give fun(column: integer, row: integer, pieces: graze.Shape[]) from 0
function outlines.cut(shape, width, height, give)
  local tolerance = math.min(0.5, width / 32, height / 32)
  local x, y, w, h = shape:bounds()
  local left, top = math.floor(x / width), math.floor(y / height)
  local right = math.max(left, math.ceil((x + w) / width) - 1)
  local bottom = math.max(top, math.ceil((y + h) / height) - 1)
  if left == right and top == bottom and select(2, shape:points()) > 0 then
    return give(left, top, {shape:place({x = -left * width, y = -top * height})})
  end
  local corners = corners_of(shape)
  if #corners <= 8 and math.min(w, h) > 2 * tolerance then
    snap(corners, {width, height}, tolerance)
  end
  for column = left, right do
    local strip = clip(clip(corners, 0, column * width, 1), 0, (column + 1) * width, -1)
    for row = top, bottom do
      local points = clip(clip(strip, 1, row * height, 1), 1, (row + 1) * height, -1)
      for i = 1, #points, 2 do
        points[i], points[i + 1] = points[i] - column * width, points[i + 1] - row * height
      end
      local pieces = #corners == 4 and segment_of(points) or convex_pieces(points)
      if pieces[1] then
        give(column, row, pieces)
      end
    end
  end
end

return outlines
