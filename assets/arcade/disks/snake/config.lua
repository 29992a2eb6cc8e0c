return {
  title = "SUPER SNAKE",
  resolution = { 512, 512 },
  entry = "main",
}
