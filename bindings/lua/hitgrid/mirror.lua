---Makes one table the same as another, in place, so that a snapshot in each frame makes no garbage.
---@param to table
---@param from table
return function(to, from)
    for key in pairs(to) do
        to[key] = from[key]
    end
    for key, value in pairs(from) do
        to[key] = value
    end
end
