-- One shape against many: a view of the game's own tables or arrays.
local folder = (...):match("^.*[./]")
local check, raw = require(folder .. "check"), require(folder .. "raw")
local library, write = require(folder .. "library"), require(folder .. "structs").write
local columns, shapes = require(folder .. "column"), require(folder .. "shape")
local C, ok, new, GRZ = library.C, library.ok, library.new, raw.constants

local batches = {}

---What a batch and a pool of bullets share.
---@class graze.Many
---@field _view fun(self: graze.Many, moving?: boolean): any its grz_batch, up to date
---@field _store fun(self: graze.Many, x: string, y: string) keeps what Graze wrote to two columns
---@field _crowd? any a grz_separate_options that holds its weights
local Many = {}
batches.Many = Many

---@class graze.Batch: graze.Many
---@field count? integer how many items are in use; by default, all
---@field package _batch any
---@field package _extras any
---@field package _columns graze.Column[]
---@field package _named table<string, graze.Column>
---@field package _items? table[]
---@field package _borrowed table
local Batch = check.class("batch")

---@class graze.BatchOptions
---@field items? table[] the game's objects, for columns that are names of fields
---@field count? integer
---@field x graze.Source
---@field y graze.Source
---@field radius? graze.Source for circles
---@field width? graze.Source with height, for boxes
---@field height? graze.Source
---@field shape? graze.Shape convex, for all items
---@field shapes? graze.Shape[] for items to choose among by shape_index
---@field shape_index? graze.Source
---@field angle? graze.Source
---@field angle_unit? graze.AngleUnit
---@field scale_x? graze.Source
---@field scale_y? graze.Source
---@field graze? graze.Source counts in a query that sets item_graze
---@field layers? graze.Source bits or booleans; an item with none is dead
---@field previous_x? graze.Source
---@field previous_y? graze.Source
---@field velocity_x? graze.Source
---@field velocity_y? graze.Source
---@field weight? graze.Source for graze.separate
---@field immovable? graze.Source for graze.separate
---@field origin? graze.Vector
---@field format? graze.Format of arrays of integers

local OPTIONS = {
  items = "table", count = "number", shape = "table", shapes = "table", origin = "table",
  angle_unit = "string", format = "string",
}

-- The columns, by the struct that has them.
local COLUMNS = {
  {"_batch", "x", "y", "radius", "width", "height", "layers", "angle", "previous_x", "previous_y",
    "velocity_x", "velocity_y"},
  {"_extras", "shape_index", "scale_x", "scale_y", "graze"},
  {"_crowd", "weight", "immovable"},
}
for _, group in ipairs(COLUMNS) do
  for i = 2, #group do
    OPTIONS[group[i]] = "any"
  end
end

local NEEDS = {
  {"width", "height"}, {"height", "width"}, {"shapes", "shape_index"}, {"shape_index", "shapes"},
  {"previous_x", "previous_y"}, {"previous_y", "previous_x"}, {"velocity_x", "velocity_y"},
  {"velocity_y", "velocity_x"}, {"angle_unit", "angle"},
}

local format_value = check.enum(raw.format, "format")
local angle_unit_value = check.enum(raw.angle_unit, "angle_unit")
local hits, timed_hits = library.buffer("grz_hit"), library.buffer("grz_timed_hit")
local packed = library.buffer("grz_shape")
batches.hits = hits

---The columns decide the kind, and one that the kind would not use is an error.
---@param o graze.BatchOptions
---@return integer
local function kind_of(o)
  for _, need in ipairs(NEEDS) do
    if o[need[1]] and not o[need[2]] then
      check.fail("a batch with %s needs %s", need[1], need[2])
    end
  end
  local kinds = (o.radius and 1 or 0) + (o.width and 1 or 0) + (o.shape and 1 or 0)
  if not (o.x and o.y) or kinds + (o.shapes and 1 or 0) ~= 1 then
    check.fail("a batch needs x, y and one of: radius; width and height; shape; shapes")
  elseif o.angle and not (o.shape or o.shapes) then
    check.fail("a batch with angle needs shape or shapes")
  elseif o.previous_x and o.velocity_x then
    check.fail("a batch takes a previous position or a velocity, not both")
  end
  return o.radius and GRZ.CIRCLES or o.width and GRZ.BOXES or GRZ.SHAPES
end

---@param batch graze.Batch
---@param list graze.Shape[]
local function make_shape_table(batch, list)
  local array, count = shapes.pack(list, packed)
  local bytes, out = C.grz_shape_table_bytes(count), new("const grz_shape_table *[1]")
  local memory = new("uint8_t[?]", bytes)
  ok(C.grz_shape_table_make(out, array, count, memory, bytes))
  batch._extras.shapes, batch._borrowed.memory = out[0], memory
  for i = 1, count do
    batch._borrowed[i] = list[i]
  end
end

