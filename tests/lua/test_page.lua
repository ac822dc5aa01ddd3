-- Runs each block of Lua on the package's README, which is the argument, and checks what it prints.
-- Outside LÖVE, those that use it are passed over.
local t = require("testing")

local count = 0
for code, rest in t.read(arg[1]):gmatch("```lua\n(.-)```\n(\n?[^\n]*)") do
  count = count + 1
  t.test(code, function()
    local printed, love = {}, rawget(_G, "love")
    local environment = setmetatable({}, {__index = _G})
    function environment.print(...)
      printed[#printed + 1] = ("%s "):rep(select("#", ...)):format(...):sub(1, -2)
    end
    if love or not code:find("love%.") then
      assert(load(code, "the page", "t", environment))()
      t.same(table.concat(printed, "\n"), rest:match("It prints `(.-)`") or "")
    end
  end)
end
assert(count >= 6)

t.finish()
