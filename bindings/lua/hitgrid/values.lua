-- The Lua values that a world's bodies carry. A removed body's value outlives it by two steps: the
-- last step's pairs may name the body, and so may the next step's exits.
local C = require("hitgrid.library")
local check = require("hitgrid.check")
local mirror = require("hitgrid.mirror")

---@class hitgrid.Values
---@field package byBody table<hitgrid.Body, any>
---@field package leaving table<hitgrid.Body, true> Removed since the last step.
---@field package left table<hitgrid.Body, true> Removed just before it.
local Values = {}
Values.__index = Values

local NIL = {}

---@return hitgrid.Values
function Values.new()
    return setmetatable({ byBody = {}, leaving = {}, left = {} }, Values)
end

---@param body hitgrid.Body
---@param value any
function Values:set(body, value)
    if type(value) == "nil" then -- A NULL pointer is equal to nil too.
        value = NIL
    end
    self.byBody[body] = value
end

---@param body hitgrid.Body
---@return any
function Values:get(body)
    local value = self.byBody[body]
    if type(value) == "nil" then
        check.handle(body, "body")
        check.status(C.HG_ERROR_STALE)
    elseif rawequal(value, NIL) then
        return nil
    end
    return value
end

---@param body hitgrid.Body
---@param isWatched boolean A world without watches may never step, so it cannot wait for one.
function Values:remove(body, isWatched)
    if isWatched then
        self.leaving[body] = true
    else
        self.byBody[body] = nil
    end
end

function Values:endStep()
    for body in pairs(self.left) do
        self.byBody[body], self.left[body] = nil, nil
    end
    self.leaving, self.left = self.left, self.leaving
end

---@param from hitgrid.Values
function Values:copyFrom(from)
    mirror(self.byBody, from.byBody)
    mirror(self.leaving, from.leaving)
    mirror(self.left, from.left)
end

return Values
