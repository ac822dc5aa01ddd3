-- The interface of bump.lua, on a Graze world. README.md lists the differences.
local folder = (...):match("^.*[./]")
local check, library = require(folder .. "check"), require(folder .. "library")
local C, ok, new = library.C, library.ok, library.new
local UNIT = 1 / require(folder .. "raw").constants.ONE

---@alias graze.bump.Point {x: number, y: number}
---@alias graze.bump.Rect {x: number, y: number, w: number, h: number, _body?: any}
---@alias graze.bump.Filter fun(item: any, other: any): string|false|nil
---@alias graze.bump.Response fun(world: graze.bump.World, col: graze.bump.Collision, ...: any): ...

---@class graze.bump.Collision
---@field item any
---@field other any
---@field type string
---@field overlaps boolean
---@field ti number
---@field move graze.bump.Point
---@field normal graze.bump.Point
---@field touch graze.bump.Point
---@field itemRect graze.bump.Rect
---@field otherRect graze.bump.Rect
---@field slide? graze.bump.Point
---@field bounce? graze.bump.Point

---@class graze.bump.World
---@field cellSize number
---@field rects table<any, graze.bump.Rect>
---@field responses table<string, graze.bump.Response>
---@field rows table always empty, for the debug overlays that draw its cells
---@field package _boxes any the grz_world
---@field package _items table<integer, any> by the index of each one's body
local World = check.class("bump world")

local box, other_box, out = new("grz_shape"), new("grz_shape"), new("grz_body[1]")
local collision, crossing = new("grzl_collision"), new("grzl_crossing")
local hits, handles = library.buffer("grz_world_hit"), library.buffer("grz_body")
---@type graze.Buffer?
local spare

---@param world graze.bump.World
---@return any
local function boxes_of(world)
  return library.alive(world._boxes or check.expected("a bump world", world))
end

---@param shape any
---@param x number
---@param y number
---@param w number
---@param h number
---@return any shape
local function set_box(shape, x, y, w, h)
  if type(x) ~= "number" or type(y) ~= "number" or type(w) ~= "number" or type(h) ~= "number"
    or w <= 0 or h <= 0 then
    check.fail("a rectangle is x, y and a width and height above 0, not %s, %s, %s, %s",
      check.describe(x), check.describe(y), check.describe(w), check.describe(h))
  end
  ok(C.grz_box(shape, x, y, w, h))
  return shape
end

---@param c any a grzl_collision
---@param x number
---@param y number
---@param w number
---@param h number
---@param goal_x number
---@param goal_y number
---@param rect graze.bump.Rect of the other
---@param item any
---@param other any
---@param response any
---@return graze.bump.Collision
local function read_collision(c, x, y, w, h, goal_x, goal_y, rect, item, other, response)
  return {
    item = item, other = other, type = response, overlaps = c.overlaps, ti = c.time,
    move = {x = goal_x - x, y = goal_y - y},
    normal = {x = c.normal.x, y = c.normal.y},
    touch = {x = c.touch.x, y = c.touch.y},
    itemRect = {x = x, y = y, w = w, h = h},
    otherRect = {x = rect.x, y = rect.y, w = rect.w, h = rect.h},
  }
end

-- Rectangles by themselves. Each is given as x, y, w, h.

local rect = {}

---@type fun(...: number): graze.bump.Collision?
function rect.detectCollision(x, y, w, h, other_x, other_y, other_w, other_h, goal_x, goal_y)
  goal_x, goal_y = goal_x or x, goal_y or y
  set_box(other_box, other_x, other_y, other_w, other_h)
  if ok(C.grzl_detect(set_box(box, x, y, w, h), goal_x, goal_y, other_box, collision)) == 0 then
    return nil
  end
  local other = {x = other_x, y = other_y, w = other_w, h = other_h}
  return read_collision(collision, x, y, w, h, goal_x, goal_y, other)
end

---@type fun(...: number): boolean
function rect.isIntersecting(x, y, w, h, ...)
  return C.grz_overlap(set_box(box, x, y, w, h), set_box(other_box, ...))
end

---In Graze the left and top edges are inside, so the point before this one must be inside too.
---@type fun(...: number): boolean
function rect.containsPoint(x, y, w, h, point_x, point_y)
  ok(C.grz_point(other_box, point_x, point_y))
  return C.grz_overlap(set_box(box, x, y, w, h), other_box)
    and C.grz_shift(other_box, -UNIT, -UNIT) == 0 and C.grz_overlap(box, other_box)
end

