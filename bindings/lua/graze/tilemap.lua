-- Tile maps and their queries. Columns and rows count from 1.
local folder = (...):match("^.*[./]")
local check, raw = require(folder .. "check"), require(folder .. "raw")
local library, structs = require(folder .. "library"), require(folder .. "structs")
local batches, shapes = require(folder .. "batch"), require(folder .. "shape")
local C, ok, new, read, write = library.C, library.ok, library.new, structs.read, structs.write
local hits = batches.hits

local tilemaps = {}

---@class graze.TileMap
---@field columns integer
---@field rows integer
---@field tile_width number
---@field tile_height number
---@field _map any
---@field package _cells any
---@field package _borrowed table
local TileMap = check.class("tile map")
tilemaps.TileMap = TileMap

---@class graze.Tile
---@field kind? graze.TileKind "solid" by default
---@field left? number a slope's thickness at each side
---@field right? number
---@field shapes? graze.Shape[] convex, inside the tile

local TILE = {kind = "string", left = "number", right = "number", shapes = "table"}

---@class graze.TileMapOptions
---@field cells? (integer[]|string)[] rows of numbers, or of characters
---@field columns? integer with rows, the size of an empty map
---@field rows? integer
---@field tile_width number
---@field tile_height? number
---@field tiles? table<integer|string, graze.TileKind|graze.Tile> without it, all but 0 is solid
---@field origin? graze.Vector
---@field open? boolean the outside is empty, not solid

local OPTIONS = {
  cells = "table", columns = "number", rows = "number", tile_width = "number",
  tile_height = "number", tiles = "table", origin = "table", open = "boolean",
}

local MAX_CELLS, MAX_TILE = 2 ^ 27, 2 ^ 20
local kind_value = check.enum(raw.tile_kind, "a tile's kind")
local cell, impact, cells = new("grz_cell"), new("grz_impact"), library.buffer("grz_cell")

---@param map graze.TileMap
---@return any
local function unwrap(map)
  return check.is(map, TileMap)._map
end
tilemaps.unwrap = unwrap

---A character stands for its code, but for a space and a dot, which are 0.
---@param value any
---@param most integer
---@return integer
local function cell_value(value, most)
  if type(value) == "string" and #value == 1 then
    return (value == " " or value == ".") and 0 or value:byte()
  end
  return check.whole(value, "a cell's value", 0, most)
end

---@param map graze.TileMap
---@param tiles table<integer|string, graze.TileKind|graze.Tile>
local function make_tiles(map, tiles)
  local count = 1
  for value in check.each(tiles) do
    count = math.max(count, cell_value(value, MAX_TILE) + 1)
  end
  local array = new("grz_tile[?]", count)
  for value, given in check.each(tiles) do
    local tile = check.options(type(given) == "string" and {kind = given} or given, TILE)
    local struct = array[cell_value(value, MAX_TILE)]
    struct.kind, struct.left, struct.right =
      kind_value(tile.kind or "solid"), tile.left or 0, tile.right or 0
    if (tile.left or tile.right) and tile.kind ~= "floor" and tile.kind ~= "ceiling" then
      check.fail('a tile with left or right needs the kind "floor" or "ceiling"')
    elseif tile.shapes then
      local buffer = library.buffer("grz_shape")
      struct.shapes, struct.shape_count = shapes.pack(tile.shapes, buffer)
      table.insert(map._borrowed, buffer)
    end
  end
  map._borrowed.tiles, map._map.tiles, map._map.tile_count = array, array, count
end

---@param map graze.TileMap
---@param rows (integer[]|string)[]
local function fill(map, rows)
  for row = 1, map.rows do
    local values = rows[row]
    if (type(values) ~= "table" and type(values) ~= "string") or #values ~= map.columns then
      check.fail("row %d of the cells must be a list or a string, as long as the first", row)
    end
    for column = 1, map.columns do
      map:set(column, row, type(values) == "string" and values:sub(column, column) or values[column])
    end
  end
end

