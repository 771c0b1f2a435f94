// A flock, in which each bird wants the sum of the offsets to those within its sight.
#include "catalogue.hpp"
#include "game_world.hpp"
#include "grid.hpp"

namespace
{

constexpr uint32_t BIRD = 1;
constexpr float SIGHT = 24, SPEED = 2, NEIGHBOURS = 12;
constexpr float GROUND_EACH = FULL_TURN / 2 * SIGHT * SIGHT / NEIGHBOURS;

class Boids : public Game
{
  public:
    explicit Boids(const GameSetup &setup)
        : count(setup.count), side(side_giving(GROUND_EACH, count)), hand_sums(count),
          hitgrid_sums(count), grid(side, SIGHT, count), sorted_sums(count), world(setup)
    {
        watch = world.watch(BIRD, BIRD, HG_WATCH_UNORDERED);
        rng random = {setup.seed};
        for (uint32_t i = 0; i < count; i++) {
            at.push_back(random_place(random, 0, side));
            velocities.push_back(random_heading(random, SPEED));
            bodies.push_back(world.add(circle_shape(SIGHT / 2), at[i], BIRD, i));
        }
    }

    void play(int) override
    {
        for (uint32_t i = 0; i < count; i++)
            bounce(at[i], velocities[i], side);
    }

    void by_hand() override
    {
        grid.fill(at);
        std::fill(sorted_sums.begin(), sorted_sums.end(), Point{});
        grid.for_each_pair([&](uint32_t i, uint32_t j) {
            Point offset = grid.at[j] - grid.at[i];
            if (squared(offset) < SIGHT * SIGHT) {
                sorted_sums[i] += offset;
                sorted_sums[j] -= offset;
            }
        });
        for (uint32_t i = 0; i < count; i++)
            hand_sums[grid.ids[i]] = sorted_sums[i];
    }

    void by_hitgrid() override
    {
        world.set_positions(bodies, at);
        world.step();
        std::fill(hitgrid_sums.begin(), hitgrid_sums.end(), Point{});
        world.for_each_pair(watch, [&](uint32_t a, uint32_t b, uint32_t) {
            Point offset = at[b] - at[a];
            hitgrid_sums[a] += offset;
            hitgrid_sums[b] -= offset;
        });
    }

    void compare(Tallies &tallies) override
    {
        tallies["sums"].add_vectors(hand_sums, hitgrid_sums);
    }

  private:
    uint32_t count;
    float side;
    std::vector<Point> at, velocities, hand_sums, hitgrid_sums;

    Grid grid;
    std::vector<Point> sorted_sums;

    GameWorld world;
    hg_watch watch;
    std::vector<hg_body> bodies;
};

} // namespace

std::unique_ptr<Game> make_boids(const GameSetup &setup)
{
    return std::make_unique<Boids>(setup);
}
