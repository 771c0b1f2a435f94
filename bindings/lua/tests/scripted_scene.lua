-- Plays tests/scene/scripted_scene.c through the Lua API, draw for draw, and prints its hash.
local ffi = require("ffi")
local hitgrid = require("hitgrid")

local LAYERS = { "walker", "bullet", "prop", "level", "pickup" }
local LAYER_BITS = { walker = 1, bullet = 2, prop = 4, level = 8, pickup = 16 }
local LINE_BITS = { shapes = 1, bounds = 2, cells = 4, contacts = 8 }
local PUSHES = { free = 0, moved = 1, crushed = 2 }
local RESPONSES = { "slide", "stop", "bounce", "cross", "ignore" }
local RESPONSE_CODES = { slide = 0, stop = 1, bounce = 2, cross = 3, ignore = 4 }
local MOVE_FLAGS = { "stopAtCeiling", "creaseIsGround", "pushOut", "dryRun", "dropThrough" }
local ACTORS, WALKERS, FRAMES, REPLAYED_FRAMES, CAPACITY, LINES = 120, 12, 24, 4, 16, 512
local COLUMNS, ROWS, TILE, TILE_TYPES, SIDE = 24, 16, 8, 5, 128
local CROWD, CROWD_SIDE, BATCH = 17000, 400, 4

local TRIANGLE = { -4, 3, 4, 3, 1, -5 }
local PENTAGON = { -3, -4, 3, -4, 5, 1, 0, 5, -5, 1 }
local STICK = { -4, -1, 3, 2 }
local RAMP = { 0, TILE, TILE, TILE, TILE, 0 }
local COMB = { 0, 0, 9, 0, 9, 6, 7, 6, 6, 2, 5, 7, 3, 3, 0, 8 }
local OUTLINE = { kind = "outline", points = COMB }

---- Choices ----

local choices = 2463534242

local function xorshift(word)
    word = bit.bxor(word, bit.lshift(word, 13))
    word = bit.bxor(word, bit.rshift(word, 17))
    return bit.bxor(word, bit.lshift(word, 5))
end

local function below(limit)
    choices = xorshift(choices)
    return bit.rshift(choices, 8) % limit
end

local function between(low, high)
    return low + below((high - low) * 16) / 16
end

