-- Many against many: a grid over a batch, swept shots, and separation.
local folder = (...):match("^.*[./]")
local check, library = require(folder .. "check"), require(folder .. "library")
local batches, shapes = require(folder .. "batch"), require(folder .. "shape")
local structs, tilemaps = require(folder .. "structs"), require(folder .. "tilemap")
local C, ok, new, read, write = library.C, library.ok, library.new, structs.read, structs.write
local view, hits = batches.view, batches.hits

local grids = {}

---@class graze.Grid
---@field package _grid any NULL after a build that failed
---@field package _options any
---@field package _memory graze.Buffer
---@field package _source graze.Many whose table of shapes it borrows
---@field package _count integer
local Grid = check.class("grid")

local out, ignored = new("const grz_grid *[1]"), new("int32_t[1]")
local index_pairs, neighbours = library.buffer("grz_pair"), library.buffer("grz_neighbour")
local impacts, shot_hits = library.buffer("grz_impact"), library.buffer("grz_shot_hit")
local crowd_memory = library.buffer("uint8_t")

---@param grid graze.Grid
---@return any
local function unwrap(grid)
  return check.is_original(grid, Grid)._grid or check.fail("the grid's last build failed")
end

---@param options? graze.GridQuery
---@param first_only boolean
---@return any
local function grid_query(options, first_only)
  local struct, ignore = write.grid_query(options), options and options.ignore
  ignored[0] = check.whole(ignore or 1, "ignore", 1, 2 ^ 31 - 1) - 1
  struct.ignore, struct.ignore_count, struct.first_only = ignored, ignore and 1 or 0, first_only
  return struct
end

---@param count integer
---@return integer[], integer[]
local function split_pairs(count)
  local data, a, b = index_pairs.data, {}, {}
  for i = 1, count do
    a[i], b[i] = data[i - 1].a + 1, data[i - 1].b + 1
  end
  return a, b
end

---A grid of a batch's items, as they are now.
---@param batch graze.Many
---@param options? graze.GridOptions
---@return graze.Grid
function grids.grid(batch, options)
  local struct = new("grz_grid_options", write.grid_options(options))
  return check.unique({_options = struct, _memory = library.buffer("uint8_t")}, Grid):build(batch)
end

---Builds it afresh in the same memory, as a game does on each tick.
---@param batch? graze.Many by default, the same
---@return graze.Grid self
function Grid:build(batch)
  local memory, source = check.is_original(self, Grid)._memory, batch or self._source
  local struct = view(source)
  self._grid, self._source, self._count = nil, source, struct.count
  memory:reserve(tonumber(C.grz_grid_bytes(struct.count, self._options)) or 0)
  ok(C.grz_grid_build(out, struct, self._options, memory.data, memory.capacity))
  self._grid = out[0]
  return self
end

---@param shape graze.Shape
---@param options? graze.Query
---@return integer[] hits, integer[] grazes
function Grid:hits(shape, options)
  local count = C.grz_grid_hits(unwrap(self), shapes.unwrap(shape), write.query(options), hits.data,
    hits.capacity)
  if hits:grew(count) then
    return self:hits(shape, options)
  end
  return batches.split(hits.data, count)
end

---The pairs of its own items that overlap: a[i] with b[i].
---@param options? graze.Query
---@return integer[] a, integer[] b
function Grid:pairs(options)
  local count =
    C.grz_grid_pairs(unwrap(self), write.query(options), index_pairs.data, index_pairs.capacity)
  if index_pairs:grew(count) then
    return self:pairs(options)
  end
  return split_pairs(count)
end

---The pairs of its items and another batch's that overlap. Put the smaller set in the grid.
---@param others graze.Many
---@param options? graze.Query
---@return integer[] items, integer[] others
function Grid:against(others, options)
  local struct, query = view(others), write.query(options)
  local count =
    C.grz_grid_against(unwrap(self), struct, query, index_pairs.data, index_pairs.capacity)
  if index_pairs:grew(count) then
    return self:against(others, options)
  end
  return split_pairs(count)
end

