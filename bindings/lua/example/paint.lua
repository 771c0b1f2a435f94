-- Draws the game.
local game = require("game")
local level = require("level")

local graphics = love.graphics
local SKY, HILL = { 0.11, 0.13, 0.22 }, { 0.14, 0.17, 0.28 }
local EARTH, GRASS, PLANK = { 0.27, 0.24, 0.33 }, { 0.36, 0.72, 0.52 }, { 0.78, 0.58, 0.38 }
local GOLD, HERO, SLIME = { 1, 0.8, 0.25 }, { 0.4, 0.72, 1 }, { 0.93, 0.36, 0.5 }
local WHITE = { 0.93, 0.95, 1 }
local HELP = "Arrows: run, jump and drop     Space: shoot     Tab: outlines     R: restart"
local OUTLINES = { kinds = "shapes" }

local font = graphics.newFont(15)
local lines = {}

---@param tile integer
---@param isOpenAbove boolean
local function paintTile(tile, isOpenAbove)
    local size, tileType = level.size, level.types[tile]
    local points = tileType.shape and tileType.shape.points
    graphics.setColor(tileType.kind == "oneWay" and PLANK or EARTH)
    if points then
        graphics.polygon("fill", points)
    else
        graphics.rectangle("fill", 0, 0, size, size)
    end
    graphics.setColor(GRASS)
    if points and tileType.kind ~= "oneWay" then
        local left, right = points[2], points[4]
        graphics.polygon("fill", 0, left, size, right, size, right + 5, 0, left + 5)
    elseif not points and isOpenAbove then
        graphics.rectangle("fill", 0, 0, size, 5)
    end
end

local function paintLevel()
    graphics.clear(SKY)
    graphics.setColor(HILL)
    graphics.circle("fill", 190, 560, 300)
    graphics.circle("fill", 620, 600, 390)
    for i = #level.tiles, 1, -1 do -- From the bottom, since grass on a ramp hangs over a little.
        if level.tiles[i] ~= 0 then
            local column, row = (i - 1) % level.columns, math.floor((i - 1) / level.columns)
            graphics.push()
            graphics.translate(column * level.size, row * level.size)
            paintTile(level.tiles[i], level.tiles[i - level.columns] == 0)
            graphics.pop()
        end
    end
end

---@param thing Thing
local function paintThing(thing)
    local layer = game.world:getLayer(thing.body)
    local x, y, width, height = game.world:getRect(thing.body)
    local middle = x + width / 2
    if layer == "coin" then
        graphics.setColor(GOLD)
        graphics.circle("fill", middle, y + height / 2, width / 2, 24)
    elseif layer == "bullet" then
        graphics.setColor(WHITE)
        graphics.rectangle("fill", middle - 7, y + 1, 14, height - 2, 2)
    else
        graphics.setColor(layer == "hero" and HERO or SLIME)
        graphics.rectangle("fill", x, y, width, height, layer == "hero" and 10 or 6)
        graphics.setColor(SKY)
        graphics.circle("fill", middle + thing.facing * 6, y + 9, 2, 12)
        graphics.circle("fill", middle - thing.facing, y + 9, 2, 12)
    end
end

---@param showsOutlines boolean
return function(showsOutlines)
    paintLevel()
    for thing in pairs(game.things) do
        paintThing(thing)
    end
    graphics.setColor(WHITE)
    if showsOutlines then
        for _, line in ipairs((game.world:getDebugLines(OUTLINES, lines))) do
            graphics.line(line.x1, line.y1, line.x2, line.y2)
        end
    end
    graphics.setFont(font)
    graphics.printf(HELP, 0, 444, graphics.getWidth(), "center")
    graphics.setColor(GOLD)
    local tally = game.score == game.coins and "You found every coin!" or "Coins: %d of %d"
    graphics.print(tally:format(game.score, game.coins), 48, 16)
end
