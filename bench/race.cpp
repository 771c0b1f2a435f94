#include "race.hpp"

#include <chrono>
#include <cmath>
#include <map>
#include <numeric>

namespace
{

// A contender whose second frame takes longer than this is left out.
constexpr double PATIENCE_SECONDS = 1.5;
constexpr int WARMING_FRAMES = 2;

class Judge
{
  public:
    void check(const Runner &runner, int frame, Answer answer)
    {
        const auto &[name, first] =
            answers.try_emplace({runner.question, frame}, runner.name, answer).first->second;
        if (answer != first)
            throw std::runtime_error("in frame " + std::to_string(frame) + ", " + runner.name +
                                     " (" + std::to_string(answer.count) +
                                     " found) disagrees with " + name + " (" +
                                     std::to_string(first.count) + " found)");
    }

  private:
    std::map<std::pair<int, int>, std::pair<std::string, Answer>> answers;
};

std::vector<double> take_turn(const Runner &runner, int first_frame, int frames, Judge &judge,
                              Answer &last)
{
    std::vector<double> seconds;
    for (int frame = first_frame; frame < first_frame + frames; frame++) {
        runner.prepare(frame);
        seconds.push_back(seconds_taken(runner.run));
        last = runner.answer();
        judge.check(runner, frame, last);
    }
    return seconds;
}

} // namespace

void Answer::add(uint32_t first, uint32_t second)
{
    rng scrambler = {uint64_t{first} << 32 | second};
    count++;
    sum += random_bits(&scrambler);
}

double Timing::percentile(double percent) const
{
    return frames[static_cast<size_t>(
                      std::ceil(percent / 100 * static_cast<double>(frames.size()))) -
                  1];
}

double seconds_taken(const std::function<void()> &work)
{
    auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values)
{
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

Plan plan_for(uint32_t work)
{
    if (work >= 1000000)
        return {3, 2};
    return {5, std::clamp(static_cast<int>(100000 / work), 3, 100)};
}

std::vector<Timing> race(const std::vector<Runner> &runners, Plan plan)
{
    Judge judge;
    std::vector<Timing> timings(runners.size());
    for (size_t i = 0; i < runners.size(); i++)
        timings[i].finished =
            runners[i].run &&
            take_turn(runners[i], 1, WARMING_FRAMES, judge, timings[i].last).back() <
                PATIENCE_SECONDS;
    std::vector<std::vector<double>> means(runners.size());
    for (int turn = 0; turn < plan.turns; turn++) {
        int first_frame = 1 + WARMING_FRAMES + turn * plan.frames_per_turn;
        for (size_t i = 0; i < runners.size(); i++) {
            Timing &timing = timings[i];
            if (!timing.finished)
                continue;
            auto seconds =
                take_turn(runners[i], first_frame, plan.frames_per_turn, judge, timing.last);
            means[i].push_back(std::accumulate(seconds.begin(), seconds.end(), 0.0) /
                               plan.frames_per_turn);
            timing.typical = median(means[i]);
            timing.frames.insert(timing.frames.end(), seconds.begin(), seconds.end());
            std::sort(timing.frames.begin(), timing.frames.end());
        }
    }
    return timings;
}

Answer answer_of(const PairFinder &finder, Found<hg_pair> pairs)
{
    Answer answer;
    for (size_t i = 0; i < pairs.count; i++) {
        uint32_t a = finder.number_of(pairs.items[i].a), b = finder.number_of(pairs.items[i].b);
        answer.add(std::min(a, b), std::max(a, b));
    }
    return answer;
}

Runner pair_runner(const std::string &name, Scene &scene, const std::shared_ptr<PairFinder> &finder)
{
    auto pairs = std::make_shared<Found<hg_pair>>();
    return {name, [&scene](int frame) { scene.go_to(frame); },
            [=] { *pairs = finder->find_pairs(); }, [=] { return answer_of(*finder, *pairs); }};
}
