// Times contenders in turns, over the same frames, and checks that their answers agree.
#ifndef BENCH_RACE_HPP
#define BENCH_RACE_HPP

#include "index.hpp"

// A count and a checksum that does not depend on order.
struct Answer {
    uint64_t count = 0, sum = 0;

    void add(uint32_t first, uint32_t second);

    bool operator!=(const Answer &other) const
    {
        return count != other.count || sum != other.sum;
    }
};

// Only `run` is timed.
struct Runner {
    std::string name;
    std::function<void(int frame)> prepare;
    std::function<void()> run;
    std::function<Answer()> answer;
    int question = 0; // Runners with the same number must give the same answers.
};

struct Plan {
    int turns, frames_per_turn;
};

// In seconds a frame.
struct Timing {
    bool finished = false;      // False if it was left out, or gave up as too slow.
    double typical = 0;         // The median over the turns of the mean within each.
    std::vector<double> frames; // In ascending order.
    Answer last;

    double percentile(double percent) const;
};

double seconds_taken(const std::function<void()> &work);
double median(std::vector<double> values);

// Fewer frames for more work, which is counted in bodies.
Plan plan_for(uint32_t work);

// Throws if answers differ. A runner without `run` is left out.
std::vector<Timing> race(const std::vector<Runner> &runners, Plan plan);

Answer answer_of(const PairFinder &finder, Found<hg_pair> pairs);

// Finds the pairs of each frame.
Runner pair_runner(const std::string &name, Scene &scene,
                   const std::shared_ptr<PairFinder> &finder);

#endif
