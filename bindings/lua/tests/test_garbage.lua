-- A steady frame allocates nothing in Lua. These run with the JIT on, and again with it off.
local luaunit = require("luaunit")
local hitgrid = require("hitgrid")

local tests = {}
local PERIOD, ROUNDS, BALLS = 30, 60, 24

-- The fewest bytes that one period of a scene allocates. The first periods grow buffers, and the
-- JIT allocates traces, but garbage would show in all of them.
local function leastGarbage(frame)
    local least = math.huge
    for _ = 1, ROUNDS do
        collectgarbage("stop")
        local before = collectgarbage("count")
        for number = 1, PERIOD do
            frame(number)
        end
        least = math.min(least, (collectgarbage("count") - before) * 1024)
        collectgarbage("restart")
    end
    return least
end

local function newScene()
    local world = hitgrid.newWorld({ layers = { "ball", "hero", "level" } })
    local scene = { world = world, balls = {}, hero = world:add({ radius = 4, layer = "hero" }) }
    scene.watch = world:watch("ball", nil, { events = true, contacts = true })
    scene.map = world:addTilemap({
        columns = 4, rows = 1, tileWidth = 40, y = 20, tiles = { 1, 1, 1, 1 }, layer = "level",
    })
    for i = 1, BALLS do
        scene.balls[i] = world:add(i % 2 == 0 and { radius = 4 } or { width = 7, height = 7 })
        world:setValue(scene.balls[i], { touches = 0 })
    end
    return scene
end

local function moveBalls(scene, number)
    for i, ball in ipairs(scene.balls) do
        scene.world:setPosition(ball, (i * 7 + number * i) % 120, (i * 5 + number) % 22)
    end
end

local function counter()
    return setmetatable({}, { __index = function() return 0 end })
end

local function assertSawAll(seen, names)
    for name in names:gmatch("%S+") do
        luaunit.assertTrue(seen[name] > 0, name)
    end
end

function tests.test_the_measure_sees_one_fresh_result_a_frame()
    local scene = newScene()
    luaunit.assertTrue(leastGarbage(function()
        scene.found = scene.world:queryPoint(0, 0)
    end) > 0)
end

function tests.test_changes_steps_loops_and_snapshots_make_no_garbage()
    local scene, seen, contact, positions, stats = newScene(), counter(), {}, {}, {}
    local world, watch, ball = scene.world, scene.watch, scene.balls[1]
    local snapshot, gently = world:clone(), { strength = 0.5, fixed = { "hero", "level" } }
    local alone, pose, place = { ball }, { 9, 9, 1 }, { 5, 5 }
    local triangle = { points = { 0, 0, 6, 0, 0, 6 } }
    luaunit.assertEquals(leastGarbage(function(number)
        moveBalls(scene, number)
        world:teleportMany(alone, place)
        world:setPoses(alone, pose)
        world:shift(1, 0)
        world:shift(-1, 0)
        world:setAngle(ball, number)
        world:setShape(ball, triangle)
        world:setLayer(ball, "ball")
        world:setEnabled(ball, number % 2 == 0)
        world:setTile(scene.map, 1, 1, 1 - world:getTile(scene.map, 1, 1))
        world:step()
        for _, a, b in world:pairs(watch) do
            world:getValue(a).touches = world:getValue(a).touches + world:getRect(b)
            seen[world:getLayer(b)] = 1
        end
        for _, _, _, met in world:contacts(watch, contact) do
            seen.tiles, seen.faces = met.column or seen.tiles, met.x2 and 1 or seen.faces
        end
        for index in world:entered(watch) do
            seen.entered = index
        end
        for index in world:exited(watch) do
            seen.exited = index
        end
        world:separate(watch, gently)
        world:setPositions(scene.balls, world:getPositions(scene.balls, positions))
        seen.bytes = world:getStats(stats).bytes
        snapshot:copyFrom(world)
    end), 0)
    assertSawAll(seen, "ball hero level tiles faces entered exited bytes")
end

