// A game whose collision is written twice: by hand for that game alone, and with hitgrid.
#ifndef BENCH_GAMES_GAME_HPP
#define BENCH_GAMES_GAME_HPP

#include "../race.hpp"
#include "tally.hpp"

// Only `by_hand` and `by_hitgrid` are timed. They run in either order.
class Game
{
  public:
    virtual ~Game() = default;
    // The game's own rules, which act on the answers of the frame before.
    virtual void play(int frame) = 0;
    virtual void by_hand() = 0;
    virtual void by_hitgrid() = 0;
    virtual void compare(Tallies &tallies) = 0;

    // A game with a crowd measures it now and then, once it has warmed up.
    virtual void sample_crowd()
    {
    }

    // Describes the crowd, and throws if it falls short.
    virtual std::string judge_crowd() const
    {
        return "";
    }
};

struct GameSetup {
    uint32_t count, threads = 1;
    uint64_t seed = 1;
};

struct GameResult {
    Timing by_hand, by_hitgrid;
    std::string crowd;
};

// Throws if the two sides disagree.
GameResult race_game(Game &game, int warming_frames, int timed_frames);

// "overlap 0.012 (by hand 1.500)"
std::string quality_text(const std::string &name, double by_hitgrid, double by_hand);

#endif
