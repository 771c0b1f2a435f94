-- The rules: collect every coin, and shoot the slimes before they send you back to the start.
local hitgrid = require("hitgrid")
local level = require("level")

---@class Thing
---@field body hitgrid.Body
---@field facing number 1 or -1.
---@field fall number Speed downward.

local GRAVITY, JUMP_SPEED, RUN_SPEED, SLIME_SPEED, BULLET_SPEED = 1500, 590, 190, 45, 900

-- These tables are made once and used again, so that walking makes no garbage.
local walking = { slide = "level", upY = -1, snap = 6, dropThrough = false }
local ONLY_LEVEL = { layers = "level" }
local moved = {}

local game = { score = 0, coins = 0 }
local world, startX, startY ---@type hitgrid.World, number, number
local touches, shots ---@type hitgrid.Watch, hitgrid.Watch

---@param def hitgrid.BodyDef
---@return Thing
local function spawn(def)
    local thing = { facing = 1, fall = 0 }
    def.value = thing
    thing.body = world:add(def)
    game.things[thing] = true
    return thing
end

---@param body hitgrid.Body
local function despawn(body)
    if world:has(body) then
        game.things[world:getValue(body)] = nil
        world:remove(body)
    end
end

function game.start()
    world = hitgrid.newWorld({ layers = { "level", "hero", "coin", "slime", "bullet" } })
    game.world, game.things, game.score, game.coins = world, {}, 0, 0
    touches = world:watch("hero", { "coin", "slime" }, { events = true })
    shots = world:watch("bullet", { "slime", "level" }, { swept = true, first = true })
    world:addTilemap({
        columns = level.columns, rows = level.rows, tileWidth = level.size,
        tiles = level.tiles, types = level.types, layer = "level",
    })
    for _, at in ipairs(level.things) do
        if at.mark == "@" then
            startX, startY = at.x, at.y
            game.hero = spawn({ x = at.x, y = at.y, radius = 10, height = 30, layer = "hero" })
        elseif at.mark == "s" then
            spawn({ x = at.x, y = at.y, width = 26, height = 18, layer = "slime" })
        else
            spawn({ x = at.x, y = at.y, radius = 8, layer = "coin" })
            game.coins = game.coins + 1
        end
    end
end

function game.shoot()
    local x, y = world:getPosition(game.hero.body)
    spawn({ x = x, y = y + 3, radius = 3, layer = "bullet" }).facing = game.hero.facing
end

---@param thing Thing
---@param speed number
---@param dt number
---@param isDropping boolean
---@return number x, number y, hitgrid.MoveResult result
local function walk(thing, speed, dt, isDropping)
    thing.fall = thing.fall + GRAVITY * dt
    walking.dropThrough = isDropping
    local x, y, result = world:moveBy(thing.body, speed * dt, thing.fall * dt, walking, moved)
    if result.ground or result.ceiling then
        thing.fall = 0
    end
    return x, y, result
end

---A slime turns round at a wall, and where a ray finds no ground ahead.
---@param slime Thing
---@param dt number
local function patrol(slime, dt)
    local x, y, result = walk(slime, slime.facing * SLIME_SPEED, dt, false)
    local isAtEdge = not world:castRayAny(x + slime.facing * 16, y, 0, level.size, ONLY_LEVEL)
    if result.wall or (result.ground and isAtEdge) then
        slime.facing = -slime.facing
    end
end

local function resolveMeetings()
    for _, bullet, target in world:pairs(shots) do
        despawn(bullet)
        if world:getLayer(target) == "slime" then
            despawn(target)
        end
    end
    for _, hero, other in world:entered(touches) do
        if world:getLayer(other) == "coin" then
            despawn(other)
            game.score = game.score + 1
        else
            world:teleport(hero, startX, startY)
        end
    end
end

---@param dt number
---@param run number -1, 0 or 1.
---@param isJumping boolean
---@param isDropping boolean
function game.update(dt, run, isJumping, isDropping)
    local hero = game.hero
    hero.facing = run ~= 0 and run or hero.facing
    local _, _, result = walk(hero, run * RUN_SPEED, dt, isDropping)
    if isJumping and result.ground then
        hero.fall = -JUMP_SPEED
    end
    for thing in pairs(game.things) do
        local layer = world:getLayer(thing.body)
        if layer == "slime" then
            patrol(thing, dt)
        elseif layer == "bullet" then
            local x, y = world:getPosition(thing.body)
            world:setPosition(thing.body, x + thing.facing * BULLET_SPEED * dt, y)
        end
    end
    world:step()
    resolveMeetings()
end

return game
