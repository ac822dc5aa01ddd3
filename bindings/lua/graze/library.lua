-- Finds the shared library and loads it, from a folder, a rock or the inside of a LÖVE game.
local folder = (...):match("^.*[./]")
local ffi = require("ffi")
local check, raw = require(folder .. "check"), require(folder .. "raw")

local love = rawget(_G, "love")
local PLATFORM = ffi.os .. "-" .. ffi.arch
local FILE = "graze-" .. PLATFORM .. (ffi.os == "Windows" and ".dll" or ".so")
local NATIVE = (debug.getinfo(1, "S").source:match("^@(.*[/\\])") or "graze/") .. "native/"

local SYSTEM_CODE_PAGE, UTF8, RTLD_LAZY = 0, 65001, 1

ffi.cdef([[
  void *grzl_dlopen(const char *, int) asm("dlopen");
  int grzl_widen(unsigned, unsigned, const char *, int, void *, int) asm("MultiByteToWideChar");
  void *grzl_load(const void *) asm("LoadLibraryW");
]])

---Loads a library for good. The collector closes one that only ffi.load has opened, and may do so
---before the finalizers that call it. On Windows, ffi.load also cannot read LÖVE's UTF-8 paths,
---so it is given just the name of what is loaded already.
---@param path string
---@param code_page integer
---@return ffi.namespace*
local function open(path, code_page)
  if ffi.os ~= "Windows" then
    ffi.C.grzl_dlopen(path, RTLD_LAZY)
    return ffi.load(path)
  end
  local wide = ffi.new("uint16_t[?]", #path + 1)
  ffi.C.grzl_widen(code_page, 0, (path:gsub("/", "\\")), -1, wide, #path + 1)
  if ffi.C.grzl_load(wide) == nil then
    check.fail("cannot load %s", path)
  end
  return ffi.load(code_page == UTF8 and path:match("[^/\\]*$") or path)
end

---Another thread may be making the same copy, and to write over a loaded library would crash it.
---Windows forbids that by itself, and its os.rename cannot read UTF-8.
---@param name string
---@param bytes string
---@return boolean? written, string? why
local function save(name, bytes)
  local files = love.filesystem
  if ffi.os == "Windows" then
    return files.write(name, bytes)
  end
  local part, directory = ("%s.%p"):format(name, files), files.getSaveDirectory() .. "/"
  local written, why = files.write(part, bytes)
  if not written then
    return false, why
  end
  return os.rename(directory .. part, directory .. name)
end

---No system loads a library from inside an archive, so that one is copied to the save directory.
---The copy is named by its content, so it is never one that another version of the game has open.
---@param path string
---@return ffi.namespace*
local function load_from_game(path)
  local files, data = love.filesystem, require("love.data")
  local in_place, library = pcall(open, files.getRealDirectory(path) .. "/" .. path, UTF8)
  if in_place then
    return library
  end
  local bytes = assert(files.read(path))
  -- LÖVE 11.4's MD5 of the same bytes varies from call to call.
  local copy = data.encode("string", "hex", data.hash("sha1", bytes)) .. "-" .. FILE
  if files.read(copy) ~= bytes then
    local written, why = save(copy, bytes)
    if not written then
      check.fail("cannot copy %s to the save directory: %s", FILE, why)
    end
  end
  return open(files.getRealDirectory(copy) .. "/" .. copy, UTF8)
end

---@return ffi.namespace*
local function load_library()
  if love and love.filesystem and love.filesystem.getInfo(NATIVE .. FILE) then
    return load_from_game(NATIVE .. FILE)
  end
  local path = package.searchpath(FILE, NATIVE .. "?", "")
    or package.searchpath(folder .. "native", package.cpath)
    or check.fail("there is no library for %s. Build one in %s with:\n"
      .. "  cc -std=c99 -O2 -fPIC -shared -DGRZ_BUILDING_SHARED graze.c binding.c -o %s",
      PLATFORM, NATIVE, FILE)
  return open(path, SYSTEM_CODE_PAGE)
end

-- Declarations outlive a reload of this module, and cannot be made twice.
if not pcall(ffi.typeof, "grzl_line") then
  ffi.cdef(raw.declarations)
end

---@type table<string, function>
local C = load_library() --[[@as table]]
if ffi.string(C.grz_version()) ~= raw.version then
  check.fail("the library is version %s, but the Lua files are %s: build it again",
    ffi.string(C.grz_version()), raw.version)
end

---@type fun(ctype: string|ffi.ctype*, ...: any): any
local new = ffi.new

local library = {C = C, new = new}

---@param status integer
---@return string
function library.message(status)
  return (ffi.string(C.grz_message(status)):gsub("grz_decompose", "graze.decompose"))
end

---Raises the error that a negative status stands for, and passes a count on.
---@param status integer
---@return integer
function library.ok(status)
  if status < 0 then
    check.fail("%s", library.message(status))
  end
  return status
end

---An array that grows, for what a call reads or lists.
---@class graze.Buffer
---@field data any
---@field capacity integer
---@field package ctype ffi.ctype*
local Buffer = check.class("buffer")

local array_types = {}

---@param element string a C type
---@return graze.Buffer
function library.buffer(element)
  local ctype = array_types[element] or ffi.typeof(element .. "[?]")
  array_types[element] = ctype
  return setmetatable({data = new(ctype, 1), capacity = 1, ctype = ctype}, Buffer)
end

---Makes room for a count that a call returned, and says if the call must be made again. Callers do
---that by a tail call, since a loop that seldom repeats cannot be compiled.
---@param count integer or a status
---@return boolean
function Buffer:grew(count)
  if library.ok(count) <= self.capacity then
    return false
  end
  local capacity = count + math.floor(count / 4)
  if capacity * ffi.sizeof(self.ctype, 1) >= 2 ^ 31 then
    check.fail("a list of %d is too long for LuaJIT", count)
  end
  self.data, self.capacity = new(self.ctype, capacity), capacity
  return true
end

---@param count integer
---@return any data
function Buffer:reserve(count)
  self:grew(count)
  return self.data
end

---@generic T
---@param count integer
---@param read fun(entry: any): T
---@return T[]
function Buffer:list(count, read)
  local list, data = {}, self.data
  for i = 1, count do
    list[i] = read(data[i - 1])
  end
  return list
end

local living = setmetatable({}, {__mode = "k"})

---@param world any
local function destroy_world(world)
  living[world] = nil
  C.grz_world_destroy(world)
end

---A world on the heap. Only the collector frees it, so no call that is under way can lose it.
---@param options any
---@return any
function library.create_world(options)
  local out = new("grz_world *[1]")
  library.ok(C.grzl_world_create(out, options))
  local world = ffi.gc(out[0], destroy_world)
  living[world] = true
  return world
end

---When Lua closes, it frees the worlds before it runs a game's own finalizers.
---@param world any
---@return any world
function library.alive(world)
  return living[world] and world or check.fail("the world is gone, since Lua is closing")
end

return library
