// Counts how often the two sides of a game give different answers.
#ifndef BENCH_GAMES_TALLY_HPP
#define BENCH_GAMES_TALLY_HPP

#include "../index.hpp"
#include "plane.hpp"

#include <map>

// Two lengths are the same within this: 20 floats at the far side of the largest game.
constexpr float SAME_LENGTH = 0.01F;

// What a bullet met first, and at what fraction of its move.
struct Impact {
    uint32_t victim = NO_BODY;
    float t = NEVER;

    void offer(uint32_t other, float other_t)
    {
        if (other_t < t)
            *this = {other, other_t};
    }
};

// Answers in which neither side found anything are not counted, so they cannot hide the rest.
class Tally
{
  public:
    void add(bool is_same);
    void add_pairs(std::vector<hg_pair> by_hand, std::vector<hg_pair> by_hitgrid);
    void add_vectors(const std::vector<Point> &by_hand, const std::vector<Point> &by_hitgrid);
    void add_impacts(const std::vector<Impact> &by_hand, const std::vector<Impact> &by_hitgrid);

    // Throws if more answers differ than rounding explains, or if there are too few to tell.
    void judge(const std::string &subject) const;

  private:
    uint64_t answers = 0, differences = 0;
};

// By subject, such as "pushes".
using Tallies = std::map<std::string, Tally>;

#endif
