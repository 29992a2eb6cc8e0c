return {
  title = "STAR CATCHER",
  resolution = { 320, 200 }, -- in pixels, up to 1024 a side
  entry = "game", -- the first service: game.lua
}
