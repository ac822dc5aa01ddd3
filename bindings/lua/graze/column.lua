-- The columns of a batch: where it finds one number for each item. An FFI array is read in place,
-- and a Lua table is copied before each query.
local folder = (...):match("^.*[./]")
local ffi = require("ffi")
local check, library = require(folder .. "check"), require(folder .. "library")
local GRZ = require(folder .. "raw").constants
local C, ok = library.C, library.ok

local columns = {}

---One number for all, a list, an FFI array, or the name of a field of the batch's `items`.
---@alias graze.Source number|string|table|ffi.cdata*

---@class graze.Column
---@field name string
---@field length? integer of an FFI array
---@field is_integer? boolean
---@field package source any
---@field package field? string
---@field package struct any its grz_column
---@field package copy? graze.Buffer
---@field package encode? fun(value: any): integer for what is not a length
local Column = check.class("column")

---@param value any
---@return integer
local function encode_bits(value)
  if type(value) == "boolean" then
    return value and 1 or 0
  end
  return check.whole(value, "an item's layers or flag", -2 ^ 31, 2 ^ 32 - 1) % 2 ^ 32
end

---@param value any
---@return integer
local function encode_index(value)
  return check.whole(value, "a shape_index", 1, 2 ^ 31 - 1) - 1
end

local ENCODERS = {layers = encode_bits, immovable = encode_bits, shape_index = encode_index}

-- By their names in the FFI. Graze reads lengths with a sign, and bits without.
local SIGNED = {
  double = GRZ.TYPE_DOUBLE, float = GRZ.TYPE_FLOAT, int = GRZ.TYPE_INT32, short = GRZ.TYPE_INT16,
}
local BITS = {
  int = GRZ.TYPE_INT32, short = GRZ.TYPE_INT16, char = GRZ.TYPE_INT8, bool = GRZ.TYPE_INT8,
}

---A pointer or a reference has no length and keeps nothing alive, so only an array will do.
---@param column graze.Column
local function view_array(column)
  local array, ctype = column.source, tostring(ffi.typeof(column.source))
  local element = ctype:match("^ctype<([%a ]+) %[[%d?]+%]>$") or ""
  local number_type = SIGNED[element]
  if column.encode then
    number_type = BITS[element:gsub("^unsigned ", "")]
  end
  if tostring(array) == ctype then
    check.fail("%s must be an array, not the type %s", column.name, ctype)
  elseif not number_type then
    check.fail("%s must be an array of %s, not %s", column.name,
      column.encode and "integers or bool" or "double, float, int32_t or int16_t", ctype)
  end
  local size = ffi.sizeof(element)
  column.length = ffi.sizeof(array) / size
  column.is_integer = BITS[element] ~= nil
  if column.encode == encode_index then
    column.copy = library.buffer("uint32_t")
  else
    ok(C.grz_column_at(column.struct, array, size, number_type))
  end
end

---@param struct any the grz_column to keep up to date
---@param name string
---@param source graze.Source
---@param items? table[]
---@return graze.Column
function columns.column(struct, name, source, items)
  local encode = ENCODERS[name]
  local column = setmetatable({name = name, struct = struct, source = source, encode = encode}, Column)
  if type(source) == "number" then
    ok(C.grz_column_same(struct, encode and encode(source) or source))
  elseif type(source) == "cdata" then
    view_array(column)
  elseif type(source) == "table" or (type(source) == "string" and items) then
    column.copy = library.buffer(encode and "uint32_t" or "double")
    if type(source) == "string" then
      column.source, column.field = items, source
    end
  else
    check.fail("%s must be a number, a list, an FFI array or, with `items`, a field's name; not %s",
      name, check.describe(source))
  end
  return column
end

---@return integer? count nil if it is one number for all
function Column:count()
  return self.length or (self.copy and #self.source)
end

---@param column graze.Column
---@param index integer
---@param value any
local function refuse(column, index, value)
  check.fail("%s of item %d must be a number, not %s", column.field or column.name, index,
    check.describe(value))
end

---Brings the copy of a Lua table up to date.
---@param count integer
function Column:load(count)
  if not self.copy then
    return
  end
  local source, field, encode, data = self.source, self.field, self.encode, self.copy:reserve(count)
  ok(C.grz_column_at(self.struct, data, encode and 4 or 8,
    encode and GRZ.TYPE_INT32 or GRZ.TYPE_DOUBLE))
  if encode then
    local first = self.length and 0 or 1
    for i = 0, count - 1 do
      local value = source[first + i]
      if field then
        value = value[field]
      end
      data[i] = encode(value or false)
    end
  elseif field then
    for i = 1, count do
      local value = source[i][field]
      data[i - 1] = type(value) == "number" and value or refuse(self, i, value)
    end
  else
    for i = 1, count do
      local value = source[i]
      data[i - 1] = type(value) == "number" and value or refuse(self, i, value)
    end
  end
end

---Gives a Lua table what Graze wrote to its copy.
---@param count integer
function Column:store(count)
  local source, field, data = self.source, self.field, self.copy and self.copy.data
  if field then
    for i = 1, count do
      source[i][field] = data[i - 1]
    end
  elseif data then
    for i = 1, count do
      source[i] = data[i - 1]
    end
  end
end

return columns
