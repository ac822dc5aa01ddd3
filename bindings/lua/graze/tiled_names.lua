-- What the names in a Tiled map mean: solid, one-way, a slope or a trigger.
local folder = (...):match("^.*[./]")
local check = require(folder .. "check")

local names = {}

---What a thing says of itself: true, false, or nil to leave it to its tile or its layer.
---@alias graze.Traits table<string, boolean>

---@class graze.Vocabulary
---@field given table<string, boolean> the options that replace the default names
---@field package meanings table<string|number, table<string, boolean>>
---@field package unseen table<string, string> names in the options that the map has not shown yet
---@field package seen table<string, boolean>
local Vocabulary = check.class("vocabulary")

local DEFAULTS = {solid = "solid", oneway = "one_way", slope = "slope", trigger = "trigger"}
for word in ("collision collide collider collidable"):gmatch("%a+") do
  DEFAULTS[word], DEFAULTS[word .. "s"] = "collision", "collision"
end
local FALSE = {["false"] = true, no = true, off = true, none = true, ["0"] = true, [""] = true}

---@param name string
---@return string
local function plain(name)
  return (name:lower():gsub("[ _-]", ""))
end

---@param options graze.LevelOptions
---@return graze.Vocabulary
function names.vocabulary(options)
  local words = setmetatable({given = {}, meanings = {}, unseen = {}, seen = {}}, Vocabulary)
  for _, trait in ipairs({"solid", "one_way", "slope", "trigger", "layers"}) do
    local list = options[trait]
    words.given[trait] = list ~= nil
    list = type(list) == "table" and list or {list}
    for i = 1, check.list(list, "names") do
      local item = list[i]
      if type(item) ~= "string" and type(item) ~= "number" then
        check.expected("a name or a tile's global id in " .. trait, item)
      end
      local key = type(item) == "string" and plain(item) or item
      words.meanings[key] = words.meanings[key] or {}
      words.meanings[key][trait], words.unseen[key] = true, type(item) == "string" and item or nil
    end
  end
  words.given.collision = words.given.solid
  return words
end

---@param traits graze.Traits
---@param name string|number|nil a name, or a tile's global id
---@param value boolean
function Vocabulary:note(traits, name, value)
  if name == nil or name == "" then
    return
  end
  local key = type(name) == "string" and plain(name) or name
  local default = DEFAULTS[key]
  self.unseen[key], self.seen[name] = nil, type(name) == "string" and not name:find("=") or nil
  for trait in check.each(self.meanings[key] or {}) do
    traits[trait] = value
  end
  if default and not self.given[default] then
    traits[default] = value
  end
end

---@param called (string|number)[] a layer's name, a class, a tile's global id
---@param properties? table<string, any>
---@return graze.Traits
function Vocabulary:traits(called, properties)
  local traits = {}
  for _, name in check.each(called) do
    self:note(traits, name, true)
  end
  for name, value in check.each(properties or {}) do
    self:note(traits, name, not FALSE[tostring(value):lower()])
    self:note(traits, name .. "=" .. tostring(value), true)
  end
  return traits
end

function Vocabulary:check_all_seen()
  local _, name = next(self.unseen)
  if name then
    check.fail("nothing in the map is named %q; the names are: %s", name, check.keys(self.seen))
  end
end

---Joins traits or properties. The first to have a key gives it.
---@param ... table?
---@return table
function names.inherit(...)
  local joined = {}
  for i = select("#", ...), 1, -1 do
    for key, value in check.each(select(i, ...) or {}) do
      joined[key] = value
    end
  end
  return joined
end

---The same for traits, where "solid" and "collision" are two words for one thing.
---@param own graze.Traits
---@param inherited graze.Traits
---@return graze.Traits
function names.join(own, inherited)
  local joined = names.inherit(own, inherited)
  if own.solid ~= nil or own.collision ~= nil then
    joined.solid, joined.collision = own.solid, own.collision
  end
  return joined
end

---@param traits graze.Traits
---@param otherwise_solid boolean? if it does not say
---@return graze.TileKind
function names.kind(traits, otherwise_solid)
  ---@type boolean?
  local solid = traits.solid
  if solid == nil then
    solid = traits.collision
  end
  if solid == nil then
    solid = traits.slope or otherwise_solid
  end
  return traits.trigger and "trigger" or traits.one_way and "one_way" or solid and "solid" or "empty"
end

return names