---The items nearest to a shape, by distance.
---@param shape graze.Shape
---@param k? integer how many at most; 1 by default
---@param max_distance? number
---@param options? graze.GridQuery
---@return graze.Neighbour[]
function Grid:nearest(shape, k, max_distance, options)
  k = math.min(check.whole(k or 1, "k", 0, 2 ^ 53), check.is(self, Grid)._count)
  local data, query = neighbours:reserve(k), grid_query(options, false)
  local count =
    C.grz_grid_nearest(unwrap(self), shapes.unwrap(shape), max_distance or math.huge, query, data, k)
  return neighbours:list(ok(count), read.neighbour)
end

---@param mover graze.Shape
---@param dx number
---@param dy number
---@param options? graze.GridQuery
---@return graze.Impact?
function Grid:sweep(mover, dx, dy, options)
  local query, data = grid_query(options, true), impacts.data
  local count = ok(C.grz_grid_sweep(unwrap(self), shapes.unwrap(mover), dx, dy, query, data, 1))
  return count > 0 and read.impact(data[0]) or nil
end

---@param mover graze.Shape
---@param dx number
---@param dy number
---@param options? graze.GridQuery
---@return graze.Impact[]
function Grid:sweep_all(mover, dx, dy, options)
  local query = grid_query(options, false)
  local count = C.grz_grid_sweep(unwrap(self), shapes.unwrap(mover), dx, dy, query, impacts.data,
    impacts.capacity)
  if impacts:grew(count) then
    return self:sweep_all(mover, dx, dy, options)
  end
  return impacts:list(count, read.impact)
end

---@param x number
---@param y number
---@param dx number
---@param dy number
---@param options? graze.GridQuery
---@return graze.Impact?
function Grid:ray(x, y, dx, dy, options)
  local query, data = grid_query(options, true), impacts.data
  local count = ok(C.grz_grid_ray(unwrap(self), x, y, dx, dy, query, data, 1))
  return count > 0 and read.impact(data[0]) or nil
end

---@param x number
---@param y number
---@param dx number
---@param dy number
---@param options? graze.GridQuery
---@return graze.Impact[]
function Grid:ray_all(x, y, dx, dy, options)
  local query = grid_query(options, false)
  local count = C.grz_grid_ray(unwrap(self), x, y, dx, dy, query, impacts.data, impacts.capacity)
  if impacts:grew(count) then
    return self:ray_all(x, y, dx, dy, options)
  end
  return impacts:list(count, read.impact)
end

---What each shot hits first on its path, among a grid's items and a map's tiles.
---@param shots graze.Many
---@param grid? graze.Grid
---@param map? graze.TileMap
---@param options? graze.Query
---@return graze.ShotHit[]
function grids.sweep_shots(shots, grid, map, options)
  local struct, query = view(shots), write.query(options)
  local count = C.grz_sweep_shots(struct, grid and unwrap(grid), map and tilemaps.unwrap(map), query,
    shot_hits.data, shot_hits.capacity)
  if shot_hits:grew(count) then
    return grids.sweep_shots(shots, grid, map, options)
  end
  return shot_hits:list(count, read.shot_hit)
end

local NO_WEIGHTS = new("grz_separate_options")

---Pushes overlapping circles or boxes apart, and writes their x and y.
---@param crowd graze.Many
---@param options? graze.SeparateOptions
---@return integer moved
function grids.separate(crowd, options)
  local as_moves = write.separate_options(options).as_moves
  local batch, weights = view(crowd, as_moves), crowd._crowd or NO_WEIGHTS
  -- An item's getter may have used the same struct since.
  local struct = write.separate_options(options)
  local memory = crowd_memory:reserve(tonumber(C.grz_separate_bytes(batch.count)) or 0)
  struct.weight, struct.immovable = weights.weight, weights.immovable
  local moved = ok(C.grz_separate(batch, struct, memory, crowd_memory.capacity))
  crowd:_store(as_moves and "velocity_x" or "x", as_moves and "velocity_y" or "y")
  return moved
end

grids.Grid, grids.unwrap = Grid, unwrap

return grids
