-- Hot reloading drops the modules while their worlds live on. This needs a process of its own.
local function forget()
    for name in pairs(package.loaded) do
        if name:find("^hitgrid") then
            package.loaded[name] = nil
        end
    end
end

for _ = 1, 3 do
    local world = require("hitgrid").newWorld()
    world:add({ x = 0, y = 0, radius = 2 })
    assert(world:getStats().count == 1)
    forget()
    world = nil -- luacheck: ignore
    collectgarbage()
    collectgarbage()
end
