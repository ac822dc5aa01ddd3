-- Bit masks. Pixels count from 0, as those of LÖVE's ImageData do.
local folder = (...):match("^.*[./]")
local ffi = require("ffi")
local check, library = require(folder .. "check"), require(folder .. "library")
local shapes, write = require(folder .. "shape"), require(folder .. "structs").write
local C, ok, new = library.C, library.ok, library.new
local MAX_EXTENT = require(folder .. "raw").constants.MAX_EXTENT

local masks = {}

---@class graze.Mask
---@field width integer
---@field height integer
---@field _bits any a grz_mask
---@field package _memory any
local Mask = check.class("mask")
masks.Mask = Mask

---@class graze.MaskOptions
---@field x? integer with y, width and height, the part of the image to take
---@field y? integer
---@field width? integer
---@field height? integer
---@field min_alpha? integer a pixel is solid from this alpha up, out of 255; 128 by default
---@field key? integer a colour that is clear, as 0xRRGGBB

local MASK_OPTIONS = {
  x = "number", y = "number", width = "number", height = "number",
  min_alpha = "number", key = "number",
}

---@param bits any
---@param memory any
---@return graze.Mask
local function wrap(bits, memory)
  local mask = {width = bits.width, height = bits.height, _bits = bits, _memory = memory}
  return setmetatable(mask, Mask)
end

---@param mask graze.Mask
---@return any
local function unwrap(mask)
  return check.is(mask, Mask)._bits
end

---@param width any
---@param height any
---@return any memory, integer bytes
local function allocate(width, height)
  local bytes = C.grz_mask_bytes(check.whole(width, "a mask's width", 0, MAX_EXTENT),
    check.whole(height, "a mask's height", 0, MAX_EXTENT))
  return new("uint8_t[?]", bytes), bytes
end

---@param width any
---@param height any
---@return graze.Mask
local function blank(width, height)
  local bits = new("grz_mask")
  local memory, bytes = allocate(width, height)
  ok(C.grz_mask_blank(bits, width, height, memory, bytes))
  return wrap(bits, memory)
end

---@param rows string[]
---@return graze.Mask
local function from_rows(rows)
  local mask = blank(type(rows[1]) == "string" and #rows[1] or 0, check.list(rows, "strings"))
  for y = 1, mask.height do
    local row = rows[y]
    if type(row) ~= "string" or #row ~= mask.width or row:find("[^#.]") then
      check.fail("row %d of the mask must be a string of '#' and '.', as long as the first", y)
    end
    for x = 1, mask.width do
      mask:set(x - 1, y - 1, row:sub(x, x) == "#")
    end
  end
  return mask
end

---@param image any LÖVE's ImageData
---@param given? graze.MaskOptions
---@return graze.Mask
local function from_image(image, given)
  local options = check.options(given, MASK_OPTIONS)
  if image:getFormat() ~= "rgba8" then
    check.fail("a mask needs ImageData in the format rgba8, not %s", image:getFormat())
  end
  local image_width, image_height = image:getDimensions()
  local x = check.whole(options.x or 0, "x", 0, image_width)
  local y = check.whole(options.y or 0, "y", 0, image_height)
  local pixels, bits = new("grz_pixels"), new("grz_mask")
  pixels.width = check.whole(options.width or image_width - x, "width", 0, image_width - x)
  pixels.height = check.whole(options.height or image_height - y, "height", 0, image_height - y)
  pixels.pitch = 4 * image_width
  pixels.min_alpha = check.whole(options.min_alpha or 128, "min_alpha", 1, 255)
  pixels.use_key, pixels.key = options.key ~= nil, check.whole(options.key or 0, "key", 0, 0xffffff)
  local memory, bytes = allocate(pixels.width, pixels.height)
  pixels.data = ffi.cast("const uint8_t *", image:getFFIPointer()) + y * pixels.pitch + 4 * x
  ok(C.grz_mask_from_pixels(bits, pixels, memory, bytes))
  return wrap(bits, memory)
end

---A mask from ImageData, from rows such as {"#.", "##"}, or blank with a width and a height.
---@param source any
---@param options? graze.MaskOptions
---@return graze.Mask
---@overload fun(width: integer, height: integer): graze.Mask
function masks.mask(source, options)
  if type(source) == "number" then
    return blank(source, options)
  elseif type(source) == "table" then
    check.options(options, {})
    return from_rows(source)
  elseif type(source) ~= "userdata" or not (source.typeOf and source:typeOf("ImageData")) then
    check.expected("ImageData, a list of rows, or a width and a height", source)
  end
  return from_image(source, options)
end

---The mask as a shape, with its top-left corner at (x, y). The shape sees later changes.
---@param x number
---@param y number
---@return graze.Shape
function Mask:at(x, y)
  local struct = new("grz_shape")
  ok(C.grz_mask_shape(struct, unwrap(self), x, y))
  return shapes.wrap(struct, self)
end

---Whether the pixel at a point is solid. Those outside are not.
---@param x number
---@param y number
---@return boolean
function Mask:get(x, y)
  local bits = unwrap(self)
  return x >= 0 and y >= 0 and x < bits.width and y < bits.height and C.grz_mask_get(bits, x, y)
end

---@param x number
---@param y number
---@param solid? boolean true by default
function Mask:set(x, y, solid)
  local bits = unwrap(self)
  if not (x >= 0 and y >= 0 and x < bits.width and y < bits.height) then
    check.fail("the pixel (%s, %s) is outside the mask", x, y)
  end
  ok(C.grz_mask_set(bits, x, y, solid ~= false))
end

---Sets or clears each pixel that a shape overlaps. The shape is in the mask's own pixels.
---@param brush graze.Shape
---@param solid? boolean true by default
function Mask:paint(brush, solid)
  ok(C.grz_mask_paint(unwrap(self), shapes.unwrap(brush), solid ~= false))
end

---@return integer solid_pixels
function Mask:count()
  return (C.grz_mask_count(unwrap(self)))
end

---The smallest rectangle that holds the solid pixels.
---@return number x, number y, number width, number height
function Mask:bounds()
  local rect = new("grz_rect")
  ok(C.grz_mask_bounds(unwrap(self), rect))
  return rect.x, rect.y, rect.width, rect.height
end

---A flipped, scaled and rotated copy, as a shape with the pivot at (0, 0), ready for `place`.
---@param transform graze.Transform
---@return graze.Shape
function Mask:transform(transform)
  local struct, how = new("grz_shape"), write.transform(transform)
  local bytes = C.grz_mask_transform_bytes(unwrap(self), how)
  local memory = new("uint8_t[?]", bytes)
  ok(C.grz_mask_transform(struct, unwrap(self), how, memory, bytes))
  -- The new grz_mask lies in that memory.
  return shapes.wrap(struct, wrap(ffi.cast("grz_mask *", struct.mask), memory))
end

return masks