function tests.test_queries_and_the_mover_make_no_garbage()
    local scene, seen = newScene(), counter()
    local world, hero = scene.world, scene.hero
    local found, hits, hit, contact, moved, lines = {}, {}, {}, {}, {}, {}
    local filter, blast = { layers = { "ball", "level" }, ignore = hero }, { y = 10, radius = 12 }
    local walking, solid = { slide = "level", cross = { "ball" }, upY = -1 }, { layers = "level" }
    local view = { kinds = { "shapes", "bounds" }, x = 0, y = 0, width = 20, height = 20 }
    luaunit.assertEquals(leastGarbage(function(number)
        moveBalls(scene, number)
        blast.x = number * 4
        world:teleport(hero, blast.x, 18)
        seen.pushed = world:pushOut(hero, 8, solid) == "moved" and 1 or seen.pushed
        local _, _, result = world:moveBy(hero, 10, 5, walking, moved)
        seen.ground, seen.hits = result.ground or seen.ground, seen.hits + #result.hits
        seen.point = seen.point + #world:queryPoint(blast.x, 10, filter, found)
        seen.rect = seen.rect + #world:queryRect(0, 0, blast.x, 30, filter, found)
        seen.shape = seen.shape + #world:queryShape(blast, filter, found)
        seen.body = seen.body + #world:queryBody(hero, nil, found)
        seen.near = seen.near + #world:queryNearest(blast.x, 0, 15, 5, filter, hits)
        seen.all = seen.all + #world:castRayAll(0, 10, blast.x, 0, filter, hits)
        seen.ray = world:castRay(0, 10, blast.x, 0, filter, hit) and 1 or seen.ray
        seen.any = world:castRayAny(0, 10, blast.x, 0, filter) and 1 or seen.any
        seen.cast = world:castShape(blast, 0, 10, filter, hit) and 1 or seen.cast
        seen.met = world:collide(scene.balls[3], scene.map, contact) and 1 or seen.met
        seen.lines = seen.lines + #world:getDebugLines(view, lines)
    end), 0)
    assertSawAll(seen, "pushed ground hits point rect shape body near all ray any cast met lines")
end

function tests.test_spans_and_batches_of_rays_make_no_garbage()
    local scene, seen, spans, hits, firsts, blocked = newScene(), counter(), {}, {}, {}, {}
    local world, ball = scene.world, { y = 10, radius = 2 }
    local rays = { { x = 60, y = 0, dx = 0, dy = 1 }, { x = 0, y = 10, dx = 99, dy = 0 } }
    luaunit.assertEquals(leastGarbage(function(number)
        moveBalls(scene, number)
        seen.spans = seen.spans + #world:castRaySpans(0, 10, 4 * number, 0, nil, spans)
        seen.all = seen.all + #world:castShapeAll(ball, 4 * number, 0, nil, hits)
        seen[world:castRayMany(rays, nil, firsts)[1] and "hit" or "miss"] = 1
        seen[world:castRayAnyMany(rays, nil, blocked)[1] and "blocked" or "clear"] = 1
    end), 0)
    assertSawAll(seen, "spans all hit miss blocked clear")
end

function tests.test_filters_responses_and_batches_of_moves_make_no_garbage()
    local scene, seen, moved, ends = newScene(), counter(), {}, {}
    local world, hero = scene.world, scene.hero
    local picky = { responses = { [scene.map] = "slide" }, filter = function() return "cross" end }
    local movers, ways, crossing = { hero, scene.balls[1] }, { -9, 0, 9, 0 }, { cross = "ball" }
    luaunit.assertEquals(leastGarbage(function(number)
        moveBalls(scene, number)
        world:teleport(hero, number * 4, 10)
        seen.hits = seen.hits + #select(3, world:moveBy(hero, 10, 0, picky, moved)).hits
        seen.batch = seen.batch + #world:moveMany(movers, ways, crossing, ends)[1].hits
    end), 0)
    assertSawAll(seen, "hits batch")
end

function tests.test_shapes_and_the_broad_phase_make_no_garbage()
    local broadphase, seen, indexes, contact, hit = hitgrid.newBroadphase(), counter(), {}, {}, {}
    local a, b = { radius = 5 }, { x = 10, points = { 0, -5, 5, 5, -5, 5 } }
    local rects = { 0, 0, 5, 5, 10, 0, 5, 5, 12, 0, 5, 5 }
    luaunit.assertEquals(leastGarbage(function(number)
        a.x, rects[1] = number, number
        seen.overlaps = hitgrid.overlaps(a, b) and 1 or seen.overlaps
        seen.collide = hitgrid.collide(a, b, nil, contact) and 1 or seen.collide
        seen.cast = hitgrid.cast(a, 9, 0, b, nil, hit) and 1 or seen.cast
        seen.distance = seen.distance + hitgrid.distance(a, b)
        seen.pairs = seen.pairs + #broadphase:findPairs(rects, indexes)
        seen.between = seen.between + #broadphase:findPairsBetween(rects, rects, indexes)
    end), 0)
    assertSawAll(seen, "overlaps collide cast distance pairs between")
end

return tests
