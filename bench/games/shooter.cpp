// A shooter of circles.
#include "catalogue.hpp"
#include "grid.hpp"
#include "shootout.hpp"

namespace
{

constexpr float SMALLEST = 6, LARGEST = 10, BULLET_RADIUS = 2;
constexpr float GROUND_EACH = 1000; // enemies cover a fifth of it

class Shooter : public Shootout
{
  public:
    explicit Shooter(const GameSetup &setup)
        : Shootout(setup, GROUND_EACH), radii(all, BULLET_RADIUS), grid(side, 2 * LARGEST, enemies),
          sorted_radii(enemies), sorted_velocities(enemies)
    {
    }

    void by_hand() override
    {
        grid.fill(at);
        for (uint32_t i = 0; i < enemies; i++) {
            sorted_radii[i] = radii[grid.ids[i]];
            sorted_velocities[i] = velocities[grid.ids[i]];
        }
        std::fill(hand.pushes.begin(), hand.pushes.end(), Point{});
        grid.for_each_pair([&](uint32_t i, uint32_t j) {
            Point apart = grid.at[j] - grid.at[i];
            float reach = sorted_radii[i] + sorted_radii[j];
            if (squared(apart) >= reach * reach)
                return;
            Point push = along(apart, reach) - apart;
            hand.pushes[grid.ids[i]] -= push;
            hand.pushes[grid.ids[j]] += push;
        });
        for (uint32_t bullet = enemies; bullet < all; bullet++)
            hand.impacts[bullet - enemies] = first_impact(at[bullet], velocities[bullet]);
    }

    void by_hitgrid() override
    {
        for (uint32_t i : born)
            replace_body(i, circle_shape(radii[i]));
        world.set_positions(bodies, at);
        step_and_read_answers();
    }

  private:
    void shape_enemy(uint32_t enemy) override
    {
        radii[enemy] = random_between(&random, SMALLEST, LARGEST);
    }

    Impact first_impact(Point end, Point velocity) const
    {
        Impact first;
        hg_aabb way = box_round(end - velocity, end, LARGEST + BULLET_RADIUS + ENEMY_SPEED);
        grid.for_each_near(way, [&](uint32_t j) {
            Point move = velocity - sorted_velocities[j];
            first.offer(grid.ids[j], time_to_circle(end - grid.at[j] - move, move,
                                                    sorted_radii[j] + BULLET_RADIUS));
        });
        return first;
    }

    std::vector<float> radii;

    Grid grid;
    std::vector<float> sorted_radii;
    std::vector<Point> sorted_velocities;
};

} // namespace

std::unique_ptr<Game> make_shooter(const GameSetup &setup)
{
    return std::make_unique<Shooter>(setup);
}
