-- Stands in for a game's main.lua, and runs a test file in LÖVE with the arguments that follow it.
function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end

table.remove(arg, 1)
dofile(table.remove(arg, 1))
