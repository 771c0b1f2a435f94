// The uniform grid of the hand-written sides: points in a square of known size, counting-sorted
// into cells. Cells side by side are one run, and an empty border spares the tests for an edge.
#ifndef BENCH_GAMES_GRID_HPP
#define BENCH_GAMES_GRID_HPP

#include "plane.hpp"

#include <algorithm>

class Grid
{
  public:
    // In the order of the cells: each point's index in the game, and its place.
    std::vector<uint32_t> ids;
    std::vector<Point> at;

    Grid(float side, float cell_size, uint32_t count)
        : ids(count), at(count), columns(static_cast<int64_t>(side / cell_size) + 3),
          cells_per_unit(1 / cell_size), cells(count), starts(columns * columns + 2)
    {
    }

    // Takes the first `count` of any items that have an x and a y.
    template <typename Item> void fill(const std::vector<Item> &items)
    {
        // The counts go two places up, so that handing out slots leaves each start in its place.
        std::fill(starts.begin(), starts.end(), 0);
        for (size_t i = 0; i < ids.size(); i++) {
            cells[i] = static_cast<uint32_t>(line_of(items[i].y) * columns + line_of(items[i].x));
            starts[cells[i] + 2]++;
        }
        uint32_t total = 0;
        for (uint32_t &start : starts)
            start = total += start;
        for (size_t i = 0; i < ids.size(); i++) {
            uint32_t slot = starts[cells[i] + 1]++;
            ids[slot] = static_cast<uint32_t>(i);
            at[slot] = {items[i].x, items[i].y};
        }
    }

    // Visits, once, each two slots in the same or neighbouring cells.
    template <typename Visit> void for_each_pair(Visit visit) const
    {
        for (uint32_t i = 0, count = static_cast<uint32_t>(ids.size()); i < count; i++) {
            const uint32_t *own = &starts[cells[ids[i]]], *below = own + columns;
            for (uint32_t j = i + 1, end = own[2]; j < end; j++)
                visit(i, j);
            for (uint32_t j = below[-1], end = below[2]; j < end; j++)
                visit(i, j);
        }
    }

    // Visits each slot in the cells that a box touches.
    template <typename Visit> void for_each_near(const hg_aabb &box, Visit visit) const
    {
        int64_t left = line_of(box.min_x), right = line_of(box.max_x);
        for (int64_t row = line_of(box.min_y), last = line_of(box.max_y); row <= last; row++) {
            const uint32_t *line = &starts[row * columns];
            for (uint32_t j = line[left], end = line[right + 1]; j < end; j++)
                visit(j);
        }
    }

  private:
    int64_t line_of(float coordinate) const
    {
        return std::clamp<int64_t>(static_cast<int64_t>(coordinate * cells_per_unit) + 1, 1,
                                   columns - 2);
    }

    int64_t columns;
    float cells_per_unit;
    std::vector<uint32_t> cells, starts;
};

#endif
