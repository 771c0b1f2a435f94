-- The mover's options, each against the same move without it.
local luaunit = require("luaunit")
local hitgrid = require("hitgrid")

local assertEquals = luaunit.assertEquals
local tests = {}

local function box(x, y, width, height, layer)
    return { x = x, y = y, width = width, height = height, layer = layer, value = x }
end

local function tidy(x, y)
    return { math.floor(x * 100 + 0.5) / 100, math.floor(y * 100 + 0.5) / 100 }
end

-- A square at the origin, and the others.
local function scene(...)
    local world = hitgrid.newWorld({ layers = { "default", "other" } })
    return world, unpack((world:addMany({ box(0, 0, 10, 10), ... })))
end

local CEILING = { points = { -50, -70, 50, 30, 50, -70 } }
local CASES = {
    stepHeight = { 3, { box(0, 10, 99, 10), box(30, 4, 40, 2) }, 10, 1, { 5, 0 }, { 10, -2 } },
    cornerNudge = { 2, { box(14, -15, 20, 10) }, 0, -10, { 0, -5 }, { -1, -10 } },
    stopAtCeiling = { true, { CEILING }, 0, -16, { -3, -13 }, { 0, -10 } },
    pushOut = { true, { box(0, 8, 99, 10) }, 0, 0, { 0, 0 }, { 0, -2 } },
}
for option, case in pairs(CASES) do
    tests["test_" .. option .. "_changes_where_a_move_ends"] = function()
        local value, defs, dx, dy, without, with = unpack(case)
        local world, hero = scene(unpack(defs))
        assertEquals(tidy(world:moveBy(hero, dx, dy, { upY = -1, dryRun = true })), without)
        assertEquals(tidy(world:moveBy(hero, dx, dy, { upY = -1, [option] = value })), with)
    end
end

function tests.test_a_crease_is_ground_only_if_asked()
    local world, hero, left, right = scene({ points = { 0, 20, -50, -80, -50, 20 } },
        { points = { 0, 20, 50, -80, 50, 20 } })
    local function ground(asked)
        return select(3, world:moveBy(hero, 0, 50, { upY = -1, creaseIsGround = asked })).ground
    end
    assertEquals(ground(false), false)
    luaunit.assertTableContains({ left, right }, ground(true))
end

function tests.test_a_platform_turns_under_its_rider_and_lifts_a_stack()
    local world, rider, plank, top = scene(box(-40, 10, 120, 10, "other"), box(0, -10, 10, 10))
    world:movePlatform(plank, 0, -1, { riders = "default", upY = -1, stacks = true })
    assertEquals(tidy(world:getPosition(rider)), { 0, -1 })
    assertEquals(tidy(world:getPosition(top)), { 0, -11 })
    world:remove(top)
    world:movePlatform(plank, 0, 0, { riders = "default", upY = -1, turn = 0.125 })
    local _, y, result = world:moveBy(rider, 0, 0.5, { upY = -1 })
    assertEquals({ world:getAngle(plank), y > 2, result.ground }, { 0.125, true, plank })
end

function tests.test_responses_beat_the_filter_which_beats_the_layers_and_hits_say_which_applied()
    local world, hero = scene()
    local first = world:add(box(20, 0, 10, 10, "other"))
    for _, x in ipairs({ 40, 60, 80, 900 }) do
        world:add(box(x, 0, 10, 10, "other"))
    end
    local asked, met = {}, {}
    local function filter(other, mover)
        asked[#asked + 1] = world:getValue(other)
        local aside = { dryRun = true, filter = function() return "ignore" end }
        assertEquals(world:moveBy(mover, 30, 0, aside), 30)
        return ({ [20] = "stop", [40] = "cross", [80] = "bounce" })[world:getValue(other)]
    end
    local x, y, result = world:moveBy(hero, 75, 0,
        { slide = "default", responses = { [first] = "ignore" }, filter = filter })
    for i, hit in ipairs(result.hits) do
        met[i] = { world:getValue(hit.body), hit.response, tidy(hit.moverX, hit.moverY) }
    end
    assertEquals(asked, { 20, 40, 60, 80 })
    assertEquals(met, { { 40, "cross", { 30, 0 } }, { 80, "bounce", { 70, 0 } } })
    assertEquals(tidy(x, y), { 65, 0 })
end

function tests.test_a_filter_that_fails_leaves_the_body_and_one_may_remove_bodies_or_the_world()
    local world, hero, near, far = scene(box(20, 0, 10, 10), box(40, 0, 10, 10))
    local function move(filter)
        return (world:moveBy(hero, 50, 0, { filter = filter }))
    end
    luaunit.assertErrorMsgContains("unknown response 'touch'", move, function() return "touch" end)
    assertEquals(move(function() world:removeMany({ near, far }) return "stop" end), 50)
    world:add(box(70, 0, 10, 10))
    luaunit.assertErrorMsgContains("destroyed", move, function() world:destroy() end)
end

function tests.test_a_filter_is_asked_about_all_that_bears_on_a_move()
    math.randomseed(1)
    local function between(low, high)
        return low + (high - low) * math.random()
    end
    for trial = 1, 400 do
        local world, hero = scene()
        for i = 1, 20 do
            local def = box(between(-40, 40), between(-40, 40), between(1, 20), between(1, 20))
            def.angle = i % 2 * between(0, 3)
            world:add(def)
        end
        world:shift(trial % 3 == 0 and 40000 or 0, 0)
        local response = trial % 4 == 0 and "bounce" or "slide"
        local dx, dy = between(-15, 15), between(-15, 15)
        local options = {
            upY = -1, dryRun = true, pushOut = trial % 5 == 0, [response] = "default",
            snap = between(0, 9), stepHeight = between(0, 9), cornerNudge = between(0, 9),
        }
        local byLayer = { world:moveBy(hero, dx, dy, options) }
        options[response], options.filter = "other", function() return response end
        assertEquals({ world:moveBy(hero, dx, dy, options) }, byLayer)
        world:destroy()
    end
end

function tests.test_a_batch_of_moves_ends_as_single_moves_do_with_all_of_their_hits()
    local world, hero = scene()
    local movers, ways, options = { hero }, { 5, 30, 900, 0, -50, 0 }, { cross = "default" }
    for i = 1, 40 do
        movers[i + 1] = world:add(box(20 * i, 0, 10, 10))
    end
    local twin = world:clone()
    local ends, count = world:moveMany({ unpack(movers, 1, 3) }, ways, options)
    for i = 1, 3 do
        local _, _, single = twin:moveBy(movers[i], ways[2 * i - 1], ways[2 * i], options)
        assertEquals(ends[i], single)
    end
    assertEquals({ count, #ends[2].hits, world:getHash() }, { 3, 39, twin:getHash() })
end

return tests
