// A walled square of tiles with floors and pillars, and the hand-written tests against it.
#ifndef BENCH_GAMES_LEVEL_HPP
#define BENCH_GAMES_LEVEL_HPP

#include "plane.hpp"

#include <algorithm>

constexpr float TILE = 16;

struct BoxMove {
    Point end;
    bool is_stopped_in_x, is_stopped_in_y;
};

// The outer wall keeps everything inside, so nothing here tests for the edge of the map.
class Level
{
  public:
    Level(int tiles_a_side, rng &random);

    // Somewhere in an empty tile, at least `margin` from its sides.
    Point open_place(rng &random, float margin) const;
    hg_tilemap_def tilemap(uint32_t layer) const;

    // Moves a box by less than a tile, along x and then along y.
    BoxMove move_box(Point from, Point half_size, Point move) const
    {
        Point at = {from.x + move.x, from.y};
        bool in_x = holds_box(at, half_size);
        if (in_x)
            at.x = against_tile(at.x, half_size.x, move.x);
        at.y += move.y;
        bool in_y = holds_box(at, half_size);
        if (in_y)
            at.y = against_tile(at.y, half_size.y, move.y);
        return {at, in_x, in_y};
    }

    // Whether the order of the axes matters to a move. A true sweep may then end at either place.
    bool rounds_a_corner(Point from, Point half_size, Point move) const;

    // Whether a box is more than SKIN deep in a solid tile.
    bool holds_box(Point centre, Point half_size) const
    {
        Point low = centre - half_size, high = centre + half_size;
        int left = line_of(low.x + SKIN), right = line_of(high.x - SKIN);
        for (int row = line_of(low.y + SKIN); row <= line_of(high.y - SKIN); row++)
            for (int column = left; column <= right; column++)
                if (tiles[row * side + column])
                    return true;
        return false;
    }

    bool holds_point(Point point) const
    {
        return tiles[line_of(point.y) * side + line_of(point.x)];
    }

    // Pushes a circle out of the tiles that it overlaps. Its centre must be in the open.
    Point push_out(Point centre, float radius) const
    {
        int left = line_of(centre.x - radius), right = line_of(centre.x + radius);
        int top = line_of(centre.y - radius), bottom = line_of(centre.y + radius);
        for (int row = top; row <= bottom; row++)
            for (int column = left; column <= right; column++) {
                if (!tiles[row * side + column])
                    continue;
                Point out = centre - Point{std::clamp(centre.x, edge(column), edge(column + 1)),
                                           std::clamp(centre.y, edge(row), edge(row + 1))};
                if (squared(out) < radius * radius)
                    centre += along(out, radius) - out;
            }
        return centre;
    }

    // The fraction of a ray at which it meets a solid tile, or NEVER. It steps from tile to tile.
    float time_to_wall(Point from, Point move) const
    {
        int column = line_of(from.x), row = line_of(from.y), tile = row * side + column;
        int step_x = move.x > 0 ? 1 : -1, step_y = move.y > 0 ? side : -side;
        float per_x = TILE / std::abs(move.x), per_y = TILE / std::abs(move.y);
        float next_x = move.x != 0 ? (edge(column + (move.x > 0)) - from.x) / move.x : NEVER;
        float next_y = move.y != 0 ? (edge(row + (move.y > 0)) - from.y) / move.y : NEVER;
        float t = 0;
        while (!tiles[tile]) {
            t = std::min(next_x, next_y);
            if (t > 1)
                return NEVER;
            if (next_x < next_y) {
                tile += step_x;
                next_x += per_x;
            } else {
                tile += step_y;
                next_y += per_y;
            }
        }
        return t;
    }

  private:
    // A box that rests on a tile is not in it. This is several floats wide at the far side.
    static constexpr float SKIN = 1.0F / 256;

    static int line_of(float coordinate)
    {
        return static_cast<int>(coordinate / TILE);
    }

    static float edge(int line)
    {
        return static_cast<float>(line) * TILE;
    }

    static float against_tile(float centre, float half, float speed)
    {
        return speed > 0 ? edge(line_of(centre + half)) - half
                         : edge(line_of(centre - half) + 1) + half;
    }

    int side;
    std::vector<uint16_t> tiles;
};

#endif
