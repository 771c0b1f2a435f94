-- Moving a body as far as the world lets it.
local buffer = require("hitgrid.buffer")
local C = require("hitgrid.library")
local check = require("hitgrid.check")
local readFilter = require("hitgrid.filter")
local results = require("hitgrid.results")
local worlds = require("hitgrid.world")

---@class hitgrid.World
local World = worlds.World
local pointerOf = worlds.pointerOf

---If none of the four responses is given, the body slides on everything.
---@class hitgrid.MoveOptions
---@field slide? hitgrid.LayerNames Layers to glide along.
---@field stop? hitgrid.LayerNames Layers that end the move.
---@field bounce? hitgrid.LayerNames Layers to be mirrored off.
---@field cross? hitgrid.LayerNames Layers to pass through and report.
---@field upX? number Away from the ground. With neither upX nor upY, every surface is a wall.
---@field upY? number
---@field snap? number Stay on ground that falls away by at most this much.
---@field maxSlope? number The steepest ground, in radians.
---@field ignore? hitgrid.Body|false A body to pass unseen.
---@field dropThrough? boolean Fall through one-way platforms.
---@field dryRun? boolean Report the move, but leave the body where it is.

---@class (exact) hitgrid.MoveResult
---@field hits hitgrid.Hit[] In order.
---@field dx number The move as its slides and bounces turned it.
---@field dy number
---@field ground hitgrid.Body|false
---@field ceiling hitgrid.Body|false
---@field wall hitgrid.Body|false
---@field groundNormalX number
---@field groundNormalY number
---@field wallNormalX number
---@field wallNormalY number
---@field groundColumn integer|false The tile, if the ground is a tile map.
---@field groundRow integer|false

---@class hitgrid.PlatformOptions
---@field riders hitgrid.LayerNames Layers that it carries and shoves.
---@field walls? hitgrid.LayerNames Layers that block those, besides the platform's own.
---@field upX? number Away from the ground. With neither upX nor upY, it only shoves.
---@field upY? number
---@field maxSlope? number The steepest ground, in radians.
---@field squeeze? number How far a pinned rider may slip aside, on top of twice the move.

local checkOptions = check.fields("move",
    "slide stop bounce cross upX upY snap maxSlope ignore dropThrough dryRun")
local move, ended = buffer.struct("hg_move"), buffer.struct("hg_move_result")
local up = move.up
local hits = buffer.array("hg_hit")

---@param options hitgrid.MoveOptions
---@param layers hitgrid.Layers
local function readOptions(options, layers)
    move.slide, move.stop = layers:mask(options.slide, 0), layers:mask(options.stop, 0)
    move.bounce, move.cross = layers:mask(options.bounce, 0), layers:mask(options.cross, 0)
    up[0], up[1] = check.number(options.upX, "upX", 0), check.number(options.upY, "upY", 0)
    move.snap = check.number(options.snap, "snap", 0)
    move.max_slope = check.number(options.maxSlope, "maxSlope", 0)
    move.ignore = options.ignore and check.handle(options.ignore, "ignore") or 0
    move.flags = check.flag(options.dropThrough, "dropThrough", C.HG_MOVE_DROP_THROUGH, false)
        + check.flag(options.dryRun, "dryRun", C.HG_MOVE_DRY_RUN, false)
end

---@param pointer ffi.cdata*
---@param body hitgrid.Body
---@param isDryRun? boolean It is not a change, so the world has no sentence on it.
local function run(pointer, body, isDryRun)
    move.hits, move.hit_capacity = hits.data, hits.capacity
    local status = C.hg_body_move(pointer, body, move, ended)
    if isDryRun then
        check.status(status)
    else
        check.change(pointer, status)
    end
end

---@param out? table
---@return hitgrid.MoveResult
local function resultOf(out)
    local result = results.record(out)
    result.hits = results.records(hits, ended.hit_count, results.hit, rawget(result, "hits"))
    result.dx, result.dy = ended.dx, ended.dy
    result.ground, result.ceiling = results.body(ended.ground), results.body(ended.ceiling)
    result.wall = results.body(ended.wall)
    result.groundNormalX, result.groundNormalY = ended.ground_normal_x, ended.ground_normal_y
    result.wallNormalX, result.wallNormalY = ended.wall_normal_x, ended.wall_normal_y
    result.groundColumn, result.groundRow = results.tile(ended.ground_column, ended.ground_row)
    return result
end

---Moves a body by (dx, dy), as far as the world lets it, and returns where it ended.
---@param body hitgrid.Body
---@param dx number
---@param dy number
---@param options? hitgrid.MoveOptions
---@param out? table
---@return number x, number y, hitgrid.MoveResult result
function World:moveBy(body, dx, dy, options, out)
    local pointer = pointerOf(self)
    local startX, startY = self:getPosition(body)
    if out ~= nil then
        check.table(out, "out")
    end
    options = checkOptions(options)
    readOptions(options, self._layers)
    move.dx, move.dy = check.number(dx, "dx"), check.number(dy, "dy")
    run(pointer, body, options.dryRun)
    if ended.hit_count > hits.capacity then -- Take it back, and make it again with room for all.
        hits:reserve(ended.hit_count)
        if not options.dryRun then
            self:setPosition(body, startX, startY)
        end
        run(pointer, body, options.dryRun)
    end
    return ended.x, ended.y, resultOf(out)
end

local checkPlatformOptions = check.fields("platform", "riders walls upX upY maxSlope squeeze")
local platformMove, stats = buffer.struct("hg_platform_move"), buffer.struct("hg_stats")
local platformUp = platformMove.up
local crushed = buffer.array("hg_body")

---Moves a platform by (dx, dy) through anything, carrying the riders that stand on it and shoving
---those that it runs into.
---@param platform hitgrid.Body
---@param dx number
---@param dy number
---@param options hitgrid.PlatformOptions
---@param out? table
---@return hitgrid.Body[] crushed, integer count
function World:movePlatform(platform, dx, dy, options, out)
    local pointer, layers = pointerOf(self), self._layers
    if out ~= nil then
        check.table(out, "out")
    end
    options = checkPlatformOptions(options)
    platformMove.dx, platformMove.dy = check.number(dx, "dx"), check.number(dy, "dy")
    platformMove.riders = layers:mask(options.riders, 0)
    platformMove.walls = layers:mask(options.walls, 0)
    platformUp[0] = check.number(options.upX, "upX", 0)
    platformUp[1] = check.number(options.upY, "upY", 0)
    platformMove.max_slope = check.number(options.maxSlope, "maxSlope", 0)
    platformMove.squeeze = check.number(options.squeeze, "squeeze", 0)
    -- The move cannot be made again, so there is room for every body.
    check.status(C.hg_world_stats(pointer, stats))
    local count = C.hg_body_move_platform(pointer, check.handle(platform, "platform"), platformMove,
        crushed:reserve(stats.count), crushed.capacity)
    return results.numbers(crushed.data, check.change(pointer, count), out), count
end

---Moves a body at most `maxDistance`, out of all that it overlaps. To be crushed is an event in a
---game and not a fault, so it raises no error.
---@param body hitgrid.Body
---@param maxDistance number
---@param filter? hitgrid.Filter
---@return "free"|"moved"|"crushed"
function World:pushOut(body, maxDistance, filter)
    local pointer = pointerOf(self)
    local moved = C.hg_body_push_out(pointer, check.handle(body, "body"), readFilter(self, filter),
        check.number(maxDistance, "maxDistance"))
    if moved == C.HG_ERROR_CRUSHED then
        return "crushed"
    end
    return check.change(pointer, moved) == 1 and "moved" or "free"
end
