-- The disk, by paths from its root. What a program writes goes to the disk's overlay.

local files = require("kernel.hardware").files

local filesystem = {
  ---@type fun(path: string): boolean
  isDirectory = files.isFolder,
  ---Makes its parents too.
  ---@type fun(path: string): true?, string?
  makeDirectory = files.makeFolder,
  ---Removes all that is in it too.
  ---@type fun(path: string): true?, string?
  remove = files.remove,
  ---@type fun(from: string, to: string): true?, string?
  rename = files.rename,
}

---@param path string
---@return string[]
function filesystem.segments(path)
  checkArg(1, path, "string")
  local names = {}
  for name in path:gmatch("[^/\\]+") do
    if name == ".." then
      names[#names] = nil
    elseif name ~= "." then
      names[#names + 1] = name
    end
  end
  return names
end

---@param path string
---@return string
function filesystem.canonical(path)
  return (path:sub(1, 1) == "/" and "/" or "") .. table.concat(filesystem.segments(path), "/")
end

---@param ... string
---@return string
function filesystem.concat(...)
  return filesystem.canonical(table.concat({ ... }, "/"))
end

---The folder that holds a path, with a slash after it.
---@param path string
---@return string
function filesystem.path(path)
  return filesystem.canonical(path):match("^.*/") or "/"
end

---@param path string
---@return string?
function filesystem.name(path)
  return table.remove(filesystem.segments(path))
end

---@param path string
---@return boolean
function filesystem.exists(path)
  return files.size(path) ~= nil or files.isFolder(path)
end

---@param path string
---@return integer bytes 0 for anything but a file
function filesystem.size(path)
  return files.size(path) or 0
end

---The disk keeps no dates.
---@return integer
function filesystem.lastModified()
  return 0
end

---@param path string
---@return (fun(): string?)? names with a slash after each folder's
---@return string? problem
function filesystem.list(path)
  local names, problem = files.list(path)
  local place = 0
  return names and function()
    place = place + 1
    return names[place]
  end, problem
end

---@param from string
---@param to string
---@return true? ok
---@return string? problem
function filesystem.copy(from, to)
  local ok, problem = files.size(from)
  local bytes = files.read(from, 0, math.huge)
  if ok then
    ok, problem = files.create(to)
  end
  if not ok then
    return nil, problem
  end
  return files.write(to, 0, bytes)
end

---An open file. Nothing is buffered, so nothing is lost if it is never closed.
---@class Stream
---@field path string
---@field offset integer
---@field reads boolean
---@field writes boolean
---@field appends boolean
---@field isText? boolean set by io.open
local Stream = {}
Stream.__index = Stream

---@param count number
---@return string? bytes nil at the end
---@return string? problem
function Stream:read(count)
  if not self.reads then
    return nil, "bad file descriptor"
  end
  local bytes = files.read(self.path, self.offset, count)
  self.offset = self.offset + #bytes
  return (bytes ~= "" or (count == 0 and self.offset < filesystem.size(self.path))) and bytes or nil
end

---@return string? line with its line break
function Stream:readLine()
  local line = self.reads and files.readLine(self.path, self.offset) or ""
  self.offset = self.offset + #line
  return line ~= "" and line or nil
end

---@param bytes string
---@return true? ok
---@return string? problem
function Stream:write(bytes)
  if not self.writes then
    return nil, "bad file descriptor"
  end
  self.offset = self.appends and filesystem.size(self.path) or self.offset
  local ok, problem = files.write(self.path, self.offset, bytes)
  self.offset = self.offset + (ok and #tostring(bytes) or 0)
  return ok, problem
end

---@param whence? "set"|"cur"|"end"
---@param by? integer
---@return integer? offset
---@return string? problem
function Stream:seek(whence, by)
  local starts = { set = 0, cur = self.offset, ["end"] = filesystem.size(self.path) }
  local offset = (starts[whence or "cur"] or error("invalid mode")) + math.floor(by or 0)
  if offset < 0 then
    return nil, "invalid offset"
  end
  self.offset = offset
  return offset
end

---@return true
function Stream:close()
  self.reads, self.writes = false, false
  return true
end

---@param path string
---@param mode? string "r", "w" or "a", then any of "b" and "+"
---@return Stream? stream
---@return string? problem
function filesystem.open(path, mode)
  checkArg(1, path, "string")
  local access = (mode or "r"):match("^([rwa])[b+]*$") or error("bad argument #2 (invalid mode)")
  local size, problem = files.size(path)
  if access == "w" or (access == "a" and not size) then
    size, problem = files.create(path)
  end
  if not size then
    return nil, problem
  end
  local doesBoth = (mode or ""):find("+", 1, true) ~= nil
  local stream = { path = path, offset = 0, appends = access == "a" }
  stream.reads, stream.writes = access == "r" or doesBoth, access ~= "r" or doesBoth
  return setmetatable(stream, Stream), nil
end

-- There is one disk, mounted at the root, and it has no links.

local function disk()
  return require("kernel.devices").filesystem
end

---@return table proxy
---@return string mountPoint
function filesystem.get()
  return disk(), "/"
end

---@param name string a label or the start of an address
---@return table? proxy
---@return string? problem
function filesystem.proxy(name)
  if name == files.label() or disk().address:sub(1, #name) == name then
    return disk()
  end
  return nil, "no such file system"
end

---@return fun(): table?, string?
function filesystem.mounts()
  return coroutine.wrap(function() coroutine.yield(filesystem.get()) end)
end

---@return false
function filesystem.isLink()
  return false
end

---@return nil
---@return string problem
function filesystem.link()
  return nil, "the terminal has no links or mounts"
end
filesystem.mount, filesystem.umount = filesystem.link, filesystem.link

local isAutorunEnabled = true

---@return boolean
function filesystem.isAutorunEnabled()
  return isAutorunEnabled
end

---@param isEnabled boolean
function filesystem.setAutorunEnabled(isEnabled)
  isAutorunEnabled = isEnabled
end

return filesystem
