local check, fs, shell = require("check"), require("filesystem"), require("shell")
local gives, list = check.gives, check.list

gives({ "/bin/ls.lua", "bin/ls.lua", "", "a/b" }, fs.canonical("/tmp/../bin/./ls.lua"), fs.canonical("../bin/ls.lua"),
  fs.concat("a", ".."), fs.concat("a", "/b"))
gives({ { "foo", "baz" }, "/a/", "b.c" }, fs.segments("foo/bar/../baz"), fs.path("/a/b.c"), fs.name("/a/b.c"))

assert(not io.open("/saves/deep/one", "w") and fs.makeDirectory("/saves/deep") and not fs.makeDirectory("/saves"))
local file = io.open("/saves/deep/one", "w")
assert(file:write("\u{FEFF}first\r\n", 12, " 0x10 rest\n"):write("last"):close())
gives({ "closed file" }, io.type(file))
io.open("/saves/deep/one", "a"):write("!")
file = io.open("/saves/deep/one")
gives({ "first", 12, 16, " rest\n", "la", "st!", "" }, file:read("*l", "n", "*n", "L", 2, "a", "a"))
gives({}, file:read())
gives({ fs.size("/saves/deep/one") - 2, "t!" }, file:seek("end", -2), file:read(9))
gives({ nil, "bad file descriptor" }, file:write("x"))
gives({ { "first", "12 0x10 rest", "last!" } }, list(io.lines("/saves/deep/one")))

io.open("/tmp/u", "w"):write("üアx")
gives({ "üア", "\xC3" }, io.open("/tmp/u"):read(2), io.open("/tmp/u", "rb"):read(1))

assert(fs.copy("/saves/deep/one", "/saves/two") and fs.rename("/saves", "/kept") and not fs.rename("/kept", "/kept/deep/in"))
gives({ false, { "deep/", "two" }, true }, fs.exists("/saves/two"), list(fs.list("/kept")), fs.isDirectory("/kept/deep"))
assert(fs.size("/kept/two") == fs.size("/kept/deep/one") and fs.remove("/kept/deep"))
gives({ { "two" } }, list(fs.list("/kept")))
gives({ nil, "absent: no such file or directory" }, io.open("absent"))

assert(shell.setWorkingDirectory("kept") and io.open("two"))
gives({ "/kept/two", "/kept/x" }, shell.resolve("two", "lua"), shell.resolve("y/../x"))
io.open("child.lua", "w"):write([[
  leaked, _G.given = true, { ... }
  local process = require("process")
  _G.paths = { process.running(), process.info(2).path }
  os.exit(tonumber((...)))
  error("not reached")
]])
gives({ true }, os.execute("child 0 'two words'"))
gives({ { "0", "two words" }, { "/kept/child.lua", "/files.lua" } }, given, paths, leaked)
gives({ nil, "exit", 3 }, shell.execute("/kept/child 3"))
gives({ false, "absent: file not found" }, os.execute("absent"))
gives({ { "x", "-", "-c" }, { a = true, b = true, size = "3", all = true } }, shell.parse("-ab", "x", "--size=3", "--all", "-", "--", "-c"))

print("all passed")