---@type fun(...: number): number?, ...
function rect.getSegmentIntersectionIndices(x, y, w, h, x1, y1, x2, y2, from, to)
  local c = crossing
  if ok(C.grzl_cross(set_box(box, x, y, w, h), x1, y1, x2, y2, from or 0, to or 1, c)) == 0 then
    return nil
  end
  return c.enter, c.leave, c.enter_normal.x, c.enter_normal.y, c.leave_normal.x, c.leave_normal.y
end

---@type fun(...: number): number, number
function rect.getNearestCorner(x, y, w, h, point_x, point_y)
  return point_x < x + w / 2 and x or x + w, point_y < y + h / 2 and y or y + h
end

---The Minkowski difference.
---@type fun(...: number): number, number, number, number
function rect.getDiff(x, y, w, h, other_x, other_y, other_w, other_h)
  return other_x - x - w, other_y - y - h, other_w + w, other_h + h
end

---Between the centres.
---@type fun(...: number): number
function rect.getSquareDistance(x, y, w, h, other_x, other_y, other_w, other_h)
  return (x + w / 2 - (other_x + other_w / 2)) ^ 2 + (y + h / 2 - (other_y + other_h / 2)) ^ 2
end

-- Responses. Each gives the new goal, and the collisions on the way there.

---@type table<string, graze.bump.Response>
local responses = {}

function responses.touch(_, col)
  return col.touch.x, col.touch.y, {}, 0
end

function responses.cross(world, col, x, y, w, h, goal_x, goal_y, filter)
  return goal_x, goal_y, world:project(col.item, x, y, w, h, goal_x, goal_y, filter)
end

---Makes a response that goes on from the touch, with some of the blocked move turned back.
---@param name string the field of the collision that gets the new goal
---@param rebound number
---@return graze.bump.Response
local function deflection(name, rebound)
  return function(world, col, x, y, w, h, goal_x, goal_y, filter)
    local at, goal = col.touch, {x = goal_x or x, y = goal_y or y}
    if col.move.x == 0 and col.move.y == 0 then
      goal = rebound > 0 and {x = at.x, y = at.y} or goal
    elseif col.normal.x == 0 then
      goal.y = at.y + rebound * (at.y - goal.y)
    else
      goal.x = at.x + rebound * (at.x - goal.x)
    end
    col[name] = goal
    return goal.x, goal.y, world:project(col.item, at.x, at.y, w, h, goal.x, goal.y, filter)
  end
end
responses.slide, responses.bounce = deflection("slide", 0), deflection("bounce", 1)

-- Items

---@param world graze.bump.World
---@param item any
---@return graze.bump.Rect
local function rect_of(world, item)
  return world.rects[item] or check.fail("%s is not in the world: add it first", tostring(item))
end

---@param item any
---@param x number
---@param y number
---@param w number
---@param h number
---@return any item
function World:add(item, x, y, w, h)
  if item == nil or item ~= item or self.rects[item] then
    check.fail("%s cannot be added: it is no item, or is in the world already", tostring(item))
  end
  set_box(box, x, y, w, h)
  ok(C.grz_world_add(boxes_of(self), set_box(box, 0, 0, w, h), x, y, nil, out))
  self.rects[item] = {x = x, y = y, w = w, h = h, _body = out[0]}
  self._items[C.grz_body_index(out[0])] = item
  return item
end

---@param item any
function World:remove(item)
  local body = rect_of(self, item)._body
  ok(C.grz_world_remove(boxes_of(self), body))
  self.rects[item], self._items[C.grz_body_index(body)] = nil, nil
end

---@param item any
---@param x number
---@param y number
---@param w? number
---@param h? number
function World:update(item, x, y, w, h)
  local now = rect_of(self, item)
  w, h = w or now.w, h or now.h
  set_box(box, x, y, w, h)
  if w ~= now.w or h ~= now.h then
    ok(C.grz_world_set_shape(boxes_of(self), now._body, set_box(box, 0, 0, w, h)))
    now.w, now.h = w, h
  end
  ok(C.grz_world_teleport(boxes_of(self), now._body, x, y))
  now.x, now.y = x, y
end

---@param item any
---@return number x, number y, number w, number h
function World:getRect(item)
  local now = rect_of(self, item)
  return now.x, now.y, now.w, now.h
end

---@param item any
---@return boolean
function World:hasItem(item)
  return self.rects[item] ~= nil
end

---@param world graze.bump.World
---@param count integer of the bodies in `handles`
---@return any[]
local function items_of(world, count)
  local items, data = {}, handles.data
  for i = 1, count do
    items[i] = world._items[C.grz_body_index(data[i - 1])]
  end
  return items
