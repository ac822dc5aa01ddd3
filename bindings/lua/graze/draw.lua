-- Debug drawing. Graze lists all the lines first, so the game's function may do as it likes.
local folder = (...):match("^.*[./]")
local check, library = require(folder .. "check"), require(folder .. "library")
local batches, grids = require(folder .. "batch"), require(folder .. "grid")
local lasers, shapes = require(folder .. "laser"), require(folder .. "shape")
local slide, worlds = require(folder .. "slide"), require(folder .. "world")
local C, new = library.C, library.new

local COLOR = 0xffffffff
local canvas, record = new("grz_canvas"), new("grzl_lines")
---@type graze.Buffer?
local spare

---@param thing any
local function outline(thing)
  local class = getmetatable(thing)
  if class == shapes.Shape then
    C.grz_draw_shape(canvas, thing._shape, COLOR)
  elseif class == worlds.World then
    C.grz_draw_world(canvas, worlds.unwrap(thing), COLOR, COLOR)
  elseif class == grids.Grid then
    C.grz_draw_grid(canvas, grids.unwrap(thing), COLOR)
  elseif class == lasers.Laser then
    C.grz_draw_laser(canvas, thing._laser, COLOR)
  elseif class == lasers.Sector then
    C.grz_draw_sector(canvas, thing._sector, COLOR)
  else
    local array, count = slide.pack(thing)
    C.grz_draw_obstacles(canvas, array, count, COLOR)
  end
end

---Draws the outline of a shape, batch, pool, grid, map, laser, sector, world or obstacles.
---@param thing any
---@param line fun(x1: number, y1: number, x2: number, y2: number) such as love.graphics.line
local function draw(thing, line)
  if type(thing) ~= "table" then
    check.expected("something to draw", thing)
  end
  local batch = thing._view and batches.view(thing)
  -- The buffer is taken while in use, since `line` may draw too.
  local buffer = spare or library.buffer("grzl_line")
  spare, record.lines, record.capacity = nil, buffer.data, buffer.capacity
  C.grzl_record(canvas, record)
  if batch then
    C.grz_draw_batch(canvas, batch, COLOR)
  else
    outline(thing)
  end
  if buffer:grew(record.count) then
    spare = buffer
    return draw(thing, line)
  end
  for i = 0, record.count - 1 do
    local ends = buffer.data[i]
    line(ends.x1, ends.y1, ends.x2, ends.y2)
  end
  spare = buffer
end

return {draw = draw}
