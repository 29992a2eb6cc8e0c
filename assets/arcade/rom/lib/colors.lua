-- The palette's places by name, and their names by place.

return require("kernel.tables").numbered({
  "white", "orange", "magenta", "lightblue", "yellow", "lime", "pink", "gray",
  "silver", "cyan", "purple", "blue", "brown", "green", "red", "black",
})
