-- What the scenario and the query cases leave out.
local ffi, graze, t = require("ffi"), require("graze"), require("testing")
local box, circle, point, same, test = graze.box, graze.circle, graze.point, t.same, t.test

local function field(list, name)
  local values = {}
  for i, item in ipairs(list) do
    values[i] = item[name]
  end
  return values
end

local function room()
  return graze.tilemap({
    cells = {"....#", "..*.#", "#####"}, tile_width = 16, tiles = {["#"] = "solid", ["*"] = "trigger"},
  })
end

test("shapes", function()
  same({graze.rotated_box(10, 10, 8, 4, 90):bounds()}, {8, 6, 4, 8})
  same({graze.ellipse(0, 0, 8, 4):bounds()}, {-8, -4, 16, 8})
  same(tostring(circle(1, 2, 3):move_to(50 / 60, 7):shift(1, 1)), "circle(1.83203125, 8, radius 3)")
  same(tostring(graze.polygon({{x = 0, y = 0}, {4, 0}, {0, 4}})), tostring(graze.polygon({0, 0, 4, 0, 0, 4})))
  local pieces = graze.decompose({0, 0, 4, 0, 4, 12, 16, 12, 16, 16, 0, 16}, {trapezoids = true})
  same({tostring(pieces[1]), tostring(pieces[2]), #pieces}, {"box(0, 0, 4, 16)", "box(4, 12, 16, 16)", 2})
  same({graze.within(point(0, 0), circle(3, 4, 1), 4), graze.within(point(0, 0), circle(3, 4, 1), 3.9)}, {true, false})
  same({graze.bounce(3, 4, 0, -1)}, {3, -4})
  same({graze.angle(graze.direction(90))}, {90})
end)

test("lists of sweeps and rays come by time, and whole", function()
  local walls, order = {}, {}
  for i = 1, 100 do
    walls[i], order[101 - i] = box(1000 - 5 * i, -4, 1, 8), i
  end
  local grid = graze.grid(graze.batch({x = 0, y = 0, count = 100, shapes = walls, shape_index = order}))
  same(field(graze.sweep_all(circle(0, 0, 1), 2000, 0, walls), "index"), order)
  same(field(graze.ray_all(0, 0, 2000, 0, walls), "index"), order)
  same({#grid:ray_all(0, 0, 2000, 0), #grid:sweep_all(circle(0, 0, 1), 2000, 0)}, {100, 100})
  same({grid:ray(0, 0, 2000, 0).index, grid:sweep(circle(0, 0, 1), 2000, 0, {ignore = 1}).index}, {1, 2})
  same({graze.ray(0, 9, 2000, 0, walls), grid:ray(0, 9, 2000, 0), graze.sweep(point(0, 0), 9, 0, {})}, {})
end)

test("masks", function()
  local mask = graze.mask({"##.", "#.."})
  same({mask:count(), mask:get(1.5, 0), mask:get(-0.5, 0), mask:get(2 ^ 32, 0), mask:get(0 / 0, 0)},
    {3, true, false, false, false})
  local shape = mask:at(10, 0)
  mask:set(2, 1)
  same({graze.overlap(shape, point(12, 1)), mask:bounds()}, {true, 0, 0, 3, 2})
  local turned = mask:transform({angle = 90, scale = {2, 2}})
  same({turned:mask():count(), graze.overlap(turned:place({x = 9}), point(6, 5))}, {16, true})
  local ground = graze.mask(40, 40)
  ground:paint(box(0, 20, 40, 20))
  same({ground:at(0, 0):normal(20, 20)}, {0, -1})
end)

test("a pool's columns are lists from 1 to its count", function()
  local pool = graze.bullets(3, {radius = 2})
  same({pool:spawn(0, 0, 60, 0), pool:spawn(5, 6, 0, 0, 4, -7)}, {1, 2})
  pool.vy[1], pool.tag[1] = 30, 9
  pool:advance(0.5)
  same({#pool.x, pool.x[1], pool.y[1], pool.radius[2], pool.tag[1], pool.tag[2]}, {2, 30, 15, 4, 9, -7})
  same({pool.x[0], pool.x[3], pool.x[1.5], pool.x[0 / 0], pool.x[2 ^ 32 + 1]}, {})
  same({pool:sweep(point(20, 10))}, {{1}, {}, {0.607}, {}}, 0.001)
  same({pool:remove(1), pool.count, pool.x[1]}, {1, 1, 5})
  pool:clear()
  same({pool.count, #pool.tag}, {0, 0})
end)

test("batches over objects, lists and arrays agree with a loop", function()
  local roll, items, x, y, expected = t.roller(3), {}, {}, ffi.new("double[500]"), {}
  local target = graze.capsule(20, 20, 150, 90, 9)
  local of_items = graze.batch({items = items, x = "x", y = "y", radius = "r", layers = "alive"})
  local mixed = graze.batch({x = x, y = y, radius = 4, count = 0})
  for i = 1, 500 do
    items[i] = {x = roll(0, 200), y = roll(0, 100), r = 4, alive = true}
    x[i], y[i - 1], mixed.count = items[i].x, items[i].y, i
    expected[#expected + 1] = graze.overlap(circle(x[i], y[i - 1], 4), target) and i or nil
  end
  same({(of_items:test(target)), (mixed:test(target)), (graze.grid(mixed):hits(target))},
    {expected, expected, expected})
  items[table.remove(expected)].alive = false
  same(of_items:test(target), expected)
end)

test("shots against enemies and walls", function()
  local pool, map = graze.bullets(9, {radius = 1}), room()
  local grid = graze.grid(graze.batch({x = {200, 30}, y = {0, 2}, width = 4, height = 4}))
  pool:spawn(2, 24, 70, 0)
  pool:spawn(2, 4, 50, 0)
  pool:spawn(31, 4, 0, 0)
  same({grid:against(pool)}, {{2}, {3}})
  pool:advance()
  local hits = graze.sweep_shots(pool, grid, map)
  same({hits[1].cell, hits[1].item, hits[2].item, hits[2].position_x}, {map:at(70, 24), nil, 2, 29})
  same({map:hits(pool)}, {{1}, {}})
  same({graze.sector(0, 0, 60, 0, 30):hits(pool)}, {{2, 3}, {}})
end)

test("separation and moves write to the game's own tables", function()
  local a, b = {x = 20, y = 8, vx = 90, vy = 0, fixed = true}, {x = 26, y = 8, vx = 0, vy = 90}
  local function batch(size)
    size.items, size.x, size.y, size.velocity_x, size.velocity_y = {a, b}, "x", "y", "vx", "vy"
    return graze.batch(size)
  end
  same({graze.separate(batch({radius = 4, immovable = "fixed"})), a.x, b.x}, {1, 20, 28}, 0.01)
  local outcomes = room():move_batch(batch({width = 4, height = 4}))
  same({a.x, b.y, outcomes[1].on_right, outcomes[2].on_floor, outcomes[2].on_wall}, {60, 28, true, true, false})
  a.x, b.y = 0 / 0, 8
  outcomes = graze.move_and_slide_batch(batch({radius = 5}), room(), {up = {0, -1}})
  same({outcomes[1], outcomes[2].on_floor, b.y}, {false, true, 27})
  local pool = graze.bullets(1)
  pool:spawn(8, 8, 0, 90, 2)
  graze.move_and_slide_batch(pool, room())
  same(pool.y[1], 30)
end)

test("tile maps", function()
  local map, hero = room(), box(2, 20, 8, 8)
  same(map:at(40, 20), {column = 3, row = 2, value = 42, kind = "trigger"})
  local moved = map:move(hero, 90, 9, {touches = true, nudge = 1, nudge_sides = {"up"}})
  same({moved.on_wall, moved.touches[#moved.touches].cell.column, hero:position()}, {true, 5, 56, 24})
  same({map:probe(hero, "down").cell.row, map:probe(hero, "left")}, {3})
  same(map:probe(hero, "left", {solids = {{box = box(50, 0, 6, 40)}}}).solid, 1)
  map:set(5, 2, ".")
  same({map:get(5, 2), map:get(6, 2), map:get(1.5, 1), map:ray(8, 24, 99, 0).cell.column}, {0, nil, nil, 6})
  local sunk = circle(8, 30, 4)
  same({graze.push_out(sunk, map)}, {0, -2})
  same({graze.push_out(circle(8, 40, 1), map)}, {})
end)

test("no list of contacts or touches is cut short", function()
  local map = graze.tilemap({cells = {("*"):rep(300)}, tile_width = 4, tiles = {["*"] = "trigger"}})
  local a, b, world = box(0, 1, 2, 2), box(0, 1, 2, 2), graze.world()
  world:set_map(map)
  same({
    #map:move(a, 1198, 0, {touches = true}).touches,
    #graze.move_and_slide(b, 1198, 0, map, {contacts = true}).contacts,
    #world:move_and_slide(world:add(box(0, 1, 2, 2), 0, 0), 1198, 0, {contacts = true}).contacts,
    (a:position()), (b:position()),
  }, {300, 300, 300, 1198, 1198})
end)

test("an obstacle carries, unless it is teleported", function()
  local lift, rider = graze.obstacle({polyline = {-50, 0, 50, 0}, object = "lift"}), circle(0, -4, 4)
  lift:move_to(1, 0)
  same(graze.move_and_slide(rider, 0, 1, lift, {up = {0, -1}}).carried_x, 0)
  lift:move_to(4, 0)
  local slid = graze.move_and_slide(rider, 0, 1, lift, {up = {0, -1}})
  same({slid.floor.obstacle.object, slid.carried_x}, {"lift", 3})
  lift:teleport(9, 0)
  same(graze.move_and_slide(rider, 0, 1, lift, {up = {0, -1}}).carried_x, 0)
end)

test("a world's events and queries name the game's objects", function()
  local world = graze.world({omit_stay = true})
  local ship = world:add(circle(0, 0, 4), 8, 8, {object = "ship"})
  local rock = world:add(box(0, -4, 8, 8), 30, 8, {object = "rock", layers = bit.lshift(1, 31), solid = true})
  world:set_map(room(), 4)
  same({world:ray(8, 8, 99, 0, {ignore = ship}).body, world:ray(8, 8, 99, 0, {layers = 4}).cell.column}, {rock, 5})
  same(field(world:sweep_all(circle(0, 8, 1), 99, 0, {layers = 2 ^ 31 + 1}), "body"), {ship, rock})
  same({#world:ray_all(1, 8, 99, 0), world:sweep(point(1, 8), 99, 0).body}, {3, ship})
  same(world:nearest(point(20, 8), 9), {{body = ship, distance = 8}, {body = rock, distance = 10}})
  same({world:move_and_slide(ship, 50, 0, {contacts = true}).contacts[1].body, world:position(ship)}, {rock, 26, 8})
  local event = world:step()[1]
  same({event.kind, event.a.object, event.b.object, event.normal_x, #world:step()}, {"enter", "ship", "rock", -1, 0})
  world:remove(rock)
  local other = world:add(point(0, 0), 1, 1)
  event = world:step()[1]
  same({event.kind, event.b, world:has(rock), world:overlap(box(0, 0, 2, 2))}, {"exit", rock, false, {other}})
  world:set_shape(other, box(0, 0, 4, 2))
  world:rotate_to(other, 90)
  world:teleport(other, 9, 9)
  same({select(2, world:shape(other)), world:shape(other):bounds()}, {90, 7, 9, 2, 4})
  world:set_options(other, {disabled = true})
  same(world:overlap(point(8, 10)), {})
end)

test("parts have layers by name, and crowds separate", function()
  local world = graze.world()
  local boss, shot = world:add(point(0, 0), 0, 0), world:add(circle(0, 0, 3), 0, 0, {layers = 2})
  local part = {name = "armour", shape = box(0, 0, 4, 4)}
  world:set_parts(boss, {part, {name = "eye", shape = part.shape}}, {layers = {armour = {layer_mask = 1}}})
  same(world:step()[1].a_parts, {2})
  world:remove(boss)
  world:add(circle(0, 0, 3), 4, 0)
  same({world:separate({slide = {max_push = 1}}), (world:position(shot))}, {2, -1}, 0.01)
end)

test("rollback brings back bodies, objects and masks", function()
  local world, peer = graze.world(), graze.world()
  local boss = world:add(point(0, 0), 50, 0)
  world:set_parts(boss, {{name = "hull", shape = graze.mask({"#.#"}):at(0, 0)}})
  local rock = world:add(graze.mask({".#"}):at(0, 0), 0, 0, {object = {name = "rock"}})
  local snapshot, hash = world:snapshot(), world:hash()
  world:set_options(rock, {object = "dust"})
  world:remove(rock)
  world:set_shape(boss, point(0, 0))
  boss.object = "wreck"
  local later = world:add(point(0, 0), 1, 0)
  assert(world:hash() ~= hash)
  collectgarbage()
  world:restore(snapshot)
  same({world:hash(), world:has(later), world:overlap(point(1, 0))[1].object}, {hash, false, {name = "rock"}})
  same(boss.object, nil)
  t.fails("need its masks", peer.restore, peer, snapshot.bytes)
  peer:restore(snapshot.bytes, snapshot.masks)
  same({peer:hash(), #peer:overlap(point(52, 0)), peer:shape(peer:bodies()[2]):mask():count()}, {hash, 1, 1})
end)

test("a world from bytes keeps its source's hash as masks fall out of use", function()
  local world, peer = graze.world(), graze.world()
  for _, row in ipairs({"#", "##"}) do
    local parts = {{name = "", shape = graze.mask({row}):at(0, 0)}, {name = "", shape = graze.mask({"#"}):at(9, 0)}}
    world:set_parts(world:add(point(0, 0), 0, 0), parts)
  end
  world:add(graze.mask({"###"}):at(0, 0), 0, 0)
  local snapshot = world:snapshot()
  peer:restore(snapshot.bytes, snapshot.masks)
  for _ = 1, 3 do
    same(peer:hash(), world:hash())
    world:remove(world:bodies()[1])
    peer:remove(peer:bodies()[1])
  end
end)

test("outcomes read alike for both batch moves", function()
  local map = graze.tilemap({cells = {{0}}, tile_width = 48})
  local function boxes()
    return graze.batch({
      x = {20, 20, 20, 20}, y = {20, 20, 20, 20}, width = 4, height = 4,
      velocity_x = {-50, 50, 0, 0}, velocity_y = {0, 0, 50, -50},
    })
  end
  for _, outcomes in ipairs({map:move_batch(boxes()), graze.move_and_slide_batch(boxes(), map, {up = {0, -1}})}) do
    same(field(outcomes, "on_wall"), {true, true, false, false})
    same(field(outcomes, "on_floor"), {false, false, true, false})
    same(field(outcomes, "on_ceiling"), {false, false, false, true})
  end
end)

test("an item's graze counts on request", function()
  local batch, ship = graze.batch({x = {10}, y = 0, radius = 1, graze = {9}}), circle(0, 0, 1)
  same({batch:test(ship, {item_graze = true})}, {{}, {1}})
  same({batch:test(ship)}, {{}, {}})
end)

test("a slide names its wall, and is nudged", function()
  local block, world = box(10, 0, 8, 8), graze.world()
  local post = world:add(block, 0, 0, {solid = true})
  for nudge, y in t.each({[0] = 7, [2] = 8}) do
    local shape, body, ys = box(0, 7, 4, 4), world:add(box(0, 0, 4, 4), 0, 7), {7}
    local alone = graze.move_and_slide(shape, 12, 0, block, {nudge = nudge}).wall
    local among = world:move_and_slide(body, 12, 0, {nudge = nudge}).wall
    local boxes = graze.batch({x = {0}, y = ys, width = 4, height = 4, velocity_x = 12, velocity_y = 0})
    graze.move_and_slide_batch(boxes, block, {nudge = nudge})
    same({select(2, shape:position()), select(2, world:position(body)), ys[1]}, {y, y, y})
    same({alone and alone.obstacle, among and among.body}, nudge == 0 and {block, post} or {})
  end
end)

test("blocking queries pass sensors, and list the map", function()
  local map, world, dot = graze.tilemap({cells = {{0, 0, 0, 1}}, tile_width = 16}), graze.world(), circle(2, 4, 1)
  local coin, crate = world:add(box(8, 0, 8, 8), 0, 0), world:add(box(24, 0, 8, 8), 0, 0, {solid = true})
  world:set_map(map)
  for blocking, found in t.each({[false] = {coin, crate}, [true] = {crate, map}}) do
    local query = {blocking = blocking}
    same(world:overlap(box(1, 1, 50, 4), query), found)
    local hits = {world:ray(2, 4, 40, 0, query), world:sweep(dot, 40, 0, query), world:nearest(dot, 1, 99, query)[1]}
    same(field(hits, "body"), {found[1], found[1], found[1]})
  end
end)

test("a crowd is of one kind, but for immovable bodies", function()
  local world = graze.world()
  local ball = world:add(circle(0, 0, 4), 5, 0)
  world:add(graze.capsule(0, -9, 0, 9, 4), 0, 0, {layers = 2})
  same({world:separate({immovable_layers = 2}), world:position(ball) >= 8}, {1, true})
  t.fails("crowd", world.separate, world)
end)

test("drawing", function()
  local function lines(thing)
    local list = {}
    graze.draw(thing, function(...) list[#list + 1] = {...} end)
    return list
  end
  local square, world = box(1, 2, 3, 4), graze.world()
  local batch, outline = graze.batch({x = {1}, y = {2}, width = 3, height = 4}), lines(square)
  world:add(square, 0, 0)
  same({#outline, outline[1], lines(batch), lines(world)}, {4, {1, 2, 4, 2}, outline, outline})
  for _, thing in ipairs({room(), graze.grid(batch), graze.laser({{0, 0, 1}}), graze.sector(0, 0, 9, 0, 9)}) do
    assert(#lines(thing) >= 3)
  end
end)

t.finish()
