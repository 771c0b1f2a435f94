-- Mistakes are errors that name their cause.
local luaunit = require("luaunit")
local hitgrid = require("hitgrid")

local raises = luaunit.assertErrorMsgContains
local tests = {}
local world, body, watch

function tests.setUp()
    world = hitgrid.newWorld({ layers = { "player", "wall" } })
    body, watch = world:add({ radius = 1 }), world:watch()
end

local function refuses(message, method, ...)
    local before = world:getHash()
    raises(message, world[method], world, ...)
    luaunit.assertEquals(world:getHash(), before)
end

function tests.test_a_misspelled_field_is_refused_in_every_table()
    local bad, message = { raduis = 1 }, "field 'raduis' (expected"
    local map = { columns = 1, rows = 1, tileWidth = 1 }
    raises(message, hitgrid.newWorld, bad)
    raises(message, hitgrid.newBroadphase, bad)
    raises(message, hitgrid.collide, {}, bad)
    raises(message, hitgrid.overlaps, {}, {}, bad)
    raises(message, hitgrid.newBroadphase().reserve, hitgrid.newBroadphase(), bad)
    for _, method in ipairs({ "add", "addTilemap", "reserve", "queryShape", "getDebugLines" }) do
        refuses(message, method, bad)
    end
    refuses(message, "addMany", { {}, bad })
    refuses(message, "moveMany", {}, {}, bad)
    refuses(message, "castRayMany", { bad })
    refuses(message, "setShape", body, bad)
    refuses(message, "watch", nil, nil, bad)
    refuses(message, "separate", watch, bad)
    refuses(message, "queryPoint", 0, 0, bad)
    refuses(message, "moveBy", body, 1, 1, bad)
    map.types = { bad }
    refuses(message, "addTilemap", map)
    map.types = { { shape = bad } }
    refuses(message, "addTilemap", map)
end

function tests.test_a_misspelled_field_of_a_result_is_refused()
    for _, out in ipairs({ false, {} }) do
        local hit = world:castRay(-5, 0, 10, 0, nil, out or nil)
        luaunit.assertEquals({ hit.normalX, hit.column }, { -1, false })
        raises("unknown result field 'normalx'", function() return hit.normalx end)
    end
end

function tests.test_a_misspelled_name_is_refused()
    local message = "unknown layer 'wal' (expected player, wall)"
    refuses(message, "add", { layer = "wal" })
    refuses(message, "setLayer", body, "wal")
    refuses(message, "watch", "player", { "wall", "wal" })
    refuses(message, "queryPoint", 0, 0, { layers = "wal" })
    refuses(message, "moveBy", body, 1, 0, { bounce = "wal" })
    refuses(message, "separate", watch, { fixed = "wal" })
    refuses("unknown method 'octree'", "setMethod", "octree")
    refuses("unknown shape kind 'disc'", "add", { kind = "disc" })
    refuses("unknown line kind 'cell'", "getDebugLines", { kinds = "cell" })
    raises("unknown simd 'mmx'", hitgrid.newWorld, { simd = "mmx" })
end

function tests.test_layers_are_from_1_to_32_different_strings()
    raises("from 1 to 32 layers, got 0", hitgrid.newWorld, { layers = {} })
    raises("got 33", hitgrid.newWorld, { layers = { ("x"):rep(33):byte(1, -1) } })
    raises("'a' is named twice", hitgrid.newWorld, { layers = { "a", "a" } })
    raises("layers[2] must be a string", hitgrid.newWorld, { layers = { "a", 2 } })
end

