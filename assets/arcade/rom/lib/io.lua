-- Lua's io library, over the disk and the screen. Paths are from the working directory.

local filesystem = require("filesystem")

local BYTE_ORDER_MARK = "\u{FEFF}"

local io = {}

---@class File
---@field package stream table
---@field package isClosed boolean?
local File = {}
File.__index = File

local function wrap(stream)
  return setmetatable({ stream = stream }, File)
end

local function streamOf(file)
  return file.isClosed and error("attempt to use a closed file") or file.stream
end

local function readNumber(stream)
  local line
  repeat
    line = stream:readLine()
  until not line or line:find("%S")
  local word, rest = (line or ""):match("^%s*([%w.+-]*)(.*)")
  if stream.seek then
    stream:seek("cur", -#rest)
  elseif rest:find("%S") then
    stream:unread(rest)
  end
  return tonumber(word)
end

-- In text mode a count is of characters, which take up to four bytes each.
local function readCharacters(stream, count)
  local bytes = stream:read(4.0 * count)
  if not bytes then
    return nil
  end
  local after = bytes:find("^[\128-\191]") and count + 1 or utf8.offset(bytes, math.floor(math.min(count, #bytes)) + 1)
  local text = bytes:sub(1, math.floor(math.min(after or #bytes + 1, #bytes + 1)) - 1)
  stream:seek("cur", #text - #bytes)
  return text
end

local function readOne(stream, format)
  if type(format) == "number" then
    return (stream.isText and readCharacters or stream.read)(stream, format)
  end
  local letter = format:match("^%*?([alLn])") or error("bad argument to 'read' (invalid format)")
  if letter == "a" then
    return stream:read(math.huge) or ""
  elseif letter == "n" then
    return readNumber(stream)
  end
  local line = stream:readLine()
  if line and letter == "l" then
    return line:sub(1, line:sub(-2) == "\r\n" and -3 or line:sub(-1) == "\n" and -2 or -1)
  end
  return line
end

---@param ... integer|string a count, "l", "L", "n" or "a"
---@return any ...
function File:read(...)
  local stream, results = streamOf(self), {}
  local count = math.max(select("#", ...), 1)
  for place = 1, count do
    results[place] = readOne(stream, select(place, ...) or "l")
    if results[place] == nil then
      return table.unpack(results, 1, place)
    end
  end
  return table.unpack(results, 1, count)
end

---@param ... integer|string
---@return fun(): any
function File:lines(...)
  local formats = table.pack(...)
  return function() return self:read(table.unpack(formats, 1, formats.n)) end
end

---@param ... string|number
---@return File? self
---@return string? problem
function File:write(...)
  for place = 1, select("#", ...) do
    checkArg(place, select(place, ...), "string", "number")
  end
  local ok, problem = streamOf(self):write(table.concat({ ... }))
  if not ok then
    return nil, problem
  end
  return self
end

---@param whence? "set"|"cur"|"end"
---@param by? integer
---@return integer? offset
---@return string? problem
function File:seek(whence, by)
  local stream = streamOf(self)
  if not stream.seek then
    return nil, "bad file descriptor"
  end
  return stream:seek(whence, by)
end

---Nothing is buffered, so this and setvbuf have nothing to do.
---@return File
function File:flush()
  return self
end
File.setvbuf = File.flush

---@return true
function File:close()
  self.isClosed = self.stream.seek ~= nil
  return true
end

---@param path string
---@param mode? string
---@return File? file
---@return string? problem
function io.open(path, mode)
  checkArg(1, path, "string")
  local stream, problem = filesystem.open(require("shell").absolute(path), mode)
  if not stream then
    return nil, path .. ": " .. problem
  end
  if (mode or "r") == "r" and stream:read(#BYTE_ORDER_MARK) ~= BYTE_ORDER_MARK then
    stream:seek("set")
  end
  stream.isText = not (mode or ""):find("b")
  return wrap(stream), nil
end

-- What was typed, and not yet read.
local typed = ""
local console = {}

function console.write(_, text)
  require("term").write(text)
  return true
end

function console.read(_, count)
  typed = typed ~= "" and typed or require("term").read() or ""
  local bytes = typed:sub(1, math.min(count, #typed))
  typed = typed:sub(#bytes + 1)
  return bytes ~= "" and bytes or nil
end

function console.unread(_, text)
  typed = text .. typed
end

function console:readLine()
  return self:read(math.huge)
end

io.stdin, io.stdout = wrap(console), wrap(console)
io.stderr = wrap({
  write = function(_, text)
    local gpu = require("term").gpu()
    local colour, isIndex = gpu.getForeground()
    gpu.setForeground(0xFF4444)
    console:write(text)
    gpu.setForeground(colour, isIndex)
    return true
  end,
})

---@param file File
---@param mode string
---@return fun(other?: File|string): File
local function usual(file, mode)
  return function(other)
    if type(other) == "string" then
      file = assert(io.open(other, mode))
    elseif other then
      file = other
    end
    return file
  end
end

io.input, io.output, io.error = usual(io.stdin, "r"), usual(io.stdout, "w"), usual(io.stderr, "w")

---@type fun(...: integer|string): any
io.read = function(...) return io.input():read(...) end
---@type fun(...: string|number): File?, string?
io.write = function(...) return io.output():write(...) end
---@type fun(): File
io.flush = function() return io.output():flush() end
---@type fun(file?: File): true
io.close = function(file) return (file or io.output()):close() end
---@type fun(): File?
io.tmpfile = function() return (io.open(os.tmpname(), "w+")) end

---@param path? string
---@param ... integer|string
---@return fun(): any
function io.lines(path, ...)
  return (path and assert(io.open(path)) or io.input()):lines(...)
end

---@param value any
---@return "file"|"closed file"|nil
function io.type(value)
  return getmetatable(value) == File and (value.isClosed and "closed file" or "file") or nil
end

return io
