-- Random identifiers, in the form of components' addresses.

local uuid = {}

---@return string
function uuid.next()
  return (("xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx"):gsub("[xy]", function(place)
    return ("%x"):format(place == "x" and math.random(0, 15) or math.random(8, 11))
  end))
end

return uuid