function tests.test_nothing_is_quietly_taken_for_something_else()
    refuses("must name at least one", "queryPoint", 0, 0, { layers = {} })
    refuses("must name at least one", "watch", { wall = true })
    refuses("bodies must be a list", "removeMany", { [body + 1] = true })
    refuses("strength must be above 0", "separate", watch, { strength = 0 })
    refuses("x must be a number, got boolean", "setPosition", body, true, 0)
    refuses("y must be a number, got nil", "teleport", body, 0)
    refuses("body must be a handle", "remove", body + 0.5)
    refuses("body must be a handle", "remove", body + 2 ^ 32)
    refuses("body must be a handle", "getValue", {})
    refuses("group must be a whole number", "setGroup", body, -1)
    refuses("enabled must be true or false", "setEnabled", body, 0)
    refuses("multiple of 2 numbers, got 3", "add", { points = { 1, 2, 3 } })
    refuses("points[2] must be a number", "add", { points = { 1, "2" } })
    refuses("need 2 numbers, got 4", "setPositions", { body }, { 1, 2, 3, 4 })
    refuses("need 2 numbers, got 0", "teleportMany", { body }, {})
    refuses("poses must hold a multiple of 3", "setPoses", { body }, { 1, 2 })
    refuses("need 2 numbers, got 4", "moveMany", { body }, { 1, 2, 3, 4 })
    refuses("unknown batch move field 'filter'", "moveMany", {}, {}, { filter = print })
    refuses("filter must be a function, got table", "moveBy", body, 1, 0, { filter = {} })
    refuses("unknown response 'true'", "moveBy", body, 1, 0, { responses = { [body] = true } })
    refuses("dy must be a number, got nil", "shift", 1)
    refuses("dy must be a number, got nil", "castRayAnyMany", { { x = 0, y = 0, dx = 1 } })
    refuses("ray must be a table, got 0", "castRayMany", { 0, 0, 1, 1 })
    refuses("need 4 tiles, got 1", "addTilemap",
        { columns = 2, rows = 2, tileWidth = 1, tiles = { 1 } })
    refuses("from 0 to 65535", "addTilemap",
        { columns = 1, rows = 1, tileWidth = 1, tiles = { 65537 } })
    refuses("not made with events = true", "entered", watch)
    refuses("not made with contacts = true", "contacts", watch)
    raises("calling with a colon", world.add, { radius = 1 })
end

function tests.test_statuses_carry_the_library_s_message()
    local map = world:addTilemap({ columns = 1, rows = 1, tileWidth = 1 })
    refuses("hg_body_add: def.x: a number is NaN", "add", { x = 0 / 0 })
    refuses("concave", "addMany", { {}, { points = { 0, 0, 4, 0, 1, 1, 0, 4 } } })
    refuses("out of range", "setPosition", body, 1e9, 0)
    refuses("no length", "castRay", 0, 0, 0, 0)
    refuses("zeroLengthCasts", "castRayAny", 0, 0, 0, 0)
    refuses("zeroLengthCasts", "castRayMany", { { x = 0, y = 0, dx = 0, dy = 0 } })
    refuses("from 1e-6 to 1e6", "setWeight", body, 0)
    refuses("out of range", "shift", 1e9, 0)
    refuses("a tile map cannot turn", "setPoses", { body, map }, { 1, 1, 1, 2, 2, 2 })
    refuses("outside the map", "getTile", map, 0, 1)
    refuses("outside the map", "setTile", map, 1, 2 ^ 32 + 1, 1)
    raises("a size is negative", hitgrid.newWorld, { cellSize = -1 })
    raises("crosses itself", hitgrid.splitOutline, { 0, 0, 4, 4, 4, 0, 0, 5 })
    local broadphase = hitgrid.newBroadphase()
    raises("hg_broadphase_pairs: boxes[1]", broadphase.findPairs, broadphase,
        { 0, 0, 1, 1, 0, 0, -1, 1 })
end

function tests.test_an_error_points_at_the_caller_s_line()
    local line = debug.getinfo(1, "l").currentline
    raises("test_errors.lua:" .. line + 2 .. ": hitgrid: unknown layer", function()
        world:addMany({ { layer = "floor" } })
    end)
end

function tests.test_a_step_within_a_loop_is_refused()
    world:addMany({ { radius = 1 }, { radius = 1 } })
    world:step()
    raises("stepped or overwritten during a loop", function()
        for _ in world:pairs(watch) do
            world:step()
        end
    end)
end

function tests.test_stale_handles_are_refused()
    world:unwatch(watch)
    world:remove(body)
    for _, method in ipairs({ "remove", "getPosition", "getValue", "getLayer", "setValue" }) do
        refuses("the handle was removed", method, body)
    end
    refuses("the handle was removed", "pairs", watch)
end

function tests.test_every_method_refuses_a_destroyed_object()
    for _, object in ipairs({ world, hitgrid.newBroadphase() }) do
        object:destroy()
        object:destroy()
        for name, method in pairs(getmetatable(object)) do
            if name ~= "__index" and name ~= "destroy" then
                local first = name == "castShape" and {} or 1
                raises("was destroyed", method, object, first, 1, 1, 1)
            end
        end
    end
    local other = hitgrid.newWorld()
    raises("was destroyed", other.copyFrom, other, world)
end

function tests.test_a_loop_refuses_a_world_destroyed_under_it()
    world:addMany({ { radius = 1 }, { radius = 1 } })
    world:step()
    raises("was destroyed", function()
        for _ in world:pairs(watch) do
            world:destroy()
        end
    end)
end

return tests
