-- The world: add a body, move it, step, read the events.
local folder = (...):match("^.*[./]")
local band = require("bit").band
local check, library = require(folder .. "check"), require(folder .. "library")
local shapes, structs = require(folder .. "shape"), require(folder .. "structs")
local slide, tilemaps = require(folder .. "slide"), require(folder .. "tilemap")
local C, ok, new, read, write = library.C, library.ok, library.new, structs.read, structs.write
local GRZ = require(folder .. "raw").constants

local worlds = {}

---@class graze.World
---@field _world any
---@field _bodies table<number, graze.Body> by key
---@field _removed table<number, graze.Body> since the last step, whose exits name them
---@field _masks table<number, graze.Mask[]> that each body borrows
---@field _listed? table the masks that Graze last had as a list
---@field package _map? graze.TileMap
local World = check.class("world")

---@class graze.Body
---@field object any the game's own
---@field _handle any
---@field _key number
local Body = check.class("body")

local NO_BODY, MOST_CONTACTS = 0, 4096
local PART_OPTIONS = {pose = "table", layers = "table"}
local PART_LAYERS = {layers = "number", layer_mask = "number"}
local out, vec, info = new("grz_body[1]"), new("grz_vec"), new("grz_body_info")
local slid, event = new("grz_slid"), new("grz_event")
local handles, hits = library.buffer("grz_body"), library.buffer("grz_world_hit")
local neighbours = library.buffer("grz_world_neighbour")

---@param world graze.World
---@return any
local function unwrap(world)
  return library.alive(check.is_original(world, World)._world)
end

---A handle as a table's key. Its low bits are enough to tell the bodies of one world apart.
---@param handle any
---@return number
local function key_of(handle)
  return tonumber(handle % 2 ^ 52) --[[@as number]]
end

---@param handle any
---@param object any
---@return graze.Body
local function new_body(handle, object)
  return setmetatable({object = object, _handle = handle, _key = key_of(handle)}, Body)
end

---@param world graze.World
---@param handle any
---@return graze.Body?
local function body_of(world, handle)
  if handle == NO_BODY then
    return nil
  end
  local key = key_of(handle)
  local body = world._bodies[key] or world._removed[key]
  -- A snapshot's bytes bring handles that are new to Lua.
  return body and body._handle == handle and body or new_body(handle)
end

---@param world graze.World
---@param body graze.Body
---@return any
local function handle_of(world, body)
  if not World.has(world, body) then
    check.fail("the body is not in this world: it was removed, or is another's")
  end
  return body._handle
end

