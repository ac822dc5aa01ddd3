-- Joins a Tiled map's layers of tiles into one tile map.
local folder = (...):match("^.*[./]")
local file, names = require(folder .. "tiled_file"), require(folder .. "tiled_names")
local outlines, shapes = require(folder .. "tiled_shapes"), require(folder .. "shape")
local check, tilemaps = require(folder .. "check"), require(folder .. "tilemap")

---Which tiles are solid without saying so.
---@alias graze.SolidRule {shaped: boolean, plain: boolean}

---What a tile puts in one cell, which is counted from the tile's own.
---@class graze.Piece
---@field column integer
---@field row integer
---@field kind graze.TileKind
---@field shapes? graze.Shape[] nil if it fills the cell
---@field tile graze.TiledTile

---@class graze.Joiner
---@field width number of a cell
---@field height number
---@field origin {x: number, y: number}
---@field rule graze.SolidRule
---@field tiles table<integer, graze.TiledTile>
---@field cells table<number, integer> values, by the keys of their cells
---@field entries graze.Piece[] by value
---@field merged table<graze.Piece, table<integer, integer>> the value that a piece makes of another

local RANK = {empty = 0, trigger = 1, one_way = 2, solid = 3}

---@param column integer
---@param row integer
---@return number
local function key_of(column, row)
  return row * 2 ^ 26 + column
end

---A cell has one kind: solid hides one-way, which hides a trigger. Shapes of one kind are united.
---@param old? graze.Piece
---@param new graze.Piece
---@return graze.Piece
local function merge(old, new)
  if not old or old.kind ~= new.kind or not (old.shapes and new.shapes) then
    local keeps = old and (RANK[old.kind] > RANK[new.kind] or old.kind == new.kind and new.shapes)
    return keeps and old or new
  end
  local united = names.inherit({shapes = {unpack(old.shapes)}}, new)
  for _, shape in ipairs(new.shapes) do
    table.insert(united.shapes, shape)
  end
  return united
end

---@param joiner graze.Joiner
---@param column integer
---@param row integer
---@param pieces graze.Piece[]
local function stamp(joiner, column, row, pieces)
  for _, piece in ipairs(pieces) do
    local key = key_of(column + piece.column, row + piece.row)
    local old, known = joiner.cells[key] or 0, joiner.merged[piece] or {}
    if not known[old] then
      table.insert(joiner.entries, merge(joiner.entries[old], piece))
      joiner.merged[piece], known[old] = known, #joiner.entries
    end
    joiner.cells[key] = known[old]
  end
end

---@param joiner graze.Joiner
---@param layer graze.TiledLayer
---@param tile graze.TiledTile
---@param parts {shapes: graze.Shape[], kind: graze.TileKind}[] in the pixels of the tile's cell
---@return graze.Piece[]
local function cut(joiner, layer, tile, parts)
  local width, height, pieces = joiner.width, joiner.height, {}
  local offset = {x = layer.x - joiner.origin.x, y = layer.y - joiner.origin.y}
  local whole = tostring(shapes.box(0, 0, width, height))
  for _, part in ipairs(parts) do
    for _, shape in ipairs(part.kind ~= "empty" and part.shapes or {}) do
      outlines.cut(shape:place(offset), width, height, function(column, row, list)
        pieces[#pieces + 1] = {
          column = column, row = row, kind = part.kind, tile = tile,
          shapes = tostring(list[1]) ~= whole and list or nil,
        }
      end)
    end
  end
  -- A tile that blocks nothing is in the legend too.
  pieces[1] = pieces[1] or {
    column = math.floor(offset.x / width + 0.5), row = math.floor(offset.y / height + 0.5),
    kind = "empty", tile = tile,
  }
  return pieces
end

---The cells of which a tile with no shapes covers half each way, and its own.
---@param joiner graze.Joiner
---@param tile graze.TiledTile
---@param kind graze.TileKind
---@return graze.Shape
local function cover(joiner, tile, kind)
  local width, height = joiner.width, joiner.height
  if tile.fills_grid or (tile.width <= width and tile.height <= height) then
    return shapes.box(0, 0, width, height)
  end
  local x, bottom_y = tile.offset_x / width, tile.offset_y / height + 1
  local left = math.min(0, math.ceil(x - 0.5))
  local top = math.min(0, math.ceil(bottom_y - tile.height / height - 0.5))
  local right = math.max(1, math.floor(x + tile.width / width + 0.5))
  local bottom = kind == "one_way" and top + 1 or math.max(1, math.floor(bottom_y + 0.5))
  return shapes.box(left * width, top * height, (right - left) * width, (bottom - top) * height)
end

---A tile that is not the size of the grid stands on the bottom-left corner of its cell.
---@param joiner graze.Joiner
---@param layer graze.TiledLayer
---@param tile graze.TiledTile
---@return graze.Piece[] pieces, boolean is_bare_slope
local function pieces_of(joiner, layer, tile)
  local traits, parts = names.join(tile.traits, layer.traits), {}
  local width = tile.fills_grid and joiner.width or tile.width
  local height = tile.fills_grid and joiner.height or tile.height
  for i, part in ipairs(tile.parts) do
    local drawn = outlines.as_drawn(part.shapes, tile, width, height)
    parts[i] = {
      shapes = outlines.place(drawn, {y = joiner.height - height}),
      kind = names.kind(names.join(part.traits, traits), joiner.rule.shaped),
    }
  end
  local kind = names.kind(traits, joiner.rule.plain)
  local is_bare_slope = not parts[1] and kind == "solid" and traits.slope or false
  parts[1] = parts[1] or {shapes = {cover(joiner, tile, kind)}, kind = kind}
  return cut(joiner, layer, tile, parts), is_bare_slope
