-- Snapshots of a world, with the Lua objects that its bytes stand for. It adds methods to the world.
local folder = (...):match("^.*[./]")
local ffi = require("ffi")
local check, library = require(folder .. "check"), require(folder .. "library")
local Mask, worlds = require(folder .. "mask").Mask, require(folder .. "world")
local C, ok, new, unwrap = library.C, library.ok, library.new, worlds.unwrap
local GRZ = require(folder .. "raw").constants

---@class graze.World
local World = worlds.World

---@class graze.Snapshot
---@field bytes string the same on every machine, and in every language
---@field masks graze.Mask[] that the bytes name by their places
---@field package _bytes string the two again, where a game cannot make them disagree with the state
---@field package _masks graze.Mask[]
---@field package _state table
---@field package _objects table<graze.Body, any>
local Snapshot = check.class("snapshot")

local memory, shapes = library.buffer("uint8_t"), new("grz_shape[?]", GRZ.MAX_PARTS)

---@generic T: table
---@param map T
---@return T
local function copy(map)
  local result = {}
  for key, value in check.each(map) do
    result[key] = value
  end
  return result
end

---@param world graze.World
---@param masks graze.Mask[]
local function lend(world, masks)
  local count = check.list(masks, "masks")
  local listed = {array = new("const grz_mask *[?]", count)}
  for i = 1, count do
    listed[i] = check.is(rawget(masks, i), Mask)
    listed.array[i - 1] = listed[i]._bits
  end
  ok(C.grz_world_set_masks(unwrap(world), listed.array, count))
  world._listed = listed
end

---Lists the masks in use, in an order that depends on the bodies alone, so that peers agree on it.
---@param world graze.World
---@return graze.Mask[]
local function list_masks(world)
  local list, seen = {}, {}
  for _, body in ipairs(next(check.is(world, World)._masks) and world:bodies() or {}) do
    for _, mask in ipairs(world._masks[body._key] or {}) do
      list[#list + 1], seen[mask] = not seen[mask] and mask or nil, true
    end
  end
  lend(world, list)
  return list
end

---@param world graze.World|table
---@return table
local function state_of(world)
  return {_bodies = copy(world._bodies), _removed = copy(world._removed), _masks = copy(world._masks)}
end

---@return graze.Snapshot
function World:snapshot()
  local masks = list_masks(self)
  local bytes = tonumber(C.grz_world_snapshot_bytes(unwrap(self))) or 0
  local data = memory:reserve(bytes)
  ok(C.grz_world_snapshot(unwrap(self), data, bytes))
  local snapshot = {bytes = ffi.string(data, bytes), masks = masks, _state = state_of(self)}
  snapshot._bytes, snapshot._masks, snapshot._objects = snapshot.bytes, copy(masks), {}
  for _, body in check.each(self._bodies) do
    snapshot._objects[body] = body.object
  end
  return setmetatable(snapshot, Snapshot)
end

---Finds the bodies that bytes have brought. One that was here already keeps its Lua object.
---@param world graze.World
---@param masks graze.Mask[]
---@return table
local function adopt(world, masks)
  local state = {_bodies = {}, _removed = {}, _masks = {}}
  local by_address = {}
  for _, mask in ipairs(masks) do
    by_address[tostring(ffi.cast("void *", mask._bits))] = mask
  end
  for _, body in ipairs(world:bodies()) do
    state._bodies[body._key] = body
    local own = {}
    for i = 0, C.grz_world_shapes(unwrap(world), body._handle, shapes, GRZ.MAX_PARTS) - 1 do
      own[#own + 1] = by_address[tostring(ffi.cast("void *", shapes[i].mask))]
    end
    state._masks[body._key] = own[1] and own
  end
  return state
end

---Makes the world as it was. Bodies that were removed since come back, with their objects.
---@param snapshot graze.Snapshot|string a snapshot, or its bytes
---@param masks? graze.Mask[] for bytes, the snapshot's masks
function World:restore(snapshot, masks)
  local bytes, state = snapshot, nil
  if type(snapshot) ~= "string" then
    bytes, masks, state = check.is(snapshot, Snapshot)._bytes, snapshot._masks, snapshot._state
  end
  lend(self, masks or {})
  local status = C.grz_world_restore(unwrap(self), bytes, #bytes)
  if status == GRZ.ERROR_UNLISTED_MASK then
    check.fail("the snapshot's bytes need its masks: pass them to restore, in the same order")
  elseif status == GRZ.ERROR_OTHER_MAP then
    check.fail("the snapshot was taken with another map: call world:set_map")
  end
  ok(status)
  for name, value in check.each(state and state_of(state) or adopt(self, masks or {})) do
    self[name] = value
  end
  if type(snapshot) ~= "string" then
    for _, body in check.each(self._bodies) do
      body.object = snapshot._objects[body]
    end
  end
end

---A hash of all that a snapshot holds, to tell whether two machines agree.
---@return string sixteen hexadecimal digits
function World:hash()
  list_masks(self)
  local hash = C.grz_world_hash(unwrap(self))
  return ("%08x%08x"):format(tonumber(hash / 2 ^ 32), tonumber(hash % 2 ^ 32))
end