---@param bits integer
---@return integer[]?
local function parts_in(bits)
  if bits == 0 then
    return nil
  end
  local parts = {}
  for i = 1, GRZ.MAX_PARTS do
    parts[#parts + 1] = band(bits, 2 ^ (i - 1)) ~= 0 and i or nil
  end
  return parts
end

---@param options? graze.WorldOptions
---@return graze.World
function worlds.world(options)
  local struct = library.create_world(write.world_options(options))
  return check.unique({_world = struct, _bodies = {}, _removed = {}, _masks = {}}, World)
end

---@param map? graze.TileMap nil takes it away
---@param layers? integer
function World:set_map(map, layers)
  ok(C.grz_world_set_map(unwrap(self), map and tilemaps.unwrap(map), check.layers(layers, "layers")))
  self._map = map
end

---Adds a copy of a hitbox, with its (0, 0) at (x, y).
---@param hitbox graze.Shape
---@param x number
---@param y number
---@param options? graze.BodyOptions
---@return graze.Body
function World:add(hitbox, x, y, options)
  local struct = write.body_options(options)
  ok(C.grz_world_add(unwrap(self), shapes.unwrap(hitbox), x, y, struct, out))
  local body = new_body(out[0], options and options.object)
  self._bodies[body._key], self._masks[body._key] = body, hitbox._mask and {hitbox._mask}
  return body
end

---@param body graze.Body
function World:remove(body)
  ok(C.grz_world_remove(unwrap(self), handle_of(self, body)))
  local key = body._key
  self._bodies[key], self._masks[key], self._removed[key] = nil, nil, body
end

---@param body graze.Body
---@return boolean
function World:has(body)
  unwrap(self)
  return self._bodies[check.is(body, Body)._key] == body
end

---@param world graze.World
---@param count integer
---@return graze.Body[]
local function list_bodies(world, count)
  local list, data = {}, handles.data
  for i = 1, count do
    list[i] = body_of(world, data[i - 1])
  end
  return list
end

---@return graze.Body[]
function World:bodies()
  local count = C.grz_world_bodies(unwrap(self), handles.data, handles.capacity)
  if handles:grew(count) then
    return self:bodies()
  end
  return list_bodies(self, count)
end

---@param body graze.Body
---@return number x, number y
function World:position(body)
  ok(C.grz_world_position_ptr(unwrap(self), handle_of(self, body), vec))
  return vec.x, vec.y
end

---A copy of a body's shape as it lies in the world, or its bounds if it has parts; and its angle.
---@param body graze.Body
---@return graze.Shape shape, number degrees
function World:shape(body)
  ok(C.grz_world_get(unwrap(self), handle_of(self, body), info))
  local mask = info.shape.kind == GRZ.MASK and self._masks[body._key][1] or nil
  return shapes.wrap(new("grz_shape", info.shape), mask), info.angle
end

---Puts a body at (x, y), whatever is in the way.
---@param body graze.Body
---@param x number
---@param y number
function World:move_to(body, x, y)
  ok(C.grz_world_move_to(unwrap(self), handle_of(self, body), x, y))
end

---@param body graze.Body
---@param dx number
---@param dy number
function World:move_by(body, dx, dy)
  ok(C.grz_world_move_by(unwrap(self), handle_of(self, body), dx, dy))
end

---Puts a body at (x, y), with nothing swept and nothing carried.
---@param body graze.Body
---@param x number
---@param y number
function World:teleport(body, x, y)
  ok(C.grz_world_teleport(unwrap(self), handle_of(self, body), x, y))
end

---@param body graze.Body
---@param degrees number
function World:rotate_to(body, degrees)
  ok(C.grz_world_rotate_to(unwrap(self), handle_of(self, body), degrees))
end

---@param struct any
---@param world graze.World
---@return graze.SlideContact
local function read_contact(struct, world)
  local contact = read.slide_contact(struct)
  contact.body = body_of(world, struct.body)
  return contact
end

---Moves a body among the map and the solid bodies, sliding along what it hits.
---@param body graze.Body
---@param dx number
---@param dy number
---@param options? graze.SlideOptions
---@return graze.Slid
function World:move_and_slide(body, dx, dy, options)
  -- A move in a world cannot be made again with more room for its contacts.
  slide.contacts:reserve(type(options) == "table" and options.contacts and MOST_CONTACTS or 0)
  local struct = slide.options(options)
  ok(C.grz_world_move_and_slide(unwrap(self), handle_of(self, body), dx, dy, struct, slid))
  if slide.contacts:grew(slid.contact_count) then
    check.fail("the body moved, but had too many contacts to list: %d", slid.contact_count)
  end
  return slide.result(slid, options, read_contact, self)
end

---Pushes overlapping bodies apart, which are all circles or all boxes. An immovable body may have
---any convex shape.
---@param options? graze.WorldSeparateOptions
---@return integer moved
function World:separate(options)
  local struct = write.world_separate_options(options)
  struct.slide = slide.options(options and options.slide)
  return ok(C.grz_world_separate(unwrap(self), struct))
end

---@param body graze.Body
---@param hitbox graze.Shape
function World:set_shape(body, hitbox)
  ok(C.grz_world_set_shape(unwrap(self), handle_of(self, body), shapes.unwrap(hitbox)))
  self._masks[body._key] = hitbox._mask and {hitbox._mask}
end

---Replaces all of a body's options. Its object stays, unless another is given.
---@param body graze.Body
---@param options graze.BodyOptions
function World:set_options(body, options)
  local struct = write.body_options(options)
  ok(C.grz_world_set_options(unwrap(self), handle_of(self, body), struct))
  if options and options.object ~= nil then
    body.object = options.object
  end
end

local parts = new("grz_hitbox[?]", GRZ.MAX_PARTS)
local part_layers = new("grz_part_layers[?]", GRZ.MAX_PARTS)
local part_options = new("grz_part_options")

---Gives a body up to 32 named hitboxes, such as a frame's. `layers` has layers by their names.
---@param body graze.Body
---@param hitboxes graze.Hitbox[]
---@param options? {pose?: graze.Pose, layers?: table<string, {layers?: integer, layer_mask?: integer}>}
function World:set_parts(body, hitboxes, options)
  local o, masks = check.options(options, PART_OPTIONS), {}
  local count = check.whole(check.list(hitboxes, "hitboxes"), "the count of parts", 0, GRZ.MAX_PARTS)
  for i = 1, count do
    local hitbox, layers = rawget(hitboxes, i), part_layers[i - 1]
    local name = type(hitbox) == "table" and rawget(hitbox, "name")
    if type(name) ~= "string" then
      check.expected("a hitbox, with a name and a shape", hitbox)
    end
    local shape = rawget(hitbox, "shape")
    local given = check.options(o.layers and rawget(o.layers, name), PART_LAYERS)
    parts[i - 1].name, parts[i - 1].shape = name, shapes.unwrap(shape)
    layers.name, layers.layers = name, check.layers(given.layers, "layers")
    layers.layer_mask = check.layers(given.layer_mask, "layer_mask")
    masks[#masks + 1] = shape._mask
  end
  part_options.pose = write.pose(o.pose)
  part_options.layers, part_options.layer_count = part_layers, count
  ok(C.grz_world_set_parts(unwrap(self), handle_of(self, body), parts, count, part_options))
  self._masks[body._key] = masks[1] and masks
end

---Finds what touches: an event for each pair that enters, stays or exits.
---@return graze.Event[]
function World:step()
  local struct, events = unwrap(self), {}
  for i = 1, ok(C.grz_world_step(struct)) do
    C.grz_world_event_ptr(struct, i - 1, event)
    if event.kind == GRZ.ENTER and event.swept == 0 then
      C.grz_world_contact(struct, event)
    end
    local result = read.event(event)
    result.a, result.b = body_of(self, event.a), body_of(self, event.b)
    result.a_parts, result.b_parts = parts_in(event.a_parts), parts_in(event.b_parts)
    events[i] = result
  end
  self._removed = {}
  return events
end

---@param world graze.World
---@param options? graze.WorldQuery
---@param first_only boolean
---@return any
local function query(world, options, first_only)
  local struct, ignore = write.world_query(options), options and options.ignore
  struct.ignore = ignore and World.has(world, ignore) and ignore._handle or NO_BODY
  struct.first_only = first_only
  return struct
end

---The bodies that a shape overlaps. With `blocking`, only what a slide would find it inside: solid
---bodies, and last the map.
---@param shape graze.Shape
---@param options? graze.WorldQuery
---@return (graze.Body|graze.TileMap)[]
function World:overlap(shape, options)
  local struct = query(self, options, false)
  local count =
    C.grz_world_overlap(unwrap(self), shapes.unwrap(shape), struct, handles.data, handles.capacity)
  if handles:grew(count) then
    return self:overlap(shape, options)
  end
  local has_map = count > 0 and handles.data[count - 1] == NO_BODY
  local list = list_bodies(self, count) --[[@as (graze.Body|graze.TileMap)[] ]]
  if has_map then
    list[count] = self._map
  end
  return list
end

---@param world graze.World
---@param hit any
---@return graze.Impact
local function read_hit(world, hit)
  local impact = read.impact(hit.impact)
  impact.index, impact.body, impact.parts = nil, body_of(world, hit.body), parts_in(hit.parts)
  impact.cell = not impact.body and read.cell(hit.cell) or nil
  return impact
end

---@param world graze.World
---@param count integer
---@return graze.Impact[]
local function list_hits(world, count)
  local list, data = {}, hits.data
  for i = 1, count do
    list[i] = read_hit(world, data[i - 1])
  end
  return list
end

---The first body or tile that a shape hits on a move.
---@param mover graze.Shape
---@param dx number
---@param dy number
---@param options? graze.WorldQuery
---@return graze.Impact?
function World:sweep(mover, dx, dy, options)
  local struct, data = query(self, options, true), hits.data
  local count = ok(C.grz_world_sweep(unwrap(self), shapes.unwrap(mover), dx, dy, struct, data, 1))
  return count > 0 and read_hit(self, data[0]) or nil
end

---@param mover graze.Shape
---@param dx number
---@param dy number
---@param options? graze.WorldQuery
---@return graze.Impact[]
function World:sweep_all(mover, dx, dy, options)
  local struct = query(self, options, false)
  local count =
    C.grz_world_sweep(unwrap(self), shapes.unwrap(mover), dx, dy, struct, hits.data, hits.capacity)
  if hits:grew(count) then
    return self:sweep_all(mover, dx, dy, options)
  end
  return list_hits(self, count)
end

---@param x number
---@param y number
---@param dx number
---@param dy number
---@param options? graze.WorldQuery
---@return graze.Impact?
function World:ray(x, y, dx, dy, options)
  local struct, data = query(self, options, true), hits.data
  local count = ok(C.grz_world_ray(unwrap(self), x, y, dx, dy, struct, data, 1))
  return count > 0 and read_hit(self, data[0]) or nil
end

---@param x number
---@param y number
---@param dx number
---@param dy number
---@param options? graze.WorldQuery
---@return graze.Impact[]
function World:ray_all(x, y, dx, dy, options)
  local struct = query(self, options, false)
  local count = C.grz_world_ray(unwrap(self), x, y, dx, dy, struct, hits.data, hits.capacity)
  if hits:grew(count) then
    return self:ray_all(x, y, dx, dy, options)
  end
  return list_hits(self, count)
end

---The bodies nearest to a shape, by distance.
---@param shape graze.Shape
---@param k? integer how many at most; 1 by default
---@param max_distance? number
---@param options? graze.WorldQuery
---@return {body: graze.Body, distance: number}[]
function World:nearest(shape, k, max_distance, options)
  k = math.min(check.whole(k or 1, "k", 0, 2 ^ 53), GRZ.MAX_BODIES)
  local list, data, struct = {}, neighbours:reserve(k), query(self, options, false)
  local count = C.grz_world_nearest(unwrap(self), shapes.unwrap(shape), max_distance or math.huge,
    struct, data, k)
  for i = 1, ok(count) do
    list[i] = {body = body_of(self, data[i - 1].body), distance = data[i - 1].distance}
  end
  return list
end

worlds.World, worlds.unwrap = World, unwrap

return worlds
