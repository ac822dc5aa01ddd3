-- Tiled's exports and hitbox files, in LÖVE. Arguments: the export of cave.tmx, and the output of
-- `graze inspect --json` for sprites that have hitbox files.
local graze, json, t = require("graze"), require("graze.dkjson"), require("testing")
local fails, same, test = t.fails, t.same, t.test

local function cave()
  return dofile(arg[1])
end

local function image_at(path)
  return love.image.newImageData(love.data.newByteData(t.read(path)))
end

test("masks from ImageData", function()
  local image = love.image.newImageData(40, 3)
  image:setPixel(35, 1, 1, 1, 1, 1)
  image:setPixel(36, 1, 1, 0, 1, 1)
  image:setPixel(37, 2, 1, 1, 1, 0.25)
  same({graze.mask(image):bounds()}, {35, 1, 2, 1})
  same({graze.mask(image, {x = 30, y = 1, min_alpha = 1, key = 0xffffff}):bounds()}, {6, 0, 1, 1})
  fails("width must be", graze.mask, image, {x = 30, width = 11})
  fails("rgba8", graze.mask, love.image.newImageData(1, 1, "r8"))
  fails("expected ImageData", graze.mask, love.data.newByteData(4))
  image:release()
  assert(not pcall(graze.mask, image))
end)

test("a level's objects, legend and options", function()
  local level = graze.level(cave())
  local start, lamp = level:object("player"), level:object("lamp")
  same({start.name, start.x, start.y, start.kind, start.layer}, {"start", 8, 40, "empty", "Things"})
  same({lamp.kind, lamp.class, lamp.shapes[1]:bounds()}, {"trigger", "post", 64, 0, 8, 32})
  same(level.legend[level.map:at(70, 20).value].properties, {hurts = 3, trigger = true})
  local slid = graze.move_and_slide(graze.circle(120, 25, 2), 0, 90, level.obstacles, {up = {0, -1}})
  same(slid.floor.obstacle.object.name, "ledge")
  same(graze.level(cave(), {solid = {"hurts=3", 1}, trigger = {}}).map:at(70, 20).kind, "solid")
  same(#graze.level(cave(), {layers = "world", open = true}).obstacles, 1)
  same(graze.level(cave(), {shapes_only = true}).map:at(8, 56).kind, "empty")
  fails('nothing in the map is named "rock"; the names are: ', graze.level, cave(), {solid = "rock"})
end)

test("every encoding that LÖVE has", function()
  for _, compression in ipairs({"", "zlib", "gzip"}) do
    local map = cave()
    local layer = map.layers[2].layers[1]
    local bytes = love.data.pack("string", ("<I4"):rep(32), unpack(layer.data))
    bytes = compression == "" and bytes or love.data.compress("string", compression, bytes)
    layer.data, layer.compression = love.data.encode("string", "base64", bytes), compression
    local level = graze.level(map)
    same({level.map:ray(16, 20, 16, 0).point_x, level.legend[level.map:get(2, 2)].flip_x}, {28, true})
    layer.data = layer.data:sub(1, 20)
    fails('layer "Rocher été"', graze.level, map)
  end
end)

test("maps that cannot be read say why", function()
  for words, change in t.each({
    ["isometric"] = function(map) map.orientation = "isometric" end,
    ["Embed Tilesets"] = function(map) map.tilesets[1] = {name = "rock", firstgid = 1} end,
    ["Zstandard"] = function(map) map.layers[1].data, map.layers[1].compression = "", "zstd" end,
    ["every cell"] = function(map)
      map.layers[2].layers[1].data = love.data.encode("string", "base64", ("\1\0\0\0"):rep(32))
    end,
  }) do
    local map = cave()
    change(map)
    fails(words, graze.level, map)
  end
end)

local function as_text(item)
  for _, kind in ipairs({"point", "box", "circle", "capsule"}) do
    if item[kind] then
      return tostring(graze[kind](unpack(item[kind])))
    end
  end
  return tostring(item.polygon and graze.polygon(item.polygon) or graze.mask(item.mask):at(unpack(item.at)))
end

local sprites = 0
for line in io.lines(arg[2]) do
  local expected = json.decode(line)
  test(expected.file, function()
    local path = expected.file:gsub("%.png$", ".hitbox.json")
    local indexed = t.read(path):find("clear_index")
    local sprite = graze.sprite(path, not indexed and image_at(expected.file) or nil)
    same({sprite.count or #expected.frames, sprite.warnings}, {#expected.frames, {}})
    for i, frame in ipairs(expected.frames) do
      local own = sprite:frame(i)
      same({own.pivot, #own.hitboxes}, {frame.pivot, #frame.hitboxes})
      same(indexed and frame.solid_pixels or own.mask:count(), frame.solid_pixels)
      for k, hitbox in ipairs(frame.hitboxes) do
        same({own.hitboxes[k].name, tostring(own.hitboxes[k].shape)}, {hitbox.name, as_text(hitbox)})
      end
    end
    sprites = sprites + 1
  end)
end

local function sprite_of(text)
  assert(love.filesystem.write("test.hitbox.json", text))
  return graze.sprite("test.hitbox.json")
end

test("frames, poses and properties", function()
  assert(sprites >= 15, sprites)
  local sprite = sprite_of([[{"version": 1, "frame_size": [16, 16], "pivto": [1, 1], "frames": {"1-2": {
    "pivot": null, "hitboxes": [{"name": "fist", "box": [12, 0, 4, 4], "properties": {"damage": 8, "on": false,
    "tint": {"$color": "#ff0000"}, "to": {"$point": [1, 2]}, "id": {"$reference": "7"}, "list": [1, 2],
    "group": {"$group": {"$color": "#ff0000"}}}}]}}}]])
  local frame = sprite:frame(3)
  local pose = frame:pose(100, 0)
  pose.flip_x = true
  same({sprite:frame().hitboxes, sprite:frame(4).hitboxes, frame:hitbox("fist"):position()}, {{}, {}, 12, 0})
  same(frame:hits(pose, graze.point(101, 1))[1].properties, {
    damage = 8, on = false, tint = {1, 0, 0, 1}, to = {x = 1, y = 2}, id = "7", list = {1, 2},
    group = {["$color"] = "#ff0000"},
  })
  assert(sprite.warnings[1]:find('"pivto" is passed over'))
end)

test("a bad hitbox file names the place", function()
  for text, words in t.each({
    ['{"version": 2}'] = "test.hitbox.json: this hitbox file is version 2",
    ["{}"] = '"version" must be',
    ['{"version": 1'] = "not JSON",
    ['{"version": 1} {'] = "more after its end",
    ['{"version": 1, "hitboxes": {}}'] = '"hitboxes" must be a list',
    ['{"version": 1, "hitboxes": [{"box": [1, 2, null, 4]}]}'] = '"box" must be a list of 4',
    ['{"version": 1, "hitboxes": [{"point": [0, 0], "mask": []}]}'] = "exactly one of",
    ['{"version": 1, "frames": {"0-2": {}, "2": {}}}'] = "share a frame",
    ['{"version": 1, "frames": {"2-1": {}}}'] = 'frames "2-1": a key here',
    ['{"version": 1, "frames": {"2": {"hitboxes": [{"name": "a", "circle": [0, 0, -1]}]}}}'] =
      'frames "2": hitbox 1 "a": a size, radius, scale or count is negative',
  }) do
    fails(words, sprite_of, text)
  end
  fails("none.json: No such file", graze.sprite, "none.json")
  fails("Is a directory", graze.sprite, "/")
end)

t.finish()