end

---@return any[] items, integer count
function World:getItems()
  local count = C.grz_world_bodies(boxes_of(self), handles.data, handles.capacity)
  if handles:grew(count) then
    return self:getItems()
  end
  return items_of(self, count), count
end

---@return integer
function World:countItems()
  return (ok(C.grz_world_bodies(boxes_of(self), nil, 0)))
end

-- Moves

---@param name string
---@param response graze.bump.Response
function World:addResponse(name, response)
  self.responses[name] = response
end

---What a rectangle would hit on a straight path, in order.
---@param item any
---@param x number
---@param y number
---@param w number
---@param h number
---@param goal_x? number
---@param goal_y? number
---@param filter? graze.bump.Filter
---@return graze.bump.Collision[] collisions, integer count
function World:project(item, x, y, w, h, goal_x, goal_y, filter)
  goal_x, goal_y = goal_x or x, goal_y or y
  local own, found = self.rects[item], spare or library.buffer("grzl_collision")
  local count = C.grzl_project(boxes_of(self), own and own._body or 0, set_box(box, x, y, w, h),
    goal_x, goal_y, hits:reserve(found.capacity), found.data, found.capacity)
  spare = found
  if found:grew(count) then
    return self:project(item, x, y, w, h, goal_x, goal_y, filter)
  end
  -- The buffer is taken while filters run, since one may query the world or change it.
  spare = nil
  local cols, length = {}, 0
  for i = 0, count - 1 do
    local c = found.data[i]
    local other = self._items[c.index]
    local other_rect = self.rects[other]
    local response = other_rect and other_rect._body == c.body
      and (not filter and "slide" or filter and filter(item, other))
    if response then
      length = length + 1
      cols[length] = read_collision(c, x, y, w, h, goal_x, goal_y, other_rect, item, other, response)
    end
  end
  spare = found
  return cols, length
end

-- A filter that passes over what a move has hit already. A closure would stop the compiler.
local Unvisited = {
  __call = function(self, item, other)
    if self.visited[other] then
      return false
    end
    return not self.filter and "slide" or self.filter and self.filter(item, other)
  end,
}

