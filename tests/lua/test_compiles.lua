-- The hot calls use nothing that LuaJIT's compiler lacks.
local graze, bump, t = require("graze"), require("graze.bump"), require("testing")
local util, vmdef = require("jit.util"), require("jit.vmdef")

local map = graze.tilemap({cells = {"......", "......", "######"}, tile_width = 16})
local pool, world, boxes = graze.bullets(99, {radius = 2}), graze.world(), bump.newWorld()
local enemies = graze.batch({items = {{x = 5, y = 5}, {x = 9, y = 9}}, x = "x", y = "y", radius = 9})
local grid, ball, crate = graze.grid(enemies), graze.circle(20, 20, 4), graze.box(20, 20, 8, 8)
local body, mask, walker = world:add(ball, 0, 0), graze.mask(9, 9), {up = {0, -1}}
world:add(ball, 3, 0)
boxes:add("hero", 0, 0, 8, 8)
boxes:add("floor", -50, 8, 100, 8)

local HOT = {
  shapes = function(i) return graze.overlap(graze.circle(i % 9, 0, 2), mask:at(0, 0):place({x = 1})) end,
  measure = function() return graze.measure(ball, crate).distance end,
  sweep = function(i) return graze.sweep(ball, i % 9, 0, crate), graze.ray(0, 0, 30, 30, crate) end,
  pool = function(i)
    pool:spawn(i % 9, 5, 9, 0)
    pool:advance()
    pool.vy[1] = pool.x[1] / 99
    pool:cull(0, 0, 200, 200)
    return pool:remove((pool:test(ball, {graze = 9})))
  end,
  batch = function() return enemies:test(ball), map:hits(pool) end,
  grid = function() return grid:build():against(enemies), grid:nearest(ball), grid:ray(0, 0, 9, 9) end,
  move = function(i) return map:move(crate, i % 3 - 1, 1).on_floor end,
  slide = function(i) return graze.move_and_slide(ball, i % 3 - 1, 1, map, walker).on_floor end,
  world = function(i)
    world:move_and_slide(body, i % 3 - 1, 0)
    return world:step(), world:overlap(ball), world:position(body)
  end,
  bump = function(i) return boxes:move("hero", i % 9, 1), boxes:queryRect(0, 0, 9, 9) end,
}

for name, call in t.each(HOT) do
  t.test(name, function()
    local traces, missing = 0, {}
    local function watch(event, trace, where, pc, code)
      if event == "stop" then
        traces = traces + 1
        missing[#missing + 1] = util.traceinfo(trace).linktype == "stitch" and "a stitch" or nil
      elseif event == "abort" and vmdef.traceerr[code]:find("^NYI: [ubFC]") then
        missing[#missing + 1] = vmdef.traceerr[code] .. " at " .. tostring(util.funcinfo(where, pc).loc)
      end
    end
    -- Buffers grow on the first calls, which need not be fast.
    for i = 1, 50 do
      call(i)
    end
    jit.flush()
    jit.attach(watch, "trace")
    for i = 1, 2000 do
      call(i)
    end
    jit.attach(watch)
    t.same({traces > 0, missing[1]}, {true})
  end)
end

t.finish()
