#include "level.hpp"

namespace
{

constexpr int TILES_FOR_EACH_WALL = 70, SHORTEST_WALL = 2, LONGEST_WALL = 10;

int random_int(rng &random, int limit)
{
    return static_cast<int>(random_below(&random, limit));
}

} // namespace

Level::Level(int tiles_a_side, rng &random) : side(tiles_a_side), tiles(side * side)
{
    for (int wall = 0; wall < side * side / TILES_FOR_EACH_WALL; wall++) {
        int column = random_int(random, side - LONGEST_WALL);
        int row = random_int(random, side - LONGEST_WALL);
        int span = SHORTEST_WALL + random_int(random, LONGEST_WALL - SHORTEST_WALL + 1);
        bool is_pillar = wall % 4 == 0;
        for (int i = 0; i < span; i++)
            tiles[row * side + column + i * (is_pillar ? side : 1)] = HG_TILE_SOLID;
    }
    for (int i = 0; i < side; i++)
        for (int tile : {i, (side - 1) * side + i, i * side, i * side + side - 1})
            tiles[tile] = HG_TILE_SOLID;
}

Point Level::open_place(rng &random, float margin) const
{
    for (;;) {
        int tile = random_int(random, side * side);
        if (!tiles[tile])
            return Point{edge(tile % side), edge(tile / side)} +
                   random_place(random, margin, TILE - margin);
    }
}

hg_tilemap_def Level::tilemap(uint32_t layer) const
{
    hg_tilemap_def def = {};
    def.tiles = tiles.data();
    def.columns = def.rows = side;
    def.tile_width = TILE;
    def.layer = layer;
    return def;
}

bool Level::rounds_a_corner(Point from, Point half_size, Point move) const
{
    Point x_first = move_box(from, half_size, move).end;
    Point y_first =
        move_box(move_box(from, half_size, {0, move.y}).end, half_size, {move.x, 0}).end;
    return length(x_first - y_first) > SKIN;
}
