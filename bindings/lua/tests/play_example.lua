-- Stands in for the example's main.lua, which is beside it as example_main.lua. It plays the game
-- by the keyboard, checks what happens, and writes a screenshot to $SCREENSHOT.
function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end

require("example_main")
local game = require("game")

local held = {}
local update, draw = love.update, love.draw
love.update = nil

function love.keyboard.isDown(key)
    return held[key] or false
end

local function hold(frames, keys)
    held = keys
    for _ = 1, frames do
        update(1 / 60)
    end
    return game.world:getPosition(game.hero.body)
end

local function count(layer)
    return #game.world:queryRect(0, 0, 800, 480, { layers = layer })
end

local function assertNear(value, expected, what)
    assert(math.abs(value - expected) < 0.5, ("%s: %g, not %g"):format(what, value, expected))
end

local function play()
    local FLOOR, HILLTOP, PLATFORM = 401, 337, 305
    assertNear(select(2, hold(20, {})), FLOOR, "the hero lands")
    hold(30, { right = true })
    hold(1, { up = true })
    assertNear(select(2, hold(60, {})), PLATFORM, "he jumps through a platform and lands on it")
    assertNear(select(2, hold(40, { down = true })), FLOOR, "he drops through it")
    assertNear(select(2, hold(90, { right = true })), HILLTOP, "he walks up the ramp")
    assert(game.score == 5, "he has five coins, not " .. game.score)
    assertNear(select(2, hold(47, { right = true })), FLOOR, "he walks down the other side")
    for _ = 1, 8 do
        love.keypressed("space")
        hold(15, {})
    end
    hold(15, {})
    assert(count("slime") == 2 and count("bullet") == 0, "a slime is shot, and bullets end")
    hold(45, { left = true })
    hold(14, { up = true })
    love.keypressed("space")
    return hold(8, {})
end

function love.draw()
    local x, y = play()
    love.keypressed("tab")
    draw()
    love.keypressed("tab")
    draw()
    love.graphics.captureScreenshot(function(image)
        local file = assert(io.open(assert(os.getenv("SCREENSHOT")), "wb"))
        file:write(image:encode("png"):getString())
        file:close()
        local red, _, blue = image:getPixel(x, y + 5)
        assert(blue > 0.9 and red < 0.5, "the hero is drawn where his body is")
        print("The example plays.")
        love.event.quit()
    end)
    love.draw = nil
end
