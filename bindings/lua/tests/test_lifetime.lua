-- Values and worlds last as long as they are needed, and no longer.
local luaunit = require("luaunit")
local hitgrid = require("hitgrid")

local tests = {}
local weak = setmetatable({}, { __mode = "v" })

local function tracked(name)
    local value = { name = name }
    weak[name] = value
    return value
end

local function isAlive(name)
    collectgarbage()
    collectgarbage()
    return weak[name] ~= nil
end

-- In a function of its own, so that no register of the test's holds the value.
local function addTracked(world, name)
    return (world:add({ radius = 1, value = tracked(name) }))
end

local function namesThatExited(world, watch)
    local names = {}
    for _, a, b in world:exited(watch) do
        names[#names + 1] = world:getValue(a).name .. " " .. world:getValue(b).name
        luaunit.assertEquals(world:getLayer(b), "default")
    end
    return names
end

local function worldWithARemovedCoin()
    local world = hitgrid.newWorld()
    local watch = world:watch(nil, nil, { events = true })
    addTracked(world, "hero")
    local coin = addTracked(world, "coin")
    world:step()
    world:removeMany({ coin })
    return world, watch, coin
end

function tests.test_a_removed_body_s_value_lasts_for_its_exit_and_then_goes()
    local world, watch, coin = worldWithARemovedCoin()
    world:step()
    luaunit.assertTrue(isAlive("coin"))
    luaunit.assertEquals(namesThatExited(world, watch), { "hero coin" })
    world:step()
    luaunit.assertEquals({ isAlive("hero"), isAlive("coin") }, { true, false })
    luaunit.assertErrorMsgContains("removed", world.getValue, world, coin)
end

function tests.test_a_copy_carries_values_even_of_removed_bodies()
    local world, watch = worldWithARemovedCoin()
    local copy = hitgrid.newWorld()
    copy:addMany({ {}, {}, {} })
    addTracked(copy, "overwritten")
    copy:copyFrom(world)
    world:destroy()
    luaunit.assertFalse(isAlive("overwritten"))
    copy:step()
    luaunit.assertEquals(namesThatExited(copy, watch), { "hero coin" })
    copy:step()
    luaunit.assertFalse(isAlive("coin"))
    copy:destroy()
    luaunit.assertFalse(isAlive("hero"))
end

function tests.test_a_world_without_watches_lets_go_at_once()
    local world = hitgrid.newWorld()
    world:remove(addTracked(world, "crate"))
    luaunit.assertFalse(isAlive("crate"))
    luaunit.assertEquals(world:getStats().count, 0)
end

-- A pool's threads show from outside whether the C object is still there.
local function threadCount()
    for line in io.lines("/proc/self/status") do
        local count = line:match("^Threads:%s*(%d+)")
        if count then
            return tonumber(count)
        end
    end
end

local function waitForThreadCount(count)
    local deadline = os.time() + 5
    repeat
        collectgarbage()
    until threadCount() == count or os.time() > deadline
    luaunit.assertEquals(threadCount(), count)
end

local function addWorldThatItsValuePointsAt(holder)
    local world = hitgrid.newWorld({ threads = 3 })
    world:add({ value = { world = world } })
    world:pairs(world:watch())
    holder.world = world
end

function tests.test_worlds_and_broad_phases_are_freed_when_collected_or_destroyed()
    luaunit.skipIf(jit.os ~= "Linux", "it counts threads in /proc")
    local holder = {}
    waitForThreadCount(1)
    addWorldThatItsValuePointsAt(holder)
    holder.broadphase = hitgrid.newBroadphase({ threads = 2 })
    holder.destroyed = hitgrid.newWorld({ threads = 5 })
    waitForThreadCount(8)
    holder.destroyed:destroy()
    waitForThreadCount(4)
    holder.world, holder.broadphase, holder.destroyed = nil, nil, nil
    waitForThreadCount(1)
end

return tests
