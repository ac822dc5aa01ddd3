function love.conf(t)
  t.identity = "graze-gems"
  t.window.title, t.window.width, t.window.height = "Gems in the rain", 960, 528
  t.modules.audio, t.modules.sound, t.modules.physics = false, false, false
end
