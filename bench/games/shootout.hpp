// The rules of both shooters. Enemies drift and want the pushes that would part them, and fast
// bullets stop at the first that they meet. Whatever dies is born again somewhere else.
#ifndef BENCH_GAMES_SHOOTOUT_HPP
#define BENCH_GAMES_SHOOTOUT_HPP

#include "game_world.hpp"

class Shootout : public Game
{
  public:
    void play(int frame) override;
    void compare(Tallies &tallies) override;

  protected:
    enum : uint32_t { ENEMY = 1, BULLET = 2 };
    static constexpr float ENEMY_SPEED = 1.5F, BULLET_SPEED = 12;

    struct Answers {
        std::vector<Point> pushes;   // by enemy
        std::vector<Impact> impacts; // by bullet
    };

    Shootout(const GameSetup &setup, float ground_each);

    // Gives a newborn enemy a shape of its own.
    virtual void shape_enemy(uint32_t enemy) = 0;

    // Gives a newborn a body, at the start of its first move.
    void replace_body(uint32_t i, const hg_shape &shape);
    void step_and_read_answers();

    uint32_t enemies, all; // The bullets follow the enemies in each array.
    float side;
    rng random;
    std::vector<Point> at, velocities;
    std::vector<uint32_t> born; // in this frame
    Answers hand, hitgrid;

    GameWorld world;
    std::vector<hg_body> bodies;

  private:
    void spawn(uint32_t i);

    std::vector<int> health;
    hg_watch shots, contacts;
};

#endif
