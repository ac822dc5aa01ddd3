local bump, t = require("graze.bump"), require("testing")
local same, test = t.same, t.test

local function corridor()
  local world = bump.newWorld(32)
  world:add("hero", 0, 0, 10, 10)
  world:add("coin", 20, 0, 4, 30)
  world:add("wall", 50, -100, 10, 200)
  return world
end

test("a collision has all its fields", function()
  same({corridor():move("hero", 80, 16, function(_, other) return other == "wall" and "slide" end)}, {40, 16, {{
    item = "hero", other = "wall", type = "slide", overlaps = false, ti = 0.5, move = {x = 80, y = 16},
    normal = {x = -1, y = 0}, touch = {x = 40, y = 8}, slide = {x = 40, y = 16},
    itemRect = {x = 0, y = 0, w = 10, h = 10}, otherRect = {x = 50, y = -100, w = 10, h = 200},
  }}, 1})
end)

test("the four responses, and a game's own", function()
  local world = corridor()
  world:addResponse("wrap", function(_, col) return -col.touch.x, 0, {}, 0 end)
  local goals = {touch = {40, 8}, cross = {80, 16}, slide = {40, 16}, bounce = {0, 16}, wrap = {-40, 0}}
  for response, goal in t.each(goals) do
    local x, y, cols, count = world:check("hero", 80, 16, function(_, other)
      return other == "coin" and "cross" or response
    end)
    same({x, y, count, cols[1].other, cols[2].type}, {goal[1], goal[2], 2, "coin", response})
  end
  same({world:getRect("hero")}, {0, 0, 10, 10})
  t.fails("the responses are bounce, cross", world.move, world, "hero", 80, 0, function() return true end)
end)

test("a free move ends on its goal, unrounded", function()
  same({corridor():move("hero", 50 / 60, 0.1)}, {50 / 60, 0.1, {}, 0})
end)

test("an overlap backs out along the move, or else by the shortest way", function()
  local still = bump.rect.detectCollision(1, 7, 4, 4, 0, 0, 20, 10)
  same({still.overlaps, still.ti, still.touch, still.normal}, {true, -12, {x = 1, y = 10}, {x = 0, y = 1}})
  same(bump.rect.detectCollision(1, 7, 4, 4, 0, 0, 20, 10, 0.75, 7).touch, {x = 20, y = 7})
end)

test("queries leave out edges", function()
  local world = corridor()
  same({world:queryRect(10, 0, 45, 5, function(item) return item ~= "wall" end)}, {{"coin"}, 1})
  same({(world:queryPoint(20, 5)), (world:queryPoint(21, 5))}, {{}, {"coin"}})
  same({(world:querySegment(70, 5, 5, 5)), (world:querySegment(-5, 0, 50, 0))}, {{"wall", "coin", "hero"}, {}})
  same(world:querySegmentWithCoords(14, 4, 34, 14),
    {{item = "coin", ti1 = 0.3, ti2 = 0.5, x1 = 20, y1 = 7, x2 = 24, y2 = 9}})
  same({bump.rect.getSegmentIntersectionIndices(4, -1, 2, 2, 0, 0, 1, 0, -math.huge, math.huge)}, {4, 6, -1, 0, 1, 0})
end)

test("items and cells", function()
  local world = corridor()
  t.fails("already", world.add, world, "hero", 0, 0, 1, 1)
  t.fails("above 0", world.add, world, "flat", 0, 0, 1, 0)
  world:remove("wall")
  world:update("coin", 30, 0, 4, 4)
  same({world:hasItem("wall"), world:countItems(), world:countCells(), world:getItems()},
    {false, 2, 2, {"hero", "coin"}, 2})
  same({world:toWorld(world:toCell(-1, 40))}, {-32, 32})
end)

test("a filter may query the world, and remove from it", function()
  local world = corridor()
  local x, _, _, count = world:move("hero", 80, 0, function(_, other)
    world:project(nil, 90, 0, 5, 5, -90, 0)
    if other == "coin" then
      world:remove("coin")
      return nil
    end
    return "slide"
  end)
  same({x, count}, {40, 1})
end)

test("an item that a filter adds does not take the place of one that it removed", function()
  local world = corridor()
  local cols = world:project("hero", 0, 0, 10, 10, 80, 0, function()
    if world:hasItem("wall") then
      world:remove("wall")
      world:add("cloud", 900, 900, 1, 1)
    end
    return "cross"
  end)
  same({#cols, cols[1].other}, {1, "coin"})
end)

test("a walker neither snags on seams nor sinks, at any frame rate", function()
  local world, roll, x, y = bump.newWorld(), t.roller(5), 0, 0
  for i = 0, 999 do
    world:add(i, i * 16, 100 / 3, 16, 16)
  end
  world:add("hero", x, y, 10.3, 14.7)
  for tick = 1, 3000 do
    local goal = x + 200 * roll(1, 30) / 1000
    local cols
    x, y, cols = world:move("hero", goal, y + roll(1, 3))
    assert(x == goal and not (cols[1] and cols[1].overlaps) and (tick < 30 or cols[1].normal.y == -1))
  end
  same(y, 100 / 3 - 14.7, 1 / 256)
end)

test("moves agree with small steps along the path", function()
  local roll = t.roller(9)
  local function whole(low, high)
    return math.floor(roll(low, high))
  end
  for _ = 1, 2000 do
    local x, y, dx, dy = whole(-30, 30), whole(-30, 30), whole(-40, 40), whole(-40, 40)
    local first
    for step = 4096, 0, -1 do
      local at_x, at_y = x + dx * step / 4096, y + dy * step / 4096
      first = at_x + 7 > 0 and at_x < 12 and at_y + 5 > 0 and at_y < 9 and step / 4096 or first
    end
    local col = bump.rect.detectCollision(x, y, 7, 5, 0, 0, 12, 9, x + dx, y + dy)
    same(col and math.max(col.ti, 0), first, 1.01 / 4096)
  end
end)

t.finish()