end

---A row of slopes with no outline is one ramp, which rises toward the wall at its end. With a wall
---at both ends it is a valley, and with none a hill. It hangs if it has only a ceiling.
---@param joiner graze.Joiner
---@param layer graze.TiledLayer
---@param run {column: integer, row: integer, code: integer}
---@param slopes table<number, integer> their codes
---@param walls table<number, boolean>
local function stamp_ramp(joiner, layer, run, slopes, walls)
  local column, row, length, w, h = run.column, run.row, 1, joiner.width, joiner.height
  while slopes[key_of(column + length, row)] == run.code do
    length = length + 1
  end
  local left, right = walls[key_of(column - 1, row)], walls[key_of(column + length, row)]
  local hangs = walls[key_of(column, row - 1)] and not walls[key_of(column, row + 1)]
  local function outline_y(i)
    local along = left == right and 1 - math.abs(2 * i / length - 1) or i / length
    local thickness = h * (left and 1 - along or along)
    return hangs and thickness or h - thickness
  end
  for i = 0, length - 1 do
    local base = hangs and 0 or h
    local shape = left == right and length % 2 == 1 and shapes.box(0, 0, w, h)
      or shapes.polygon({0, base, w, base, w, outline_y(i + 1), 0, outline_y(i)})
    local parts = {{shapes = {shape}, kind = "solid"}}
    stamp(joiner, column + i, row, cut(joiner, layer, joiner.tiles[run.code], parts))
  end
end

---@param joiner graze.Joiner
---@param layer graze.TiledLayer
local function stamp_layer(joiner, layer)
  local pieces, is_slope, slopes, walls, runs = {}, {}, {}, {}, {}
  file.each_cell(layer, function(column, row, code)
    if not pieces[code] then
      pieces[code], is_slope[code] = pieces_of(joiner, layer, joiner.tiles[code])
    end
    if is_slope[code] then
      slopes[key_of(column, row)], runs[#runs + 1] = code, {column = column, row = row, code = code}
    else
      walls[key_of(column, row)] = pieces[code][1].kind == "solid" or nil
      stamp(joiner, column, row, pieces[code])
    end
  end)
  for _, run in ipairs(runs) do
    if slopes[key_of(run.column - 1, run.row)] ~= run.code then
      stamp_ramp(joiner, layer, run, slopes, walls)
    end
  end
end

---@param joiner graze.Joiner
---@param map table
---@param layers graze.TiledLayer[]
---@return integer left, integer top, integer right, integer bottom
local function extent(joiner, map, layers)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, layer in ipairs(layers) do
    local x = math.floor((layer.x - joiner.origin.x) / joiner.width + 0.5)
    local y = math.floor((layer.y - joiner.origin.y) / joiner.height + 0.5)
    for _, chunk in ipairs(layer.chunks) do
      left, right = math.min(left, x + chunk.x), math.max(right, x + chunk.x + chunk.width)
      top, bottom = math.min(top, y + chunk.y), math.max(bottom, y + chunk.y + chunk.height)
    end
  end
  if left > right then
    return 0, 0, map.width, map.height
  end
  return left, top, right, bottom
end

---@param map table
---@param layers graze.TiledLayer[] of tiles
---@param tiles table<integer, graze.TiledTile>
---@param rule graze.SolidRule
---@param open? boolean
---@return graze.TileMap map, graze.TiledTile[] legend
local function join(map, layers, tiles, rule, open)
  local joiner = {
    width = map.tilewidth, height = map.tileheight, origin = layers[1] or {x = 0, y = 0},
    rule = rule, tiles = tiles, cells = {}, entries = {}, merged = {},
  }
  for _, layer in ipairs(layers) do
    stamp_layer(joiner, layer)
  end
  local behaviours, legend = {}, {}
  for value, entry in ipairs(joiner.entries) do
    behaviours[value], legend[value] = {kind = entry.kind, shapes = entry.shapes}, entry.tile
  end
  local left, top, right, bottom = extent(joiner, map, layers)
  local result = tilemaps.tilemap({
    columns = right - left, rows = bottom - top, tile_width = map.tilewidth,
    tile_height = map.tileheight, tiles = behaviours, open = open,
    origin = {joiner.origin.x + left * map.tilewidth, joiner.origin.y + top * map.tileheight},
  })
  local free = result.columns * result.rows
  for key, value in check.each(joiner.cells) do
    local row = math.floor(key / 2 ^ 26 + 0.5)
    local column, entry = key - row * 2 ^ 26, joiner.entries[value]
    if result:get(column - left + 1, row - top + 1) then
      result:set(column - left + 1, row - top + 1, value)
      free = free - (entry.kind == "solid" and not entry.shapes and 1 or 0)
    end
  end
  if free == 0 then
    check.fail("every cell of the map is solid: say what should be, with solid or shapes_only")
  end
  return result, legend
end

return {join = join}
