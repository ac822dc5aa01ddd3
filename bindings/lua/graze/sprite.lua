-- Hitbox files, as `graze tune` and `graze fit` write them.
local folder = (...):match("^.*[./]")
local check, json = require(folder .. "check"), require(folder .. "dkjson")
local masks, shapes = require(folder .. "mask"), require(folder .. "shape")
local pair = require(folder .. "pair")

---@class graze.Hitbox
---@field name string
---@field shape graze.Shape in pixels from the frame's top-left corner
---@field properties? table<string, any>

---@class graze.Frame
---@field hitboxes graze.Hitbox[]
---@field pivot number[]
---@field size number[]
---@field mask? graze.Mask
local Frame = check.class("frame")

---@class graze.Sprite
---@field count? integer of the frames, if an image was given
---@field warnings string[] one for each key that was passed over
---@field package _frames graze.Frame[]
---@field package _default table
---@field package _runs table[]
---@field package _size number[]
local Sprite = check.class("sprite")

local VERSION, MAX_FRAMES = 1, 65536
local NULL, OBJECT, ARRAY = json.null, {}, {}
local NUMBERS = {point = 2, box = 4, circle = 3, capsule = 5}
local SHAPE_KEYS = {"point", "box", "circle", "capsule", "polygon", "mask"}
local KEYS = {
  file = " version frame_size margin spacing key clear_index min_alpha hitbox_layers"
    .. " slice_checksums pivot hitboxes frames comment user ",
  frame = " pivot hitboxes comment user ",
  hitbox = " name point box circle capsule polygon mask at properties comment user ",
}

---Runs a step of the reading, and puts its place in front of any error.
---@generic T
---@param place string
---@param step fun(...): T
---@param ... any
---@return T
local function at(place, step, ...)
  local done, result = pcall(step, ...)
  return done and result or check.fail("%s: %s", place, (tostring(result):gsub("^.-graze: ", "")))
end

---An object's members, without those that are null.
---@param value any
---@param keys? string
---@param warnings? string[]
---@return table
local function members(value, keys, warnings)
  if getmetatable(value) ~= OBJECT then
    check.expected("an object, in { }", value)
  end
  local result = {}
  for key, member in check.each(value) do
    if member ~= NULL then
      result[key] = member
    end
    if keys and warnings and not keys:find((" %s "):format(key), 1, true) then
      table.insert(warnings, ("%q is passed over: the keys here are%s"):format(key, keys:sub(1, -2)))
    end
  end
  return result
end

---@param value any
---@param name string
---@return any[]
local function list(value, name)
  return getmetatable(value) == ARRAY and value or check.fail("%q must be a list, in [ ]", name)
end

