// Guards on a tile map each ask whether they can see a point.
#include "catalogue.hpp"
#include "game_world.hpp"
#include "level.hpp"

namespace
{

constexpr uint32_t WALL = 1;
constexpr int LEVEL_SIDE = 256;
constexpr float NEAREST = 20, FARTHEST = 300, EYE_MARGIN = 1;

class Sight : public Game
{
  public:
    explicit Sight(const GameSetup &setup)
        : random{setup.seed}, level(LEVEL_SIDE, random), looks(setup.count),
          hand_blocked(setup.count), hitgrid_blocked(setup.count), world(setup)
    {
        world.add(level.tilemap(WALL));
    }

    void play(int) override
    {
        for (Ray &look : looks)
            look = {level.open_place(random, EYE_MARGIN),
                    random_heading(random, random_between(&random, NEAREST, FARTHEST))};
    }

    void by_hand() override
    {
        for (size_t i = 0; i < looks.size(); i++)
            hand_blocked[i] = level.time_to_wall(looks[i].from, looks[i].move) != NEVER;
    }

    void by_hitgrid() override
    {
        for (size_t i = 0; i < looks.size(); i++) {
            auto [from, move] = looks[i];
            hitgrid_blocked[i] =
                checked(hg_cast_ray_any(world, from.x, from.y, move.x, move.y, nullptr));
        }
    }

    void compare(Tallies &tallies) override
    {
        Tally &blocked = tallies["blocked looks"];
        for (size_t i = 0; i < looks.size(); i++)
            if (hand_blocked[i] || hitgrid_blocked[i])
                blocked.add(hand_blocked[i] == hitgrid_blocked[i]);
    }

  private:
    rng random;
    Level level;
    std::vector<Ray> looks;
    std::vector<uint32_t> hand_blocked, hitgrid_blocked;

    GameWorld world;
};

} // namespace

std::unique_ptr<Game> make_sight(const GameSetup &setup)
{
    return std::make_unique<Sight>(setup);
}
