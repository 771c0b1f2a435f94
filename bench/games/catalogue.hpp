// The games, each of which has a file of its own.
#ifndef BENCH_GAMES_CATALOGUE_HPP
#define BENCH_GAMES_CATALOGUE_HPP

#include "game.hpp"

std::unique_ptr<Game> make_arcade(const GameSetup &setup);
std::unique_ptr<Game> make_shooter(const GameSetup &setup);
std::unique_ptr<Game> make_rocks(const GameSetup &setup);
std::unique_ptr<Game> make_boids(const GameSetup &setup);
std::unique_ptr<Game> make_hell(const GameSetup &setup);
std::unique_ptr<Game> make_crowd(const GameSetup &setup);
std::unique_ptr<Game> make_walkers(const GameSetup &setup);
std::unique_ptr<Game> make_sight(const GameSetup &setup);
std::unique_ptr<Game> make_survivors(const GameSetup &setup);

struct GameKind {
    std::string name;
    std::unique_ptr<Game> (*make)(const GameSetup &);
    int warming_frames; // Enough for a crowd to settle, and for births to shuffle the handles.
    std::vector<uint32_t> counts;
    uint32_t threads = 1;
};

inline std::vector<GameKind> game_kinds()
{
    return {{"arcade", make_arcade, 50, {200, 2000}},
            {"shooter", make_shooter, 600, {500, 5000, 20000}},
            {"shooter, 2 threads", make_shooter, 600, {20000}, 2},
            {"rocks", make_rocks, 600, {500, 5000, 20000}},
            {"boids", make_boids, 10, {500, 2000, 20000}},
            {"hell", make_hell, 300, {1000, 5000, 50000}},
            {"crowd", make_crowd, 600, {500, 2000, 5000}},
            {"walkers", make_walkers, 100, {200, 2000}},
            {"sight", make_sight, 10, {200, 2000}},
            {"survivors", make_survivors, 600, {500, 2000, 10000}}};
}

// With fewer bodies, too little happens to compare the two sides by.
constexpr uint32_t FEWEST_IN_A_GAME = 100;

#endif