local function anyShape()
    local size = between(2, 6)
    local shapes = {
        { width = size * 2, height = size + 1 },
        { radius = size, offsetX = 1, offsetY = -2 },
        { radius = 2, height = size + 4 },
        { radius = size / 2, points = STICK },
        { points = TRIANGLE },
        { points = PENTAGON },
        { points = STICK },
        { kind = "outline", points = COMB },
        { kind = "chain", radius = size / 8, points = PENTAGON },
        { offsetY = -size, parts = { { radius = 2, offsetX = -3 }, OUTLINE } },
    }
    return shapes[below(#shapes) + 1]
end

local function placeAnywhere(shape, side)
    shape.x = between(0, side)
    shape.y = between(0, side)
    shape.angle = below(2) == 1 and between(-7, 7) or 0
    return shape
end

local function anyRect(side)
    return between(0, side), between(0, side), between(0, 6), between(0, 6)
end

---- The hash ----

local hash = 0
local pun = ffi.new("union { float value; int32_t bits; }")

local function fold(...)
    for i = 1, select("#", ...) do
        hash = bit.tobit(xorshift(bit.bxor(hash, select(i, ...) or 0)) + 0x9e3779b9)
    end
    return ...
end

local function foldFloats(...)
    for i = 1, select("#", ...) do
        pun.value = select(i, ...)
        fold(pun.bits)
    end
end

local function foldVerdict(verdict)
    fold(verdict and 1 or 0)
    return verdict
end

local function foldRect(x, y, width, height)
    foldFloats(x, y, x + width, y + height)
end

local function foldTile(record)
    fold((record.column or 0) - 1, (record.row or 0) - 1)
end

local function foldIndexes(indexes, count)
    fold(count)
    for _, index in ipairs(indexes) do
        fold(index - 1)
    end
end

local function foldPairs(...)
    local found = {}
    for index, a, b in ... do
        found[index] = { a, b }
    end
    fold(#found)
    for _, pair in ipairs(found) do
        fold(pair[1], pair[2])
    end
end

local function foldContact(contact)
    foldFloats(contact.normalX, contact.normalY, contact.depth, contact.t, contact.x, contact.y)
    if contact.x2 then
        foldFloats(contact.x2, contact.y2)
    end
    foldTile(contact)
    foldVerdict(contact.began)
    fold(contact.partA - 1, contact.partB - 1)
end

local function foldContactIfAny(contact)
    if foldVerdict(contact) then
        foldContact(contact)
    end
end

local function foldHit(hit)
    fold(hit.body)
    foldFloats(hit.t, hit.distance, hit.x, hit.y, hit.normalX, hit.normalY)
    foldVerdict(hit.startedInside)
    foldTile(hit)
    fold(hit.part - 1)
end

local function foldHits(hits)
    for i = 1, math.min(fold(#hits), CAPACITY) do
        foldHit(hits[i])
    end
end

local function foldSpans(spans)
    for i = 1, math.min(fold(#spans), CAPACITY) do
        foldHit(spans[i].entry)
        foldHit(spans[i].exit)
        foldVerdict(spans[i].endedInside)
    end
end

local function foldUnorderedWatch(world, watch)
    local count, sum = 0, 0
    for index, a, b in world:pairs(watch) do
        count, sum = index, sum + (world:getValue(a) + 1) * (world:getValue(b) + ACTORS)
    end
    fold(count, sum)
end

local function foldBodies(bodies, count)
    fold(count, unpack(bodies, 1, math.min(count, CAPACITY)))
end

local function foldWatch(world, watch, options)
    foldPairs(world:pairs(watch))
    if options.events then
        foldPairs(world:entered(watch))
        foldPairs(world:exited(watch))
    else
        fold(0, 0)
    end
    if options.contacts or options.swept then
        for _, _, _, contact in world:contacts(watch) do
            foldContact(contact)
        end
    end
end

local function foldWorld(world)
    local digits = world:getHash()
    fold(tonumber(digits:sub(9), 16), tonumber(digits:sub(1, 8), 16))
end

---- Without a world ----

local function testTwoShapes()
    local a, b = anyShape(), anyShape()
    placeAnywhere(a, 16)
    placeAnywhere(b, 16)
    local way = placeAnywhere({}, 24)
    local options = { touchingCounts = below(2) == 1 }
    foldVerdict(hitgrid.overlaps(a, b, options))
    foldContactIfAny(hitgrid.collide(a, b, options))
    foldFloats(hitgrid.distance(a, b))
    foldHits({ hitgrid.cast(a, way.x, way.y, b, options) })
    foldRect(hitgrid.getRect(a))
end

local function splitAnOutline()
    local pieces = hitgrid.splitOutline(COMB)
    fold(#pieces)
    for _, piece in ipairs(pieces) do
        foldFloats(unpack(piece.points))
    end
end

local function searchRects()
    local rects = {}
    for i = 1, 4 * CROWD, 4 do
        rects[i], rects[i + 1], rects[i + 2], rects[i + 3] = anyRect(CROWD_SIDE)
    end
    local function slice(first, count)
        return table.move(rects, 4 * first + 1, 4 * (first + count), 1, {})
    end
    local broadphase = hitgrid.newBroadphase({ touchingCounts = true })
    foldIndexes(broadphase:findPairs(rects))
    foldIndexes(broadphase:findPairsBetween(slice(0, 300), slice(300, 2000)))
end

---- A small game ----

local WATCHES = {
    { { "walker", "pickup" }, { "walker", "pickup", "prop" }, { contacts = true } },
    { "walker", { "pickup", "level" }, { events = true } },
    { "bullet", { "prop", "level" }, { swept = true, first = true } },
    { "bullet", { "bullet", "walker" }, { swept = true, events = true } },
    { "prop", { "prop", "level" }, { contacts = true, first = true } },
}

local function addLevel(world)
    local tiles = {}
    for i = 1, COLUMNS * ROWS do
        local tile = i <= COLUMNS * (ROWS - 1) and below(24) or 1
        tiles[i] = tile < TILE_TYPES and tile or 0
    end
    return fold(world:addTilemap({
        tiles = tiles, overhang = 1,
        types = { "solid", "oneWay", { shape = { points = RAMP } }, { shape = OUTLINE } },
        columns = COLUMNS, rows = ROWS, tileWidth = TILE, x = -32, y = 4, layer = "level",
    }))
end

local function addActor(world, number)
    local def = placeAnywhere(anyShape(), SIDE)
    def.group, def.value = number % 5, number
    def.layer = number < WALKERS and "walker" or ({ "bullet", "prop", "pickup" })[number % 3 + 1]
    return fold(world:add(def))
end

local function setUp(world)
    local game = { world = world, map = addLevel(world), actors = {}, watches = {} }
    for number = 0, ACTORS - 1 do
        game.actors[number] = addActor(world, number)
    end
    for i, watch in ipairs(WATCHES) do
        game.watches[i] = fold(world:watch(unpack(watch)))
    end
    game.unordered = fold(world:watch({ "bullet", "prop" }, { "prop", "pickup" },
        { unordered = true }))
    return game
end

local function changeAnActor(game)
    local world, number = game.world, WALKERS + below(ACTORS - WALKERS)
    local body, shape, pose = game.actors[number], anyShape(), placeAnywhere({}, SIDE)
    local change = below(12)
    if change == 0 then
        world:remove(body)
        game.actors[number] = addActor(world, number)
    elseif change == 1 then
        world:teleport(body, pose.x, pose.y)
    elseif change == 2 then
        world:setAngle(body, pose.angle)
    elseif change == 3 then
        world:setShape(body, shape)
    elseif change == 4 then
        world:setLayer(body, below(2) == 1 and "prop" or "pickup")
    elseif change == 5 then
        world:setGroup(body, below(5))
    elseif change == 6 then
        world:setEnabled(body, below(3) ~= 0)
    elseif change == 7 then
        world:setOneWay(body, below(2) == 1)
    elseif change == 8 then
        world:setWeight(body, between(1, 9))
    else
        world:setPosition(body, pose.x, pose.y)
    end
end

local function changeInBatches(game)
    local first = WALKERS + below(ACTORS - WALKERS - 2 * BATCH)
    local function batchOf(start, fields)
        local bodies, numbers = {}, {}
        for i = 1, BATCH do
            local pose = placeAnywhere({}, SIDE)
            bodies[i] = game.actors[start + i - 1]
            table.move({ pose.x, pose.y, pose.angle }, 1, fields, #numbers + 1, numbers)
        end
        return bodies, numbers
    end
    game.world:setPoses(batchOf(first, 3))
    game.world:teleportMany(batchOf(first + BATCH, 2))
    game.world:shift(between(-1, 1), between(-1, 1))
end

local function changeATile(game)
    local column, row = below(COLUMNS) + 1, below(ROWS - 1) + 1
    fold(game.world:getTile(game.map, column, row))
    game.world:setTile(game.map, column, row, below(TILE_TYPES))
end

local function foldMove(result)
    foldFloats(result.x, result.y, result.dx, result.dy)
    fold(result.ground, result.ceiling, result.wall, (result.groundPart or 1) - 1)
    foldFloats(result.groundNormalX, result.groundNormalY, result.wallNormalX, result.wallNormalY)
    foldHits(result.hits)
    for i = 1, math.min(#result.hits, CAPACITY) do
        local hit = result.hits[i]
        foldFloats(hit.moverX, hit.moverY)
        fold(RESPONSE_CODES[hit.response])
    end
end

local function walk(game, body)
    fold(PUSHES[game.world:pushOut(body, 6, { layers = { "level", "prop" } })])
    local dx, dy, flag = between(-10, 10), between(-6, 12), MOVE_FLAGS[below(6)]
    local options = {
        slide = { "level", "prop" }, stop = "walker", bounce = "bullet", cross = "pickup",
        upY = -1, snap = 2, stepHeight = between(0, 5), cornerNudge = between(0, 3),
    }
    local response = RESPONSES[below(#RESPONSES) + 1]
    if flag then
        options[flag] = true
    end
    options.responses = below(4) == 0 and { [game.map] = response } or nil
    foldMove(select(3, game.world:moveBy(body, dx, dy, options)))
end

local function walkInABatch(game)
    local bodies, ways = { unpack(game.actors, 0, BATCH - 1) }, {}
    for i = 1, 2 * BATCH do
        ways[i] = between(-10, 10)
    end
    local options = { slide = { "level", "walker" }, cross = "pickup" }
    for _, result in ipairs(game.world:moveMany(bodies, ways, options)) do
        foldMove(result)
    end
end

local function moveAPlatform(game)
    local platform, dx, dy = game.actors[below(ACTORS)], between(-6, 6), between(-6, 6)
    foldBodies(game.world:movePlatform(platform, dx, dy, {
        riders = { "walker", "pickup" }, walls = "level", upY = -1, squeeze = 1,
        turn = below(2) == 1 and between(-1, 1) or 0, stacks = below(2) == 1,
    }))
end

local function layersIn(mask)
    local names = {}
    for _, name in ipairs(LAYERS) do
        names[#names + 1] = bit.band(mask, LAYER_BITS[name]) ~= 0 and name or nil
    end
    return names[1] and names
end

local function ask(game)
    local world, body = game.world, game.actors[below(ACTORS)]
    local filter = { layers = layersIn(below(32)), ignore = body, group = below(5) }
    local at = placeAnywhere(anyShape(), SIDE)
    local x, y, width, height = anyRect(SIDE)
    local dx, dy = between(-40, 40), between(1, 40)
    foldBodies(world:queryPoint(at.x, at.y, filter))
    foldBodies(world:queryRect(x, y, width, height, filter))
    foldBodies(world:queryShape(at, filter))
    foldBodies(world:queryBody(body, filter))
    foldHits(world:queryNearest(at.x, at.y, 20, CAPACITY, filter))
    foldHits({ world:castRay(at.x, at.y, dx, dy, filter) })
    foldVerdict(world:castRayAny(at.x, at.y, dx, dy, filter))
    foldHits(world:castRayAll(at.x, at.y, dx, dy, filter))
    foldHits({ world:castShape(at, dx, dy, filter) })
    foldHits(world:castShapeAll(at, dx, dy, filter))
    foldSpans(world:castRaySpans(at.x, at.y, dx, dy, filter))
    foldContactIfAny(world:collide(body, game.map))
    foldRect(world:getRect(body))
    foldFloats(world:getWeight(body))
    fold(LAYER_BITS[world:getLayer(body)], world:getValue(body))
end

local function castABatch(game)
    local rays, filter = {}, { layers = { "prop", "level", "pickup" } }
    for group = 0, BATCH - 1 do
        local from = placeAnywhere({}, SIDE)
        local ray = { x = from.x, y = from.y, ignore = game.actors[below(ACTORS)], group = group }
        ray.dx, ray.dy = group * between(-9, 9), group * between(-9, 9)
        rays[group + 1] = ray
    end
    local blocked = game.world:castRayAnyMany(rays, filter)
    for i, hit in ipairs(game.world:castRayMany(rays, filter)) do
        foldHits({ hit or nil })
        foldVerdict(blocked[i])
    end
end

local function playAFrame(game)
    local world = game.world
    for _ = 1, 20 do
        changeAnActor(game)
    end
    changeInBatches(game)
    changeATile(game)
    for _ = 1, 4 do
        moveAPlatform(game)
    end
    for number = 0, WALKERS - 1 do
        walk(game, game.actors[number])
    end
    walkInABatch(game)
    world:step()
    for i, watch in ipairs(game.watches) do
        foldWatch(world, watch, WATCHES[i][3])
    end
    foldUnorderedWatch(world, game.unordered)
    world:separate(game.watches[1], { strength = 0.5, fixed = "prop" })
    for _ = 1, 8 do
        ask(game)
    end
    castABatch(game)
    foldWorld(world)
end

local function draw(world)
    local lines, count = world:getDebugLines({
        kinds = { "shapes", "bounds", "contacts" }, x = 40, y = 40, width = 40, height = 40,
    })
    for i = 1, math.min(fold(count), LINES) do
        local line = lines[i]
        foldFloats(line.x1, line.y1, line.x2, line.y2)
        fold(LINE_BITS[line.kind], line.body)
    end
end

local function playTheGame()
    local first = hitgrid.newWorld({ layers = LAYERS, zeroLengthCasts = true })
    local game = setUp(first)
    for _ = 1, FRAMES do
        playAFrame(game)
    end
    game.world = first:clone()
    first:destroy()
    local bytes = game.world:save()
    fold(#bytes)
    game.world:load(bytes)
    foldBodies(game.world:getBodies({ layers = "prop" }))
    fold(#game.world:getWatches())
    for _ = 1, REPLAYED_FRAMES do
        playAFrame(game)
    end
    draw(game.world)
end

---- A crowd ----

local function playTheCrowd()
    local world, options = hitgrid.newWorld(), { contacts = true }
    local watch = fold(world:watch("default", "default", options))
    local bodies, positions = {}, {}
    for i = 1, CROWD do
        bodies[i] = fold(world:add(i % 2 == 0 and { radius = 2 } or { width = 3, height = 4 }))
    end
    for i = 1, 2 * CROWD do
        positions[i] = between(0, CROWD_SIDE)
    end
    world:setPositions(bodies, positions)
    world:step()
    foldWatch(world, watch, options)
    world:separate(watch)
    for _, coordinate in ipairs(world:getPositions(bodies)) do
        foldFloats(coordinate)
    end
    foldWorld(world)
end

for _ = 1, 400 do
    testTwoShapes()
end
splitAnOutline()
searchRects()
playTheGame()
playTheCrowd()
print(bit.tohex(hash))
