// The hand-written crowd: list the pairs that are close, then part them in a few passes.
#ifndef BENCH_GAMES_RELAXATION_HPP
#define BENCH_GAMES_RELAXATION_HPP

#include "grid.hpp"

class Relaxation
{
  public:
    // In radii. It is past 2 to take in the pairs that a push will bring together.
    static constexpr float REACH = 2.25F;

    // Moves the points of a grid whose cells are at least REACH radii wide.
    void part(Grid &grid, float radius)
    {
        Point *at = grid.at.data();
        size_t count = 0;
        grid.for_each_pair([&](uint32_t i, uint32_t j) {
            if (count == close.size())
                close.resize(2 * count + 1);
            close[count] = {i, j};
            count += squared(at[j] - at[i]) < REACH * REACH * radius * radius;
        });
        for (int pass = 0; pass < PASSES; pass++)
            for (size_t k = 0; k < count; k++)
                part_two(at[close[k].a], at[close[k].b], radius);
    }

  private:
    static constexpr int PASSES = 4;

    static void part_two(Point &a, Point &b, float radius)
    {
        Point apart = b - a;
        float square = squared(apart);
        if (square >= 4 * radius * radius || square == 0)
            return;
        Point push = apart * (radius / std::sqrt(square) - 0.5F);
        a -= push;
        b += push;
    }

    std::vector<hg_pair> close;
};

// The depths of a body's overlaps, summed, in diameters: the mean over a crowd of equal circles.
inline double mean_overlap(Grid &grid, const std::vector<Point> &at, float radius)
{
    double sum = 0;
    grid.fill(at);
    grid.for_each_pair([&](uint32_t i, uint32_t j) {
        sum += 2 * std::max(0.0F, 1 - length(grid.at[j] - grid.at[i]) / (2 * radius));
    });
    return sum / static_cast<double>(at.size());
}

#endif
