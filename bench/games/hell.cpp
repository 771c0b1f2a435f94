// A bullet hell: a screen of bullets against one ship's tiny hitbox and its wider graze circle.
// By hand it needs no index, only one loop.
#include "catalogue.hpp"
#include "game_world.hpp"

namespace
{

enum : uint32_t { SHIP = 1, BULLET = 2 };
enum : uint32_t { HITBOX, GRAZE };
constexpr float SIDE = 1000, BULLET_RADIUS = 3, BULLET_SPEED = 3;
constexpr float HITBOX_RADIUS = 2, GRAZE_RADIUS = 24;
constexpr float HIT_REACH = HITBOX_RADIUS + BULLET_RADIUS;
constexpr float GRAZE_REACH = GRAZE_RADIUS + BULLET_RADIUS;
constexpr uint32_t MEAN_LIFE = 100; // frames

class Hell : public Game
{
  public:
    explicit Hell(const GameSetup &setup)
        : count(setup.count), random{setup.seed}, at(count), velocities(count), world(setup),
          watch(world.watch(SHIP, BULLET)),
          hitbox(world.add(circle_shape(HITBOX_RADIUS), ship, SHIP, HITBOX)),
          graze(world.add(circle_shape(GRAZE_RADIUS), ship, SHIP, GRAZE)), bodies(count)
    {
    }

    void play(int frame) override
    {
        born.clear();
        for (uint32_t i = 0; i < count; i++) {
            if (frame == 0 || random_below(&random, MEAN_LIFE) == 0) {
                at[i] = random_place(random, 0, SIDE);
                velocities[i] = random_heading(random, BULLET_SPEED);
                born.push_back(i);
            }
            bounce(at[i], velocities[i], SIDE);
        }
        auto time = static_cast<float>(frame);
        Point weave = {std::cos(time / 90), std::sin(time / 70)};
        ship = Point{SIDE / 2, SIDE / 2} + weave * (0.3F * SIDE);
    }

    void by_hand() override
    {
        hand_hits.clear();
        const Point centre = ship, *bullets = at.data();
        for (uint32_t i = 0, end = count; i < end; i++) {
            float square = squared(bullets[i] - centre);
            if (square >= GRAZE_REACH * GRAZE_REACH)
                continue;
            hand_hits.push_back({GRAZE, i});
            if (square < HIT_REACH * HIT_REACH)
                hand_hits.push_back({HITBOX, i});
        }
    }

    void by_hitgrid() override
    {
        for (uint32_t i : born) {
            world.remove(bodies[i]);
            bodies[i] = world.add(circle_shape(BULLET_RADIUS), at[i], BULLET, i);
        }
        world.set_positions(bodies, at);
        world.set_position(hitbox, ship);
        world.set_position(graze, ship);
        world.step();
        hitgrid_hits.clear();
        world.for_each_pair(watch, [&](uint32_t part, uint32_t bullet, uint32_t) {
            hitgrid_hits.push_back({part, bullet});
        });
    }

    void compare(Tallies &tallies) override
    {
        tallies["hits and grazes"].add_pairs(hand_hits, hitgrid_hits);
    }

  private:
    uint32_t count;
    rng random;
    Point ship = {};
    std::vector<Point> at, velocities;
    std::vector<uint32_t> born; // in this frame
    std::vector<hg_pair> hand_hits, hitgrid_hits;

    GameWorld world;
    hg_watch watch;
    hg_body hitbox, graze;
    std::vector<hg_body> bodies;
};

} // namespace

std::unique_ptr<Game> make_hell(const GameSetup &setup)
{
    return std::make_unique<Hell>(setup);
}
