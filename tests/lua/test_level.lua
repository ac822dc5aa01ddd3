-- Compares an exported map with the C loader's reading of it.
-- Arguments: the export, the output of level_points, and perhaps the option `solid`.
local graze, t = require("graze"), require("testing")

local LETTERS = {solid = "#", one_way = "-", trigger = "*"}

t.test(arg[1], function()
  local level, seen, wrong = graze.level(dofile(arg[1]), {solid = arg[3]}), {}, {}
  for x, y, expected in t.read(arg[2]):gmatch("(%S+) (%S+) (%S)") do
    local point = graze.point(tonumber(x), tonumber(y))
    local cell = level.map:cells(point)[1]
    local letter = cell and LETTERS[cell.kind] or "."
    -- C cuts solid and one-way objects into its map.
    for _, object in ipairs(level.objects) do
      for _, shape in ipairs((object.kind == "solid" or object.kind == "one_way") and object.shapes or {}) do
        letter = letter ~= "#" and graze.overlap(point, shape) and LETTERS[object.kind] or letter
      end
    end
    wrong[#wrong + 1] = letter ~= expected and ("%s for %s at %s, %s"):format(letter, expected, x, y) or nil
    seen[expected] = true
  end
  t.same({#wrong, wrong[1], seen["#"], seen["."]}, {0, nil, true, true})
end)

t.finish()
