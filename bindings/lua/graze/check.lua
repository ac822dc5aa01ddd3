-- Checks of what a game passes in, and errors that point at the game's own line.
local check = {}

local OWN_FILES = debug.getinfo(1, "S").source:match("^(.*)[/\\]") or "graze"
local NONE = {}

---@alias graze.Vector number[]|{x: number, y: number}

-- Use this for `pairs`. A loop over that name gets a bytecode of its own, ITERN, which the LuaJIT
-- of LÖVE 11.4 compiles wrongly now and then: the loop ends early.
check.each = pairs

---@param level integer
---@return boolean
local function is_own(level)
  local caller = debug.getinfo(level + 1, "S")
  local folder = caller and caller.source:match("^(.*)[/\\]")
  return caller ~= nil and (caller.what == "C" or folder == OWN_FILES)
end

---@param format string
---@param ... any
---@return any never
function check.fail(format, ...)
  local level = 2
  while is_own(level) do
    level = level + 1
  end
  error("graze: " .. format:format(...), level)
end
local fail = check.fail

---A value in a few words, for a message.
---@param value any
---@return string
function check.describe(value)
  local class = type(value) == "table" and getmetatable(value)
  if type(value) == "string" then
    return ("%q"):format(value:sub(1, 40))
  elseif type(value) == "table" then
    return "a " .. (type(class) == "table" and rawget(class, "__name") or "table")
  end
  return tostring(value)
end
local describe = check.describe

---@param what string
---@param value any
function check.expected(what, value)
  fail("expected %s, got %s", what, describe(value))
end

---The metatable of a kind of object.
---@param name string
---@return table
function check.class(name)
  local class = {__name = name}
  class.__index = class
  return class
end

---@generic T
---@param value T
---@param class table
---@return T
function check.is(value, class)
  if getmetatable(value) ~= class then
    check.expected("a " .. class.__name, value)
  end
  return value
end

local originals = setmetatable({}, {__mode = "k"})

---Makes an object whose table holds what its C memory borrows. A copy of the table would share the
---memory, and then lose track of that.
---@param fields table
---@param class table
---@return any
function check.unique(fields, class)
  originals[fields] = class
  return setmetatable(fields, class)
end

---@generic T
---@param value T
---@param class table
---@return T
function check.is_original(value, class)
  if originals[value] ~= class then
    check.is(value, class)
    fail("a %s cannot be copied, and this is a copy", class.__name)
  end
  return value
end

---The length of a plain list.
---@param value any
---@param what string
---@return integer
function check.list(value, what)
  if type(value) ~= "table" or (value[1] == nil and next(value) ~= nil) then
    check.expected("a list of " .. what, value)
  end
  return #value
end

---@param value any
---@param name string
---@param low number
---@param high number
---@return integer
function check.whole(value, name, low, high)
  if not (type(value) == "number" and value >= low and value <= high and value % 1 == 0) then
    fail("%s must be a whole number from %.0f to %.0f, not %s", name, low, high, describe(value))
  end
  return value
end

---The keys of a table, in order, for a message.
---@param set table
---@return string
function check.keys(set)
  local keys = {}
  for key in check.each(set) do
    keys[#keys + 1] = tostring(key)
  end
  table.sort(keys)
  return table.concat(keys, ", ")
end

---Inherited options would pass unchecked, and a getter could free what it gave a moment ago.
---@generic T
---@param options T?
---@param types table<string, string> the Lua type of each option, or "any"
---@return T
function check.options(options, types)
  if options == nil then
    return NONE
  elseif type(options) ~= "table" then
    check.expected("a table of options", options)
  end
  local class = debug.getmetatable(options)
  if class and rawget(class, "__index") then
    fail("options must be a plain table, with no __index")
  end
  for key, value in check.each(options) do
    local wanted = types[key]
    if not wanted then
      fail("there is no option %s; the options are %s", describe(key), check.keys(types))
    elseif wanted ~= type(value) and wanted ~= "any" then
      fail("the option %s must be a %s, not %s", key, wanted, describe(value))
    end
  end
  return options
end

---Makes the function that turns the words of an enum into its values.
---@param names table<integer, string>
---@param what string
---@return fun(word: any): integer
function check.enum(names, what)
  local values = {}
  for value, name in check.each(names) do
    values[name] = value
  end
  return function(word)
    return values[word] or fail("%s is one of %s, not %s", what, check.keys(values), describe(word))
  end
end

---Layer bits, which the `bit` library gives with a sign. In C, 0 asks for the default.
---@param bits integer?
---@param name string
---@return integer
function check.layers(bits, name)
  if bits == nil then
    return 0
  elseif bits == 0 then
    fail("%s needs at least one bit; leave it out for the default", name)
  end
  return check.whole(bits, name, -2 ^ 31, 2 ^ 32 - 1) % 2 ^ 32
end

---@param vector graze.Vector?
---@param name string
---@return number x, number y
function check.vector(vector, name)
  if vector == nil then
    return 0, 0
  end
  local pair = type(vector) == "table" and vector or NONE
  local x, y = rawget(pair, 1) or rawget(pair, "x"), rawget(pair, 2) or rawget(pair, "y")
  if type(x) ~= "number" or type(y) ~= "number" then
    fail("%s must be two numbers, as in {0, -1}", name)
  end
  return x, y
end

return check
