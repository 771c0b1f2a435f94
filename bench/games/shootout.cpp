#include "shootout.hpp"

namespace
{

constexpr uint32_t ENEMIES_FOR_EACH_BULLET = 8;
constexpr int ENEMY_HEALTH = 3;

} // namespace

Shootout::Shootout(const GameSetup &setup, float ground_each)
    : enemies(setup.count), all(enemies + enemies / ENEMIES_FOR_EACH_BULLET),
      side(side_giving(ground_each, enemies)), random{setup.seed}, at(all),
      velocities(all), hand{std::vector<Point>(enemies), std::vector<Impact>(all - enemies)},
      hitgrid(hand), world(setup), bodies(all), health(all),
      shots(world.watch(BULLET, ENEMY, HG_WATCH_SWEPT | HG_WATCH_FIRST)),
      contacts(world.watch(ENEMY, ENEMY, HG_WATCH_CONTACTS))
{
}

void Shootout::play(int)
{
    for (uint32_t bullet = enemies; bullet < all; bullet++) {
        uint32_t victim = hand.impacts[bullet - enemies].victim;
        if (victim != NO_BODY) {
            health[bullet] = 0;
            health[victim]--;
        }
    }
    born.clear();
    for (uint32_t i = 0; i < all; i++) {
        if (health[i] <= 0)
            spawn(i);
        bounce(at[i], velocities[i], side);
    }
}

void Shootout::compare(Tallies &tallies)
{
    tallies["pushes"].add_vectors(hand.pushes, hitgrid.pushes);
    tallies["impacts"].add_impacts(hand.impacts, hitgrid.impacts);
}

void Shootout::replace_body(uint32_t i, const hg_shape &shape)
{
    world.remove(bodies[i]);
    bodies[i] = world.add(shape, at[i] - velocities[i], i < enemies ? ENEMY : BULLET, i);
}

void Shootout::step_and_read_answers()
{
    world.step();
    world.read_pushes(contacts, hitgrid.pushes);
    world.read_impacts(shots, hitgrid.impacts, enemies);
}

void Shootout::spawn(uint32_t i)
{
    bool is_enemy = i < enemies;
    at[i] = random_place(random, 0, side);
    velocities[i] = random_heading(random, is_enemy ? ENEMY_SPEED : BULLET_SPEED);
    health[i] = is_enemy ? ENEMY_HEALTH : 1;
    if (is_enemy)
        shape_enemy(i);
    born.push_back(i);
}
