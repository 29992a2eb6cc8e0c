-- This runs when the disk goes in. It starts the service that config.lua names.
require("service").run()
