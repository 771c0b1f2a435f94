-- A small platformer. `make lua-example` runs it.
local game = require("game")
local paint = require("paint")

local LONGEST_FRAME = 1 / 30
local showsOutlines = false

function love.load()
    game.start()
end

---@param dt number
function love.update(dt)
    local isDown = love.keyboard.isDown
    local run = (isDown("right") and 1 or 0) - (isDown("left") and 1 or 0)
    game.update(math.min(dt, LONGEST_FRAME), run, isDown("up"), isDown("down"))
end

---@param key string
function love.keypressed(key)
    if key == "space" then
        game.shoot()
    elseif key == "tab" then
        showsOutlines = not showsOutlines
    elseif key == "r" then
        game.start()
    elseif key == "escape" then
        love.event.quit()
    end
end

function love.draw()
    paint(showsOutlines)
end
