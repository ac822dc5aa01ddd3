-- Finalizers run late and in any order: when the modules are dropped, and when Lua closes.
local t = require("testing")

-- Lua finalizes the newest first, so this one outlasts the library's.
local last = newproxy(true)
package.loaded.last = last

local function use_and_drop()
  require("graze").world():step()
  for name in t.each(package.loaded) do
    if name:find("^graze") then
      package.loaded[name] = nil
    end
  end
end
use_and_drop()
collectgarbage()
collectgarbage()

local graze = require("graze")
local world, boxes, dot = graze.world(), require("graze.bump").newWorld(), graze.point(0, 0)
assert(#world:step() + boxes:countItems() == 0 and graze.overlap(dot, graze.circle(0, 0, 1)))

getmetatable(last).__gc = function()
  os.exit((pcall(function()
    t.fails("Lua is closing", world.step, world)
    t.fails("Lua is closing", boxes.countItems, boxes)
    assert(graze.overlap(dot, graze.circle(0, 0, 1)))
  end)))
end
os.exit(false, true)
