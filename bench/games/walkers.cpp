// Boxes walk, fall and jump on a tile map, and turn at walls. By hand, each axis is moved in turn,
// which differs from a true sweep at corners. So both sides start each frame from hitgrid's answer.
#include "catalogue.hpp"
#include "game_world.hpp"
#include "level.hpp"

namespace
{

enum : uint32_t { WALL = 1, WALKER = 2 };
constexpr int LEVEL_SIDE = 256;
constexpr uint32_t FRAMES_BETWEEN_JUMPS = 64;
constexpr Point HALF_SIZE = {6, 7};
constexpr float SLOWEST = 0.5F, FASTEST = 2.5F, GRAVITY = 0.35F, JUMP = 6, FASTEST_FALL = 9;

struct Walker {
    Point at, velocity;
    bool is_on_ground, is_on_wall;
};

class Walkers : public Game
{
  public:
    explicit Walkers(const GameSetup &setup)
        : random{setup.seed}, level(LEVEL_SIDE, random), world(setup)
    {
        world.add(level.tilemap(WALL));
        for (uint32_t i = 0; i < setup.count; i++) {
            Point at = level.open_place(random, HALF_SIZE.y);
            float speed = random_between(&random, SLOWEST, FASTEST);
            hitgrid.push_back({at, {i % 2 ? speed : -speed, 0}, false, false});
            bodies.push_back(world.add(box_shape(HALF_SIZE), at, WALKER));
        }
        hand = hitgrid;
    }

    void play(int frame) override
    {
        walkers = hitgrid;
        for (size_t i = 0; i < walkers.size(); i++) {
            Point &velocity = walkers[i].velocity;
            bool jumps = walkers[i].is_on_ground && (frame + i) % FRAMES_BETWEEN_JUMPS == 0;
            velocity.x = walkers[i].is_on_wall ? -velocity.x : velocity.x;
            velocity.y = jumps ? -JUMP : std::min(velocity.y + GRAVITY, FASTEST_FALL);
        }
    }

    void by_hand() override
    {
        for (size_t i = 0; i < walkers.size(); i++) {
            Point velocity = walkers[i].velocity;
            BoxMove move = level.move_box(walkers[i].at, HALF_SIZE, velocity);
            hand[i] = {move.end,
                       {velocity.x, move.is_stopped_in_y ? 0 : velocity.y},
                       move.is_stopped_in_y && velocity.y > 0,
                       move.is_stopped_in_x};
        }
    }

    void by_hitgrid() override
    {
        hg_move move = {};
        move.slide = WALL;
        move.up[1] = -1;
        for (size_t i = 0; i < walkers.size(); i++) {
            move.dx = walkers[i].velocity.x;
            move.dy = walkers[i].velocity.y;
            hg_move_result end;
            checked(hg_body_move(world, bodies[i], &move, &end));
            hitgrid[i] = {{end.x, end.y}, {move.dx, end.dy}, end.on_ground != 0, end.on_wall != 0};
        }
    }

    void compare(Tallies &tallies) override
    {
        Tally &moves = tallies["moves"], &landings = tallies["landings"];
        for (size_t i = 0; i < walkers.size(); i++) {
            if (level.holds_box(hitgrid[i].at, HALF_SIZE))
                throw std::runtime_error("a walker is in a wall");
            if (level.rounds_a_corner(walkers[i].at, HALF_SIZE, walkers[i].velocity))
                continue;
            moves.add(length(hand[i].at - hitgrid[i].at) < SAME_LENGTH);
            // Only one way round: to hitgrid, a walker that arrives just in touch has landed too.
            if (hand[i].is_on_ground)
                landings.add(hitgrid[i].is_on_ground);
        }
    }

  private:
    rng random;
    Level level;
    std::vector<Walker> walkers, hand, hitgrid; // before the move, and after it on each side

    GameWorld world;
    std::vector<hg_body> bodies;
};

} // namespace

std::unique_ptr<Game> make_walkers(const GameSetup &setup)
{
    return std::make_unique<Walkers>(setup);
}
