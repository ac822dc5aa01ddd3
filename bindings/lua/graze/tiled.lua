-- A level from Tiled's Lua export: its tiles as one map, and its objects as obstacles.
local folder = (...):match("^.*[./]")
local check, shapes = require(folder .. "check"), require(folder .. "shape")
local file, names = require(folder .. "tiled_file"), require(folder .. "tiled_names")
local cells, outlines = require(folder .. "tiled_cells"), require(folder .. "tiled_shapes")
local slide = require(folder .. "slide")

---Layers, classes, properties, "property=value" or global tile ids: one, or a list.
---@alias graze.Names string|integer|(string|integer)[]

---@class graze.LevelOptions
---@field solid? graze.Names
---@field one_way? graze.Names
---@field slope? graze.Names
---@field trigger? graze.Names
---@field layers? graze.Names those that collide; by default, all with no parallax
---@field shapes_only? boolean the tiles that have collision shapes are solid, and those in `solid`
---@field open? boolean the outside is empty, not solid

local OPTIONS = {
  solid = "any", one_way = "any", slope = "any", trigger = "any", layers = "any",
  shapes_only = "boolean", open = "boolean",
}

---@class graze.Object
---@field id integer
---@field name string
---@field class string
---@field layer string
---@field x number
---@field y number
---@field kind graze.TileKind "empty" for a marker
---@field shapes graze.Shape[] in the level's pixels
---@field properties table<string, any>

---@class graze.Level
---@field map graze.TileMap
---@field obstacles graze.Scenery[] the map, and each shape of an object that is no marker
---@field objects graze.Object[]
---@field legend graze.TiledTile[] by a cell's value
---@field properties table<string, any>
local Level = check.class("level")

---Decides which tiles are solid, by the first that applies of the rules in docs/files.md.
---@param layers graze.TiledLayer[] those that are chosen
---@param tiles table<integer, graze.TiledTile>
---@param words graze.Vocabulary
---@param shapes_only? boolean
---@return graze.SolidRule
local function solid_rule(layers, tiles, words, shapes_only)
  if shapes_only or words.given.solid then
    return {shaped = shapes_only or false, plain = false}
  end
  local solid, collision = false, false
  for _, layer in ipairs(layers) do
    local codes, tiles_say_solid = {}, false
    file.each_cell(layer, function(_, _, code) codes[code] = true end)
    for code in check.each(codes) do
      tiles_say_solid = tiles_say_solid or tiles[code].traits.solid
      collision = collision or tiles[code].traits.collision
    end
    for _, object in ipairs(layer.objects or {}) do
      solid = solid or (object.gid and tiles[object.gid].traits.solid)
      collision = collision
        or (not object.gid and words:traits({file.class_of(object)}, object.properties).collision)
    end
    -- In a layer "Collision" with a tile called "solid", the nearer word wins.
    if tiles_say_solid and layer.traits.collision then
      layer.traits.collision = nil
    end
    solid = solid or tiles_say_solid or layer.traits.solid
    collision = collision or (layer.traits.collision and not layer.traits.layers)
  end
  return {shaped = solid or not collision, plain = not (solid or collision)}
end

---A tile object has its tile's shapes or, if there are none, its rectangle.
---@param given table
---@param tile graze.TiledTile
---@return graze.Shape[]
local function tile_object_shapes(given, tile)
  local list, sized = {}, given.width > 0 and given.height > 0
  for _, part in ipairs(tile.parts) do
    for _, shape in ipairs(part.shapes) do
      list[#list + 1] = shape
    end
  end
  list[1] = list[1] or shapes.box(0, 0, tile.width, tile.height)
  local width, height = sized and given.width or tile.width, sized and given.height or tile.height
  local anchor = tile.alignment == "unspecified" and "bottomleft" or tile.alignment
  return outlines.place(outlines.as_drawn(list, tile, width, height), {
    x = anchor:find("left") and 0 or anchor:find("right") and -width or -width / 2,
    y = anchor:find("top") and 0 or anchor:find("bottom") and -height or -height / 2,
  })
end

---An object is of one kind, so what its tile's shapes are called counts only if they agree.
---@param tile graze.TiledTile
---@return graze.Traits
local function tile_object_traits(tile)
  local traits = tile.traits
  for i, part in ipairs(tile.parts) do
    local joined = names.join(tile.traits, part.traits)
    if i > 1 and names.kind(joined) ~= names.kind(traits) then
      return tile.traits
    end
    traits = joined
  end
  return traits
end

---@param given table
---@param layer graze.TiledLayer
---@param tile? graze.TiledTile
---@param words graze.Vocabulary
---@return graze.Object
local function read_object(given, layer, tile, words)
  local class, x, y = file.class_of(given), layer.x + given.x, layer.y + given.y
  local inherited = names.join(tile and tile_object_traits(tile) or {}, layer.traits)
  local traits = names.join(words:traits({class}, given.properties), inherited)
  local own = tile and tile_object_shapes(given, tile) or outlines.of_object(given)
  return {
    id = given.id, name = given.name, class = class == "" and tile and tile.class or class,
    layer = layer.name, x = x, y = y, kind = names.kind(traits, layer.traits.layers),
    shapes = outlines.place(own, {x = x, y = y, angle = given.rotation}),
    properties = names.inherit(given.properties, tile and tile.properties, layer.properties),
  }
end

---@param level graze.Level
---@param object graze.Object
local function add_obstacles(level, object)
  for _, shape in ipairs(object.kind ~= "empty" and object.shapes or {}) do
    table.insert(level.obstacles, slide.obstacle({
      shape = shape, object = object, trigger = object.kind == "trigger",
      one_way = object.kind == "one_way" and {0, -1} or nil,
    }))
  end
end

---@param map table what Tiled's Lua export returns
---@param options? graze.LevelOptions
---@return graze.Level
local function new_level(map, options)
  if type(map) ~= "table" or not (map.layers and map.tilesets and map.tilewidth) then
    check.expected("the table that a map exported by Tiled as Lua returns", map)
  elseif map.orientation ~= "orthogonal" then
    check.fail("the map is %s, and only orthogonal maps are read", map.orientation)
  end
  local o = check.options(options, OPTIONS)
  local words = names.vocabulary(o)
  local layers, tiles, chosen, tile_layers = file.layers(map, words), file.tiles(map, words), {}, {}
  for _, layer in ipairs(layers) do
    chosen[#chosen + 1] = layer.chosen and layer or nil
    tile_layers[#tile_layers + 1] = layer.chosen and layer.chunks and layer or nil
  end
  local rule = solid_rule(chosen, tiles, words, o.shapes_only)
  local level = setmetatable({objects = {}, properties = map.properties or {}}, Level)
  level.map, level.legend = cells.join(map, tile_layers, tiles, rule, o.open)
  level.obstacles = {level.map}
  for _, layer in ipairs(layers) do
    for _, given in ipairs(layer.objects or {}) do
      local object = read_object(given, layer, given.gid and tiles[given.gid], words)
      table.insert(level.objects, object)
      if layer.chosen then
        add_obstacles(level, object)
      end
    end
  end
  words:check_all_seen()
  return level
end

---The first object with a name or, failing that, of that class.
---@param name string
---@return graze.Object?
function Level:object(name)
  local of_class
  for _, object in ipairs(self.objects) do
    if object.name == name then
      return object
    end
    of_class = of_class or (object.class == name and object or nil)
  end
  return of_class
end

return {level = new_level}
