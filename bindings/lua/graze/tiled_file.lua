-- The parts of Tiled's Lua export: its layers with their cells, and the tile behind each number.
local folder = (...):match("^.*[./]")
local band = require("bit").band
local check, names = require(folder .. "check"), require(folder .. "tiled_names")
local outlines = require(folder .. "tiled_shapes")

local file = {}

---A tile as one cell or object has it, flips included.
---@class graze.TiledTile
---@field id integer Tiled's global id, without its flags
---@field class string
---@field properties table<string, any>
---@field flip_x boolean
---@field flip_y boolean
---@field flip_diagonal boolean
---@field width number after the diagonal flip
---@field height number
---@field offset_x number
---@field offset_y number
---@field alignment string
---@field fills_grid boolean
---@field traits graze.Traits
---@field parts {shapes: graze.Shape[], traits: graze.Traits}[] its collision shapes

---A layer, with what it takes from its groups.
---@class graze.TiledLayer
---@field name string
---@field x number
---@field y number
---@field traits graze.Traits
---@field properties table<string, any>
---@field chosen boolean it is to collide
---@field parallax boolean
---@field chunks? {x: integer, y: integer, width: integer, height: integer, codes: integer[]}[]
---@field objects? table[]

---@param thing table a tile or an object. Tiled 1.9 alone calls its type a class.
---@return string
function file.class_of(thing)
  return thing.class or thing.type or ""
end

---@param layer table
---@param data string|integer[]
---@return integer[]
local function decode(layer, data)
  if type(data) ~= "string" then
    return data
  end
  local has_love, love_data = pcall(require, "love.data")
  local compression = layer.compression ~= "" and layer.compression or nil
  if not has_love or compression == "zstd" then
    check.fail("layer %q is in %s: set the map's Tile Layer Format to CSV, and export it again",
      layer.name, has_love and "Zstandard, which LÖVE lacks" or "Base64, which needs LÖVE")
  end
  local bytes, codes = love_data.decode("string", "base64", data), {}
  if compression then
    local unpacked, result = pcall(love_data.decompress, "string", compression, bytes)
    bytes = unpacked and result or check.fail("layer %q is damaged: %s", layer.name, result)
  end
  for i = 1, #bytes / 4 do
    local a, b, c, d = bytes:byte(4 * i - 3, 4 * i)
    codes[i] = a + b * 2 ^ 8 + c * 2 ^ 16 + d * 2 ^ 24
  end
  return codes
end

---@param layer table
---@return table[]
local function chunks_of(layer)
  local chunks = {}
  for i, chunk in ipairs(layer.chunks or {layer.data and layer}) do
    local codes = decode(layer, chunk.data)
    if #codes ~= chunk.width * chunk.height then
      check.fail("layer %q has %d cells, not %d x %d", layer.name, #codes, chunk.width, chunk.height)
    end
    chunks[i] = {x = chunk.x, y = chunk.y, width = chunk.width, height = chunk.height, codes = codes}
  end
  return chunks
end

---The layers of tiles and of objects, taken out of their groups.
---@param map table
---@param words graze.Vocabulary
---@return graze.TiledLayer[]
function file.layers(map, words)
  local layers = {}
  local function add(list, group)
    for _, given in ipairs(list) do
      local own = words:traits({given.name, given.class}, given.properties)
      local layer = {
        name = given.name, x = group.x + (given.offsetx or 0), y = group.y + (given.offsety or 0),
        traits = names.join(own, group.traits),
        properties = names.inherit(given.properties, group.properties),
        parallax = group.parallax or (given.parallaxx or 1) ~= 1 or (given.parallaxy or 1) ~= 1,
        objects = given.objects, chunks = given.type == "tilelayer" and chunks_of(given) or nil,
      }
      layer.chosen = layer.traits.layers or not (words.given.layers or layer.parallax)
      if given.layers then
        add(given.layers, layer)
      else
        layers[#layers + 1] = layer
      end
    end
  end
  add(map.layers, {x = 0, y = 0, traits = {}, parallax = false})
  return layers
end

---@param entry table
---@param words graze.Vocabulary
---@return table[]
local function parts_of(entry, words)
  local parts = {}
  for _, object in ipairs(entry.objectGroup and entry.objectGroup.objects or {}) do
    local pose = {x = object.x, y = object.y, angle = object.rotation}
    local list = outlines.place(outlines.of_object(object), pose)
    if list[1] and list[1]:kind() ~= "point" then
      local traits = words:traits({file.class_of(object)}, object.properties)
      parts[#parts + 1] = {shapes = list, traits = traits}
    end
  end
  return parts
end

---The tiles by their codes, each read when it is first asked for.
---@param map table
---@param words graze.Vocabulary
---@return table<integer, graze.TiledTile>
function file.tiles(map, words)
  local entries = {}
  for _, set in ipairs(map.tilesets) do
    if not set.tilewidth then
      check.fail("the tileset %q is not in the map: turn on Embed Tilesets in Tiled's preferences,"
        .. " and export it again", set.name)
    end
    for _, entry in ipairs(set.tiles or {}) do
      entries[set.firstgid + entry.id] = entry
      -- An option may name what this level does not use.
      words:traits({file.class_of(entry)}, entry.properties)
    end
  end

  local function read_tile(tiles, code)
    local id, set = code % 2 ^ 28, nil
    for _, candidate in ipairs(map.tilesets) do
      set = candidate.firstgid <= id and candidate or set
    end
    set = set or check.fail("tile %d is in no tileset", id)
    local entry, offset = entries[id] or {}, set.tileoffset or {x = 0, y = 0}
    local own = words:traits({id, file.class_of(entry)}, entry.properties)
    local tile = {
      id = id, class = file.class_of(entry), parts = parts_of(entry, words),
      properties = names.inherit(entry.properties, set.properties),
      traits = names.join(own, words:traits({}, set.properties)),
      flip_x = band(code, 2 ^ 31) ~= 0, flip_y = band(code, 2 ^ 30) ~= 0,
      flip_diagonal = band(code, 2 ^ 29) ~= 0,
      width = entry.width or set.tilewidth, height = entry.height or set.tileheight,
      offset_x = offset.x, offset_y = offset.y, fills_grid = set.tilerendersize == "grid",
      alignment = set.objectalignment or "unspecified",
    }
    if tile.flip_diagonal then
      tile.width, tile.height = tile.height, tile.width
    end
    tiles[code] = tile
    return tile
  end
  return setmetatable({}, {__index = read_tile})
end

---@param layer graze.TiledLayer
---@param visit fun(column: integer, row: integer, code: integer) for each that is filled, from 0
function file.each_cell(layer, visit)
  for _, chunk in ipairs(layer.chunks or {}) do
    for i, code in ipairs(chunk.codes) do
      if code % 2 ^ 28 ~= 0 then
        visit(chunk.x + (i - 1) % chunk.width, chunk.y + math.floor((i - 1) / chunk.width), code)
      end
    end
  end
end

return file
