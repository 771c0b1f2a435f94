// A small screen of boxes: three shots for every ten targets, each moved by its own call.
#include "catalogue.hpp"
#include "game_world.hpp"
#include "grid.hpp"

namespace
{

enum : uint32_t { TARGET = 1, SHOT = 2 };
constexpr float SIZE = 4, TARGET_SPEED = 0.5F, SHOT_SPEED = 2;
constexpr float GROUND_EACH = 128.0F * 128 / 200; // 200 targets fill a screen of 128 by 128

// Floats add sixteenths exactly, so both sides see the same edges.
Point in_sixteenths(Point point)
{
    return Point{std::rint(point.x * 16), std::rint(point.y * 16)} * (1.0F / 16);
}

class Arcade : public Game
{
  public:
    explicit Arcade(const GameSetup &setup)
        : targets(setup.count), all(targets + 3 * targets / 10),
          side(side_giving(GROUND_EACH, targets)), grid(side, 2 * SIZE, targets), world(setup),
          watch(world.watch(SHOT, TARGET))
    {
        rng random = {setup.seed};
        for (uint32_t i = 0; i < all; i++) {
            bool is_target = i < targets;
            at.push_back(in_sixteenths(random_place(random, 0, side)));
            velocities.push_back(
                in_sixteenths(random_heading(random, is_target ? TARGET_SPEED : SHOT_SPEED)));
            bodies.push_back(
                world.add(box_shape({SIZE / 2, SIZE / 2}), at[i], is_target ? TARGET : SHOT, i));
        }
    }

    void play(int) override
    {
        for (uint32_t i = 0; i < all; i++)
            bounce(at[i], velocities[i], side);
    }

    void by_hand() override
    {
        grid.fill(at);
        hand_hits.clear();
        for (uint32_t shot = targets; shot < all; shot++) {
            Point place = at[shot];
            grid.for_each_near(box_round(place, place, SIZE), [&](uint32_t j) {
                Point apart = grid.at[j] - place;
                if (std::max(std::abs(apart.x), std::abs(apart.y)) < SIZE)
                    hand_hits.push_back({shot, grid.ids[j]});
            });
        }
    }

    void by_hitgrid() override
    {
        for (uint32_t i = 0; i < all; i++)
            world.set_position(bodies[i], at[i]);
        world.step();
        hitgrid_hits.clear();
        world.for_each_pair(watch, [&](uint32_t shot, uint32_t target, uint32_t) {
            hitgrid_hits.push_back({shot, target});
        });
    }

    void compare(Tallies &tallies) override
    {
        tallies["hits"].add_pairs(hand_hits, hitgrid_hits);
    }

  private:
    uint32_t targets, all; // The shots follow the targets in each array.
    float side;
    std::vector<Point> at, velocities;
    std::vector<hg_pair> hand_hits, hitgrid_hits;

    Grid grid;

    GameWorld world;
    hg_watch watch;
    std::vector<hg_body> bodies;
};

} // namespace

std::unique_ptr<Game> make_arcade(const GameSetup &setup)
{
    return std::make_unique<Arcade>(setup);
}