---@param options graze.TileMapOptions
---@return graze.TileMap
function tilemaps.tilemap(options)
  local o, struct = check.options(options, OPTIONS), new("grz_tilemap")
  local columns, rows = o.columns, o.rows
  if not o.tile_width or (o.cells ~= nil) == (columns ~= nil or rows ~= nil) then
    check.fail("a tile map needs tile_width, and either cells or columns and rows")
  elseif o.cells then
    local first = o.cells[1]
    rows = check.list(o.cells, "rows")
    columns = type(first) == "string" and #first or check.list(first, "cells for each row")
  end
  struct.columns = check.whole(columns, "the number of columns", 1, MAX_CELLS)
  struct.rows = check.whole(rows, "the number of rows", 1, math.floor(MAX_CELLS / columns))
  struct.tile_width, struct.tile_height = o.tile_width, o.tile_height or o.tile_width
  struct.origin.x, struct.origin.y = check.vector(o.origin, "origin")
  local map = setmetatable({
    columns = columns, rows = rows, tile_width = o.tile_width, tile_height = struct.tile_height,
    _map = struct, _cells = new("uint32_t[?]", columns * rows), _borrowed = {},
  }, TileMap)
  struct.cells, struct.cell_bytes, struct.open = map._cells, 4, o.open or false
  if o.tiles then
    make_tiles(map, o.tiles)
  end
  ok(C.grz_tilemap_check(struct))
  if o.cells then
    fill(map, o.cells)
  end
  return map
end

---A cell's value, or nil outside the map.
---@param column integer
---@param row integer
---@return integer?
function TileMap:get(column, row)
  local map = unwrap(self)
  local inside = column >= 1 and column <= map.columns and row >= 1 and row <= map.rows
  return inside and column % 1 == 0 and row % 1 == 0
    and self._cells[(row - 1) * map.columns + column - 1] or nil
end

---Changes a cell, which counts at once.
---@param column integer
---@param row integer
---@param value integer|string
function TileMap:set(column, row, value)
  local map = unwrap(self)
  check.whole(column, "the column", 1, map.columns)
  check.whole(row, "the row", 1, map.rows)
  self._cells[(row - 1) * map.columns + column - 1] = cell_value(value, 2 ^ 32 - 1)
end

---The cell at a point.
---@param x number
---@param y number
---@return graze.Cell
function TileMap:at(x, y)
  ok(C.grz_tilemap_at(unwrap(self), x, y, cell))
  return read.cell(cell)
end

---Whether a shape overlaps anything solid.
---@param shape graze.Shape
---@return boolean
function TileMap:overlap(shape)
  return C.grz_tilemap_overlap(unwrap(self), shapes.unwrap(shape))
end

---The tiles of every kind that a shape overlaps.
---@param shape graze.Shape
---@return graze.Cell[]
function TileMap:cells(shape)
  local count = C.grz_tilemap_cells(unwrap(self), shapes.unwrap(shape), cells.data, cells.capacity)
  if cells:grew(count) then
    return self:cells(shape)
  end
  return cells:list(count, read.cell)
end

---The indices of a batch's items that overlap anything solid, and of those that graze it.
---@param batch graze.Many
---@param options? graze.Query
---@return integer[] hits, integer[] grazes
function TileMap:hits(batch, options)
  local struct, query = batches.view(batch), write.query(options)
  local count = C.grz_tilemap_hits(unwrap(self), struct, query, hits.data, hits.capacity)
  if hits:grew(count) then
    return self:hits(batch, options)
  end
  return batches.split(hits.data, count)
end

---@return graze.Impact?
local function impact_on_cell()
  if not impact.hit then
    return nil
  end
  local result = read.impact(impact)
  result.index, result.cell = nil, read.cell(cell)
  return result
end

---@param mover graze.Shape
---@param dx number
---@param dy number
---@param options? graze.SweepOptions
---@return graze.Impact?
function TileMap:sweep(mover, dx, dy, options)
  local struct = write.sweep_options(options)
  ok(C.grz_tilemap_sweep(unwrap(self), shapes.unwrap(mover), dx, dy, struct, impact, cell))
  return impact_on_cell()
end

---@param x number
---@param y number
---@param dx number
---@param dy number
---@return graze.Impact?
function TileMap:ray(x, y, dx, dy)
  ok(C.grz_tilemap_ray(unwrap(self), x, y, dx, dy, impact, cell))
  return impact_on_cell()
end

return tilemaps