---@param options graze.BatchOptions
---@return graze.Batch
function batches.batch(options)
  local o, struct = check.options(options, OPTIONS), new("grz_batch")
  local batch = setmetatable({
    count = o.count, _items = o.items, _columns = {}, _named = {}, _borrowed = {shape = o.shape},
    _batch = struct, _extras = new("grz_batch_extras"), _crowd = new("grz_separate_options"),
  }, Batch)
  struct.kind = kind_of(o)
  for _, group in ipairs(COLUMNS) do
    for i = 2, #group do
      local name = group[i]
      if o[name] ~= nil then
        batch._named[name] = columns.column(batch[group[1]][name], name, o[name], o.items)
        table.insert(batch._columns, batch._named[name])
        struct.extras = group[1] == "_extras" and batch._extras or struct.extras
      end
    end
  end
  struct.format = format_value(o.format or (batch._named.x.is_integer and "integer" or "float"))
  struct.angle_unit = angle_unit_value(o.angle_unit or "degrees")
  struct.origin.x, struct.origin.y = check.vector(o.origin, "origin")
  struct.shape = o.shape and shapes.unwrap(o.shape)
  if o.shapes then
    make_shape_table(batch, o.shapes)
  end
  batch:_view()
  return batch
end

---@return any
function Batch:_view()
  local count = self.count or (self._items and #self._items) or self._named.x:count()
  check.whole(count, "a batch's count", 0, 2 ^ 27)
  ---@cast count integer
  for _, column in ipairs(self._columns) do
    local length = column:count() or count
    if length < count or (length > count and not self.count) then
      check.fail("the batch has %d items, but its %s has %d", count, column.name, length)
    end
    column:load(count)
  end
  self._batch.count = count
  return self._batch
end

---@param x string
---@param y string
function Batch:_store(x, y)
  if not self._named[x] then
    check.fail("the batch needs %s and %s, to take the moves", x, y)
  end
  self._named[x]:store(self._batch.count)
  self._named[y]:store(self._batch.count)
end

---@param many graze.Many
---@param moving? boolean for a call that moves the items by their velocities
---@return any
local function view(many, moving)
  if type(many) ~= "table" or not many._view then
    check.expected("a batch or a pool of bullets", many)
  end
  return many:_view(moving)
end
batches.view = view

---Splits a buffer of hits into the indices of those that hit, and of those that graze.
---@param data any
---@param count integer
---@return integer[] hits, integer[] grazes
function batches.split(data, count)
  local hit, grazed = {}, {}
  for i = 0, count - 1 do
    local list = data[i].kind == GRZ.HIT and hit or grazed
    list[#list + 1] = data[i].index + 1
  end
  return hit, grazed
end

---A result for each byte that a move of a batch can give, made once and shared by all items.
---@generic T
---@param read fun(bits: integer): T
---@return table<integer, T>
function batches.outcomes(read)
  local results = {}
  for bits = 0, GRZ.REFUSED - 1 do
    results[bits] = read(bits)
  end
  return results
end

---Ends a move of a batch: stores the new positions, and lists the items' results.
---@generic T
---@param many graze.Many
---@param bytes any
---@param count integer
---@param results table<integer, T>
---@return (T|false)[]
function batches.arrive(many, bytes, count, results)
  local list = {}
  for i = 1, count do
    list[i] = results[bytes[i - 1]] or false
  end
  many:_store("x", "y")
  return list
end

---The indices of the items that hit a shape, and of those that graze it, in rising order.
---@param shape graze.Shape
---@param options? graze.Query
---@return integer[] hits, integer[] grazes
function Many:test(shape, options)
  local count = C.grz_batch_hits(view(self), shapes.unwrap(shape), write.query(options), hits.data,
    hits.capacity)
  if hits:grew(count) then
    return self:test(shape, options)
  end
  return batches.split(hits.data, count)
end

---As `test`, over the tick in which the items moved and the shape came by (dx, dy). By time.
---@param shape graze.Shape
---@param dx? number
---@param dy? number
---@param options? graze.Query
---@return integer[] hits, integer[] grazes, number[] hit_times, number[] graze_times
function Many:sweep(shape, dx, dy, options)
  local count = C.grz_batch_sweep(view(self), shapes.unwrap(shape), dx or 0, dy or 0,
    write.query(options), timed_hits.data, timed_hits.capacity)
  if timed_hits:grew(count) then
    return self:sweep(shape, dx, dy, options)
  end
  local data, hit_times, graze_times = timed_hits.data, {}, {}
  for i = 0, count - 1 do
    local times = data[i].kind == GRZ.HIT and hit_times or graze_times
    times[#times + 1] = data[i].time
  end
  local hit, grazed = batches.split(data, count)
  return hit, grazed, hit_times, graze_times
end

---The first item that hits nothing because it has NaN or is past the limits, and why.
---@return integer? index, string? why
function Many:check()
  local index = new("int32_t[1]")
  local status = C.grz_batch_check(view(self), index)
  if index[0] >= 0 then
    return index[0] + 1, library.message(status)
  end
  ok(status)
  return nil, nil
end

Batch.test, Batch.sweep, Batch.check = Many.test, Many.sweep, Many.check

return batches