---Responds to one collision after another, until none is left on the way to the goal.
---@param world graze.bump.World
---@param cols graze.bump.Collision[] that have been responded to
---@param start graze.bump.Rect
---@param filter any
---@param goal_x number
---@param goal_y number
---@param ahead graze.bump.Collision[]
---@param count integer
---@return number x, number y, graze.bump.Collision[] collisions, integer count
local function resolve(world, cols, start, filter, goal_x, goal_y, ahead, count)
  if count == 0 then
    return goal_x, goal_y, cols, #cols
  end
  local col = ahead[1]
  local respond = world.responses[col.type]
    or check.fail("the filter gave %s, and the responses are %s", check.describe(col.type),
      check.keys(world.responses))
  cols[#cols + 1], filter.visited[col.other] = col, true
  return resolve(world, cols, start, filter,
    respond(world, col, start.x, start.y, start.w, start.h, goal_x, goal_y, filter))
end

---Where a move would end, and what it would hit.
---@param item any
---@param goal_x number
---@param goal_y number
---@param filter? graze.bump.Filter
---@return number x, number y, graze.bump.Collision[] collisions, integer count
function World:check(item, goal_x, goal_y, filter)
  local x, y, w, h = self:getRect(item)
  local ahead, count = self:project(item, x, y, w, h, goal_x, goal_y, filter)
  if count == 0 then
    return goal_x, goal_y, ahead, 0
  end
  local unvisited = setmetatable({filter = filter, visited = {}}, Unvisited)
  return resolve(self, {}, {x = x, y = y, w = w, h = h}, unvisited, goal_x, goal_y, ahead, count)
end

---@param item any
---@param goal_x number
---@param goal_y number
---@param filter? graze.bump.Filter
---@return number x, number y, graze.bump.Collision[] collisions, integer count
function World:move(item, goal_x, goal_y, filter)
  local x, y, cols, count = self:check(item, goal_x, goal_y, filter)
  self:update(item, x, y)
  return x, y, cols, count
end

-- Queries

---@param world graze.bump.World
---@param shape any
---@return any[] items, integer count
local function overlapping(world, shape)
  local count = C.grz_world_overlap(boxes_of(world), shape, nil, handles.data, handles.capacity)
  if handles:grew(count) then
    return overlapping(world, shape)
  end
  return items_of(world, count), count
end

---@param x number
---@param y number
---@param w number
---@param h number
---@param filter? fun(item: any): any
---@return any[] items, integer count
function World:queryRect(x, y, w, h, filter)
  local items, count = overlapping(self, set_box(box, x, y, w, h))
  if not filter then
    return items, count
  end
  local kept, length = {}, 0
  for i = 1, count do
    if filter(items[i]) then
      kept[length + 1], length = items[i], length + 1
    end
  end
  return kept, length
end

---@param x number
---@param y number
---@param filter? fun(item: any): any
---@return any[] items, integer count
function World:queryPoint(x, y, filter)
  ok(C.grz_point(box, x, y))
  local kept, length, items, count = {}, 0, overlapping(self, box)
  for i = 1, count do
    local r = self.rects[items[i]]
    if r and rect.containsPoint(r.x, r.y, r.w, r.h, x, y) and (not filter or filter(items[i])) then
      kept[length + 1], length = items[i], length + 1
    end
  end
  return kept, length
end

---@param world graze.bump.World
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return any[] items, integer count
local function on_segment(world, x1, y1, x2, y2)
  ok(C.grz_point(box, x1, y1))
  ok(C.grz_point(other_box, x2, y2))
  local from, to = box.points[0], other_box.points[0]
  local count = C.grz_world_ray(boxes_of(world), x1, y1, (to.x - from.x) * UNIT, (to.y - from.y) * UNIT,
    nil, hits.data, hits.capacity)
  if hits:grew(count) then
    return on_segment(world, x1, y1, x2, y2)
  end
  local items = {}
  for i = 1, count do
    items[i] = world._items[hits.data[i - 1].impact.index]
  end
  return items, count
end

---@class graze.bump.Crossing
---@field item any
---@field ti1 number
---@field ti2 number
---@field x1 number
---@field y1 number
---@field x2 number
---@field y2 number

---The items whose edges a segment crosses between its ends, and where it enters and leaves them.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? fun(item: any): any
---@return graze.bump.Crossing[] crossings, integer count
function World:querySegmentWithCoords(x1, y1, x2, y2, filter)
  local list, dx, dy, items, count = {}, x2 - x1, y2 - y1, on_segment(self, x1, y1, x2, y2)
  for i = 1, count do
    local item, r = items[i], self.rects[items[i]]
    local c = crossing
    if r and ok(C.grzl_cross(set_box(box, r.x, r.y, r.w, r.h), x1, y1, x2, y2, 0, 1, c)) == 1 then
      local enter, leave = c.enter, c.leave
      if (enter % 1 > 0 or leave % 1 > 0) and (not filter or filter(item)) then
        list[#list + 1] = {
          item = item, ti1 = enter, ti2 = leave,
          x1 = x1 + dx * enter, y1 = y1 + dy * enter, x2 = x1 + dx * leave, y2 = y1 + dy * leave,
        }
      end
    end
  end
  return list, #list
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? fun(item: any): any
---@return any[] items, integer count
function World:querySegment(x1, y1, x2, y2, filter)
  local list, count = self:querySegmentWithCoords(x1, y1, x2, y2, filter)
  for i = 1, count do
    list[i] = list[i].item
  end
  return list, count
end

-- Cells. Graze's index needs no size, so these are only for the game's own use.

---@param x number
---@param y number
---@return integer column, integer row
function World:toCell(x, y)
  return 1 + math.floor(x / self.cellSize), 1 + math.floor(y / self.cellSize)
end

---@param column integer
---@param row integer
---@return number x, number y
function World:toWorld(column, row)
  return self.cellSize * (column - 1), self.cellSize * (row - 1)
end

---How many cells the items cover. It counts them afresh.
---@return integer
function World:countCells()
  local seen, count = {}, 0
  for _, r in check.each(self.rects) do
    local left, top = self:toCell(r.x, r.y)
    for row = top, math.ceil((r.y + r.h) / self.cellSize) do
      for column = left, math.ceil((r.x + r.w) / self.cellSize) do
        local key = row * 2 ^ 26 + column
        count = count + (seen[key] and 0 or 1)
        seen[key] = true
      end
    end
  end
  return count
end

---@param cell_size? number
---@return graze.bump.World
local function new_world(cell_size)
  if cell_size ~= nil and not (type(cell_size) == "number" and cell_size > 0) then
    check.expected("a cell size above 0", cell_size)
  end
  local world = {
    cellSize = cell_size or 64, rects = {}, responses = {}, rows = {},
    _boxes = library.create_world(nil), _items = {},
  }
  for name, response in check.each(responses) do
    world.responses[name] = response
  end
  return setmetatable(world, World)
end

return {newWorld = new_world, rect = rect, responses = responses}
