-- Gems in the rain: take the gems, and keep the hero's red core away from the bullets.
-- Arrows move, Space jumps, Down drops through a platform, and Tab shows what collides.
local graze = require("graze")

local TICK, GRAVITY, SPEED, JUMP = 1 / 60, 0.3, 3, 8
local COLORS = {{1, 0.45, 0.6}, {0.4, 0.8, 1}, {0.75, 0.6, 1}}

local level = graze.level(require("level"))
local start, lift_box = level:object("start"), level:object("lift").shapes[1]
local lift = graze.obstacle({shape = lift_box, one_way = {0, -1}})
table.insert(level.obstacles, lift)

local bullets = graze.bullets(10000, {radius = 2.5})
local hero = {vy = 0, safe = 0, hits = 0, grazes = 0}
local turrets, gems, ticks, lag, lift_y = {}, {}, 0, 0, 0
local dots, show_shapes = nil, false

local function respawn()
  hero.body, hero.safe = graze.capsule(start.x, start.y - 8, start.x, start.y, 7), 120
end

function love.load()
  for _, object in ipairs(level.objects) do
    table.insert(object.class == "turret" and turrets or object.class == "gem" and gems or {}, object)
  end
  local dot = love.image.newImageData(6, 6)
  dot:mapPixel(function(x, y) return 1, 1, 1, 3.2 - math.sqrt((x - 2.5) ^ 2 + (y - 2.5) ^ 2) end)
  dots = love.graphics.newSpriteBatch(love.graphics.newImage(dot), bullets.capacity, "stream")
  respawn()
end

local function move_hero()
  local down = love.keyboard.isDown
  local dx = (down("right") and SPEED or 0) - (down("left") and SPEED or 0)
  if hero.on_floor and down("space") then
    hero.vy = -JUMP
  end
  local slid = graze.move_and_slide(hero.body, dx, hero.vy + GRAVITY, level.obstacles,
    {up = {0, -1}, max_slope = 50, snap_down = 6, drop_through = down("down")})
  hero.vy, hero.on_floor = slid.velocity_y, slid.on_floor
  for i = #gems, 1, -1 do
    if graze.overlap(hero.body, gems[i].shapes[1]) then
      table.remove(gems, i)
    end
  end
end

local function fire()
  for color, turret in ipairs(turrets) do
    -- Bursts with pauses, and wide lanes between the arms, leave room to get through.
    for arm = 1, (ticks + 40 * color) % 120 < 70 and 5 or 0 do
      local x, y = graze.direction(arm * 72 + ticks * (color % 2 - 0.5) * 0.9)
      bullets:spawn(turret.x, turret.y, x * 0.8, y * 0.8, nil, color)
    end
  end
end

local function tick()
  ticks, hero.safe = ticks + 1, hero.safe - 1
  lift_y = 100 * (graze.direction(ticks / 2) - 1)
  lift:move_to(0, lift_y)
  move_hero()
  fire()
  bullets:advance()
  bullets:remove(level.map:hits(bullets))

  local x, y = hero.body:position()
  local hits, grazes = bullets:test(graze.circle(x, y + 4, 2), {graze = 14})
  hero.grazes = hero.grazes + #grazes
  bullets:remove(hits)
  if hits[1] and hero.safe <= 0 and gems[1] then
    hero.hits = hero.hits + 1
    respawn()
  end
end

function love.update(dt)
  lag = math.min(lag + dt, 0.1)
  while lag >= TICK do
    lag = lag - TICK
    tick()
  end
end

function love.keypressed(key)
  show_shapes = show_shapes ~= (key == "tab")
end

local function draw_level()
  local g = love.graphics
  g.setColor(0.24, 0.3, 0.42)
  for row = 1, level.map.rows do
    for column = 1, level.map.columns do
      local tile, x, y = level.legend[level.map:get(column, row)], column * 24 - 24, row * 24 - 24
      if tile and tile.class == "" then
        g.polygon("fill", x, y + 24, x + 24, y + 24, tile.flip_x and x or x + 24, y)
      elseif tile then
        g.rectangle("fill", x, y, 24, tile.class == "solid" and 24 or 6)
      end
    end
  end
  g.rectangle("fill", lift_box:place({y = lift_y}):bounds())
  g.setColor(1, 0.85, 0.3)
  for _, gem in ipairs(gems) do
    g.circle("fill", gem.x + 8, gem.y + 8, 9, 4)
  end
end

function love.draw()
  local g = love.graphics
  g.clear(0.06, 0.07, 0.12)
  draw_level()

  dots:clear()
  for i = 1, bullets.count do
    dots:setColor(COLORS[bullets.tag[i]])
    dots:add(bullets.x[i] - 3, bullets.y[i] - 3)
  end
  g.setColor(1, 1, 1)
  g.draw(dots)

  local x, y, width, height = hero.body:bounds()
  g.setColor(1, 1, 1, hero.safe > 0 and 0.6 or 1)
  g.rectangle("fill", x, y, width, height, 7)
  g.setColor(1, 0.1, 0.1)
  g.circle("fill", x + width / 2, y + height / 2, 3)

  g.setColor(1, 1, 1)
  if show_shapes then
    graze.draw(level.obstacles, g.line)
  end
  g.print(("%s    hit %d times    graze %d    %d bullets"):format(
    gems[1] and #gems .. " gems to go" or "You have them all!", hero.hits, hero.grazes, bullets.count),
    30, 496)
end
