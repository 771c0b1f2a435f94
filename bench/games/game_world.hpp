// The calls to hitgrid that most games make, with their statuses checked.
#ifndef BENCH_GAMES_GAME_WORLD_HPP
#define BENCH_GAMES_GAME_WORLD_HPP

#include "../with_hitgrid.hpp"
#include "game.hpp"

inline hg_shape circle_shape(float radius)
{
    hg_shape shape = {};
    shape.kind = HG_CIRCLE;
    shape.radius = radius;
    return shape;
}

inline hg_shape box_shape(Point half_size)
{
    hg_shape shape = {};
    shape.width = 2 * half_size.x;
    shape.height = 2 * half_size.y;
    return shape;
}

// A body's user value is its index in the game's arrays.
class GameWorld
{
  public:
    explicit GameWorld(const GameSetup &setup) : world(make_world(config_for(setup)))
    {
    }

    operator hg_world *() const
    {
        return world.get();
    }

    hg_watch watch(uint32_t layers_a, uint32_t layers_b, uint32_t flags = 0)
    {
        return made(hg_watch_add(*this, layers_a, layers_b, flags));
    }

    hg_body add(const hg_shape &shape, Point at, uint32_t layer, uint32_t index = 0)
    {
        hg_body_def def = {};
        def.shape = shape;
        def.x = at.x;
        def.y = at.y;
        def.layer = layer;
        def.user = index;
        return made(hg_body_add(*this, &def));
    }

    hg_body add(const hg_tilemap_def &def)
    {
        return made(hg_tilemap_add(*this, &def));
    }

    // Leaves the handle 0, and does nothing if it is 0 already.
    void remove(hg_body &body)
    {
        if (body)
            checked(hg_body_remove(*this, body));
        body = 0;
    }

    void set_position(hg_body body, Point at)
    {
        checked(hg_body_set_position(*this, body, at.x, at.y));
    }

    void set_positions(const std::vector<hg_body> &bodies, const std::vector<Point> &at)
    {
        checked(hg_body_set_positions(*this, bodies.data(), &at[0].x, 0, count_of(bodies)));
    }

    void get_positions(const std::vector<hg_body> &bodies, std::vector<Point> &at) const
    {
        checked(hg_body_get_positions(*this, bodies.data(), &at[0].x, 0, count_of(bodies)));
    }

    void step()
    {
        checked(hg_world_step(*this));
    }

    void get_users(const hg_body *bodies, uint64_t *users, uint32_t count) const
    {
        checked(hg_body_get_users(*this, bodies, users, count));
    }

    // Calls visit(a's index, b's index, the pair's number).
    template <typename Visit>
    void for_each_pair(hg_watch watch, Visit visit,
                       decltype(&hg_watch_pairs) list = hg_watch_pairs) const
    {
        constexpr uint32_t BATCH = 256; // few enough to stay in the nearest cache
        uint64_t users[2 * BATCH];
        uint32_t count = 0;
        const hg_pair *pairs = list(*this, watch, &count);
        for (uint32_t first = 0; first < count; first += BATCH) {
            uint32_t size = std::min(BATCH, count - first);
            get_users(&pairs[first].a, users, 2 * size);
            for (uint32_t k = 0; k < size; k++)
                visit(static_cast<uint32_t>(users[2 * k]), static_cast<uint32_t>(users[2 * k + 1]),
                      first + k);
        }
    }

    // Sums, for each body, the ways out of its contacts.
    void read_pushes(hg_watch watch, std::vector<Point> &pushes) const
    {
        const hg_contact *contacts = hg_watch_contacts(*this, watch, nullptr);
        std::fill(pushes.begin(), pushes.end(), Point{});
        for_each_pair(watch, [&](uint32_t a, uint32_t b, uint32_t k) {
            Point push = Point{contacts[k].normal_x, contacts[k].normal_y} * contacts[k].depth;
            pushes[a] -= push;
            pushes[b] += push;
        });
    }

    // From a swept watch of first hits, whose bullets are numbered from `first_bullet`.
    void read_impacts(hg_watch watch, std::vector<Impact> &impacts, uint32_t first_bullet) const
    {
        const hg_contact *contacts = hg_watch_contacts(*this, watch, nullptr);
        std::fill(impacts.begin(), impacts.end(), Impact{});
        for_each_pair(watch, [&](uint32_t bullet, uint32_t victim, uint32_t k) {
            impacts[bullet - first_bullet] = {victim, contacts[k].t};
        });
    }

  private:
    static hg_config config_for(const GameSetup &setup)
    {
        hg_config config = {};
        config.threads = setup.threads;
        return config;
    }

    static uint32_t count_of(const std::vector<hg_body> &bodies)
    {
        return static_cast<uint32_t>(bodies.size());
    }

    uint32_t made(uint32_t handle) const
    {
        if (!handle)
            throw std::runtime_error(hg_world_error(*this));
        return handle;
    }

    WorldPointer world;
};

#endif
