-- # is ground, = is a one-way platform, / and \ are ramps, o is a coin, s a slime and @ the hero.
local PICTURE = [[
#.......................#
#.......................#
#.......................#
#...................o.o.#
#.o.o..............s....#
#..s......o.o.o...#######
#######.................#
#........=======........#
#.......................#
#....o.............o....#
#...====...o.o....====..#
#........../###\........#
#.@..o.o../#####\..o.s..#
#########################
#########################
]]

local SIZE = 32
local NUMBERS = { ["#"] = 1, ["="] = 2, ["/"] = 3, ["\\"] = 4 }

local level = {
    size = SIZE,
    columns = #PICTURE:match("%S+"),
    rows = 0,
    ---@type integer[]
    tiles = {},
    ---@type hitgrid.TileType[]
    types = {
        { kind = "solid" },
        { kind = "oneWay", shape = { points = { 0, 0, SIZE, 0, SIZE, 8, 0, 8 } } },
        { shape = { points = { 0, SIZE, SIZE, 0, SIZE, SIZE } } },
        { shape = { points = { 0, 0, SIZE, SIZE, 0, SIZE } } },
    },
    ---@type { mark: string, x: number, y: number }[]
    things = {},
}

for line in PICTURE:gmatch("%S+") do
    level.rows = level.rows + 1
    for column = 1, level.columns do
        local mark = line:sub(column, column)
        table.insert(level.tiles, NUMBERS[mark] or 0)
        if mark:find("[os@]") then
            local x, y = (column - 0.5) * SIZE, (level.rows - 0.5) * SIZE
            table.insert(level.things, { mark = mark, x = x, y = y })
        end
    end
end

return level
