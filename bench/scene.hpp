// Seeded scenes of boxes that pace to and fro, so that any frame can be had again.
#ifndef BENCH_SCENE_HPP
#define BENCH_SCENE_HPP

extern "C" {
#include "support/layouts.h"
}

#include <cstdlib>
#include <functional>
#include <string>
#include <vector>

struct Point {
    float x, y;
};

struct Body {
    Point home, half_size, velocity;
    int phase;
};

struct Scene {
    std::vector<Body> bodies;
    uint32_t movers = 0; // The first so many move. Two still bodies are never a pair.
    int stride = 64;     // Frames between turns: a power of two.
    std::vector<Point> positions;
    std::vector<hg_aabb> boxes;
    int frame = 0;

    uint32_t count() const
    {
        return static_cast<uint32_t>(bodies.size());
    }

    // Puts one body where it is in the current frame.
    void place(uint32_t i)
    {
        const Body &body = bodies[i];
        int steps = std::abs(beat(i)) - stride / 2;
        Point at = {body.home.x + body.velocity.x * static_cast<float>(steps),
                    body.home.y + body.velocity.y * static_cast<float>(steps)};
        positions[i] = at;
        boxes[i] = {at.x - body.half_size.x, at.y - body.half_size.y, at.x + body.half_size.x,
                    at.y + body.half_size.y};
    }

    // How far a body goes in so many frames, if it does not turn.
    Point travel(uint32_t i, float frames) const
    {
        frames = beat(i) < 0 ? -frames : frames;
        return {bodies[i].velocity.x * frames, bodies[i].velocity.y * frames};
    }

    // A share of `travel` that differs by body. Trees that start with it are in their steady state
    // at once, and do not reinsert every body in the same frame.
    Point staggered_travel(uint32_t i, float frames) const;

    void go_to(int new_frame);
    float mean_size() const;

  private:
    int beat(uint32_t i) const
    {
        return ((frame + bodies[i].phase) & (2 * stride - 1)) - stride;
    }
};

struct Layout {
    std::string name;
    std::function<Scene(uint32_t count)> make;
};

// The bodies of the first three have the same sizes.
Layout even_layout();
Layout towns_layout();
Layout crowd_layout();
Layout mixed_layout();
Layout tiles_layout();
std::vector<Layout> hard_layouts();

// Equal squares, or the circles within them, that cover 15% of the ground.
Scene equal_bodies(uint32_t count, bool circles);

Layout with_share_moving(const Layout &all_moving, double share);

inline bool overlap(const hg_aabb &a, const hg_aabb &b)
{
    return (a.min_x < b.max_x) & (b.min_x < a.max_x) & (a.min_y < b.max_y) & (b.min_y < a.max_y);
}

#endif
