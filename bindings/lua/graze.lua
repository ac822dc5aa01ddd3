-- Graze: exact, deterministic collision for 2D games. graze/README.md is the manual.
local folder = ... .. "."
local shapes, pair = require(folder .. "shape"), require(folder .. "pair")
local grids, slide = require(folder .. "grid"), require(folder .. "slide")
local lasers = require(folder .. "laser")
require(folder .. "move")
require(folder .. "rollback")

return {
  version = require(folder .. "raw").version,

  point = shapes.point,
  box = shapes.box,
  circle = shapes.circle,
  capsule = shapes.capsule,
  polygon = shapes.polygon,
  rotated_box = shapes.rotated_box,
  ellipse = shapes.ellipse,
  decompose = shapes.decompose,
  mask = require(folder .. "mask").mask,
  laser = lasers.laser,
  sector = lasers.sector,

  overlap = pair.overlap,
  within = pair.within,
  measure = pair.measure,
  sweep = pair.sweep,
  sweep_all = pair.sweep_all,
  ray = pair.ray,
  ray_all = pair.ray_all,
  bounce = pair.bounce,
  direction = pair.direction,
  angle = pair.angle,

  bullets = require(folder .. "bullets").bullets,
  batch = require(folder .. "batch").batch,
  grid = grids.grid,
  sweep_shots = grids.sweep_shots,
  separate = grids.separate,

  tilemap = require(folder .. "tilemap").tilemap,
  obstacle = slide.obstacle,
  move_and_slide = slide.move_and_slide,
  move_and_slide_batch = slide.move_and_slide_batch,
  push_out = slide.push_out,
  world = require(folder .. "world").world,

  level = require(folder .. "tiled").level,
  sprite = require(folder .. "sprite").sprite,
  draw = require(folder .. "draw").draw,
}
