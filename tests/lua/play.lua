-- Stands in for the example's main.lua, plays it for 20 seconds, and prints its last status line.
-- The argument is a file for a screenshot.
local held = {}
function love.keyboard.isDown(key)
  return held[key] or false
end

require("game")

function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end

function love.run()
  love.load()
  for tick = 1, 1200 do
    held.right, held.space = tick < 1000, tick % 45 == 0
    love.update(1 / 60)
  end
  local canvas, draw_text = love.graphics.newCanvas(), love.graphics.print
  canvas:renderTo(love.draw)
  local file = assert(io.open(arg[#arg], "wb"))
  file:write(canvas:newImageData():encode("png"):getString())
  file:close()

  function love.graphics.print(text, ...)
    print(text)
    draw_text(text, ...)
  end
  love.keypressed("tab")
  love.draw()
  return function() return 0 end
end