---@param value any
---@param name string
---@param count integer
---@return number[]
local function numbers(value, name, count)
  local result = {}
  for i = 1, getmetatable(value) == ARRAY and #value == count and count or 0 do
    result[#result + 1] = type(value[i]) == "number" and value[i] or nil
  end
  return #result == count and result or check.fail("%q must be a list of %d numbers", name, count)
end

---A colour becomes {r, g, b, a} from 0 to 1, a point {x =, y =}, and a reference its text.
---@param value any
---@return any
local function property(value)
  if type(value) ~= "table" then
    return value
  elseif value == NULL then
    return nil
  end
  local key, inner = next(value)
  key = key and next(value, key) == nil and key
  if key == "$color" and type(inner) == "string" and inner:find("^#%x+$") and #inner % 2 == 1
    and #inner >= 7 and #inner <= 9 then
    local color = {1, 1, 1, 1}
    for i = 1, (#inner - 1) / 2 do
      color[i] = tonumber(inner:sub(2 * i, 2 * i + 1), 16) / 255
    end
    return color
  elseif key == "$point" and inner and pcall(numbers, inner, key, 2) then
    return {x = inner[1], y = inner[2]}
  elseif key == "$reference" and type(inner) == "string" then
    return inner
  end
  local result, group = {}, key == "$group" and getmetatable(inner) == OBJECT and inner or value
  for name, member in check.each(group) do
    result[name] = property(member)
  end
  return result
end

---@param item table
---@return graze.Shape
local function read_shape(item)
  local found = {}
  for _, key in ipairs(SHAPE_KEYS) do
    found[#found + 1] = item[key] ~= nil and key or nil
  end
  local kind = #found == 1 and found[1]
    or check.fail("a hitbox needs exactly one of %s", table.concat(SHAPE_KEYS, ", "))
  if kind == "mask" then
    local corner = item.at and numbers(item.at, "at", 2) or {0, 0}
    return masks.mask(list(item.mask, kind)):at(corner[1], corner[2])
  elseif kind == "polygon" then
    local corners = {}
    for i, corner in ipairs(list(item.polygon, kind)) do
      corners[i] = numbers(corner, "polygon corner", 2)
    end
    return shapes.polygon(corners)
  end
  return shapes[kind](unpack(numbers(item[kind], kind, NUMBERS[kind])))
end

---@param value any
---@param warnings string[]
---@return graze.Hitbox
local function read_hitbox(value, warnings)
  local item = members(value, KEYS.hitbox, warnings)
  if item.name ~= nil and type(item.name) ~= "string" then
    check.expected("a name in quotes", item.name)
  end
  local properties = {}
  for name, member in check.each(item.properties and members(item.properties) or {}) do
    properties[name] = property(member)
  end
  return {name = item.name or "", shape = read_shape(item), properties = properties}
end

---The hitboxes and the pivot of the whole file, or of a run of frames.
---@param object table
---@param warnings string[]
---@return table
local function read_entry(object, warnings)
  local entry = {pivot = object.pivot ~= nil and numbers(object.pivot, "pivot", 2) or nil}
  if entry.pivot then
    shapes.point(entry.pivot[1], entry.pivot[2])
  end
  if object.hitboxes ~= nil then
    entry.hitboxes = {}
    for i, item in ipairs(list(object.hitboxes, "hitboxes")) do
      local name = type(item) == "table" and item.name or ""
      entry.hitboxes[i] = at(("hitbox %d %s"):format(i, check.describe(name)), read_hitbox, item,
        warnings)
    end
  end
  return entry
end

---@param key string
---@param value any
---@param warnings string[]
---@return table
local function read_run(key, value, warnings)
  local first, last = key:match("^%s*(%d+)%s*%-%s*(%d+)%s*$")
  first = tonumber(first or key:match("^%s*(%d+)%s*$"))
  last = tonumber(last) or first
  if not first or first > last then
    check.fail('a key here is a frame such as "0", or a run such as "2-5"')
  end
  local run = read_entry(members(value, KEYS.frame, warnings), warnings)
  run.key, run.first, run.last = key, first + 1, last + 1
  return run
end

---@param frames any
---@param warnings string[]
---@return table[]
local function read_runs(frames, warnings)
  local runs = {}
  for key, value in check.each(frames == nil and {} or at('"frames"', members, frames)) do
    runs[#runs + 1] = at(("frames %q"):format(key), read_run, key, value, warnings)
  end
  table.sort(runs, function(a, b) return a.first < b.first end)
  for i = 2, #runs do
    if runs[i].first <= runs[i - 1].last then
      check.fail("frames %q and %q share a frame", runs[i - 1].key, runs[i].key)
    end
  end
  return runs
end

---Cuts a sheet into frames, in reading order, and gives each its mask.
---@param sprite graze.Sprite
---@param root table
---@param image any
local function cut_sheet(sprite, root, image)
  local key = type(root.key) == "string" and root.key:match("^#(%x%x%x%x%x%x)$")
  if root.clear_index then
    check.fail('ImageData has no palette, so "clear_index" cannot make masks: use "key"')
  elseif root.key and not key then
    check.fail('"key" must be a colour such as "#ff00ff"')
  end
  local margin = check.whole(root.margin or 0, '"margin"', 0, 2 ^ 14)
  local spacing = check.whole(root.spacing or 0, '"spacing"', 0, 2 ^ 14)
  local image_width, image_height = image:getDimensions()
  local width, height = sprite._size[1], sprite._size[2]
  width = width > 0 and width or image_width - 2 * margin
  height = height > 0 and height or image_height - 2 * margin
  sprite._size = {check.whole(width, "a frame's width", 1, image_width - margin),
    check.whole(height, "a frame's height", 1, image_height - margin)}
  local count = 0
  for y = margin, image_height - height, height + spacing do
    for x = margin, image_width - width, width + spacing do
      count = count + 1
      sprite:frame(count).mask = masks.mask(image, {
        x = x, y = y, width = width, height = height, min_alpha = root.min_alpha,
        key = key and tonumber(key, 16) or nil,
      })
    end
  end
  sprite.count = count
end

---@param path string
---@return string
local function read_file(path)
  local love = rawget(_G, "love")
  local info = love and love.filesystem.getInfo(path)
  if info and info.type ~= "directory" then
    return (assert(love.filesystem.read(path)))
  end
  local handle, why = io.open(path, "rb")
  handle = handle or check.fail("%s", tostring(why):sub(#path + 3))
  local text, why_not = handle:read("*a")
  handle:close()
  return text or check.fail("%s", why_not)
end

---@param path string
---@param image any
---@return graze.Sprite
local function read_sprite(path, image)
  local text = read_file(path)
  local value, stop, why = json.decode(text, 1, NULL, OBJECT, ARRAY)
  if why or text:find("%S", stop) then
    check.fail("this is not JSON in UTF-8: %s", why or "there is more after its end")
  end
  local warnings = {}
  local root = members(value, KEYS.file, warnings)
  if check.whole(root.version, '"version"', 1, 2 ^ 31) > VERSION then
    check.fail("this hitbox file is version %d, and this Graze reads up to %d: update Graze",
      root.version, VERSION)
  end
  local sprite = setmetatable({
    warnings = warnings, _frames = {}, _default = read_entry(root, warnings),
    _runs = read_runs(root.frames, warnings),
    _size = root.frame_size and numbers(root.frame_size, "frame_size", 2) or {0, 0},
  }, Sprite)
  if image then
    cut_sheet(sprite, root, image)
  end
  return sprite
end

---Reads a hitbox file. With the sprite's ImageData, each frame gets a mask too.
---@param path string
---@param image? any
---@return graze.Sprite
local function new_sprite(path, image)
  if type(path) ~= "string" then
    check.expected("the path of a hitbox file", path)
  end
  return at(path, read_sprite, path, image)
end

---@param index? integer from 1, which is the file's frame 0
---@return graze.Frame
function Sprite:frame(index)
  index = check.whole(index or 1, "the frame", 1, check.is(self, Sprite).count or MAX_FRAMES)
  if not self._frames[index] then
    local own, default = {}, self._default
    for _, run in ipairs(self._runs) do
      own = run.first <= index and index <= run.last and run or own
    end
    self._frames[index] = setmetatable({
      hitboxes = own.hitboxes or default.hitboxes or {},
      pivot = own.pivot or default.pivot or {0, 0}, size = self._size,
    }, Frame)
  end
  return self._frames[index]
end

---The shape of the first hitbox of a name.
---@param name string
---@return graze.Shape?
function Frame:hitbox(name)
  for _, hitbox in ipairs(self.hitboxes) do
    if hitbox.name == name then
      return hitbox.shape
    end
  end
  return nil
end

---The pose that puts the pivot at (x, y). With no pivot, a flip mirrors the frame where it stands.
---@param x number
---@param y number
---@return graze.Pose
function Frame:pose(x, y)
  local pivot = self.pivot
  return {x = x, y = y, pivot = pivot, size = pivot[1] == 0 and pivot[2] == 0 and self.size or nil}
end

---The hitboxes that overlap a shape when the frame is drawn at a pose.
---@param pose graze.Pose
---@param shape graze.Shape
---@return graze.Hitbox[]
function Frame:hits(pose, shape)
  local hits = {}
  for _, hitbox in ipairs(self.hitboxes) do
    hits[#hits + 1] = pair.overlap(hitbox.shape:place(pose), shape) and hitbox or nil
  end
  return hits
end

return {sprite = new_sprite}
