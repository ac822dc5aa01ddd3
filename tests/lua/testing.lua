-- A small test runner, which works in LÖVE as well as in luajit.
local testing = {}

local failures = 0

testing.each = pairs -- for the same reason as check.each

local function show(value)
  if type(value) ~= "table" or getmetatable(value) and getmetatable(value).__name then
    return type(value) == "number" and ("%.17g"):format(value) or tostring(value)
  end
  local parts = {}
  for key, member in testing.each(value) do
    parts[#parts + 1] = tostring(key) .. "=" .. show(member)
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function is_plain(value)
  return type(value) == "table" and not (getmetatable(value) or {}).__name
end

local function alike(a, b, tolerance)
  if type(a) == "number" and type(b) == "number" then
    return math.abs(a - b) <= tolerance
  elseif not (is_plain(a) and is_plain(b)) then
    return a == b
  end
  for _, keys in ipairs({a, b}) do
    for key in testing.each(keys) do
      if not alike(a[key], b[key], tolerance) then
        return false
      end
    end
  end
  return true
end

function testing.same(actual, expected, tolerance, about)
  if not alike(actual, expected, tolerance or 0) then
    error(("%s got %s, expected %s"):format(about or "", show(actual), show(expected)), 2)
  end
end

function testing.fails(words, call, ...)
  local done, message = pcall(call, ...)
  if done or not tostring(message):find(words, 1, true) then
    error(("expected an error with %q, got %s"):format(words, done and "none" or message), 2)
  end
end

function testing.test(name, body)
  local done, message = xpcall(body, debug.traceback)
  if not done then
    failures = failures + 1
    print("FAILED: " .. name .. "\n" .. message)
  end
end

function testing.finish()
  os.exit(failures == 0 and 0 or 1, true)
end

function testing.read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

-- Lehmer's generator, in steps of 1/60.
function testing.roller(seed)
  return function(low, high)
    seed = seed * 48271 % 2147483647
    return low + seed % ((high - low) * 60) / 60
  end
end

return testing
