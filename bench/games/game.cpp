#include "game.hpp"

#include <iomanip>
#include <sstream>

namespace
{

// It is odd, so that samples follow both orders of the sides.
constexpr int FRAMES_BETWEEN_SAMPLES = 15;

Timing timing_of(std::vector<double> seconds)
{
    std::sort(seconds.begin(), seconds.end());
    return {true, median(seconds), seconds, {}};
}

} // namespace

GameResult race_game(Game &game, int warming_frames, int timed_frames)
{
    const std::function<void()> sides[] = {[&] { game.by_hand(); }, [&] { game.by_hitgrid(); }};
    std::vector<double> seconds[2];
    Tallies tallies;
    for (int frame = 0; frame < warming_frames + timed_frames; frame++) {
        bool is_warm = frame >= warming_frames;
        game.play(frame);
        // The second to run finds the game's arrays in the cache, so they take turns at it.
        for (int side : {frame % 2, 1 - frame % 2}) {
            double taken = seconds_taken(sides[side]);
            if (is_warm)
                seconds[side].push_back(taken);
        }
        game.compare(tallies);
        if (is_warm && (frame - warming_frames) % FRAMES_BETWEEN_SAMPLES == 0)
            game.sample_crowd();
    }
    for (const auto &[subject, tally] : tallies)
        tally.judge(subject);
    return {timing_of(seconds[0]), timing_of(seconds[1]), game.judge_crowd()};
}

std::string quality_text(const std::string &name, double by_hitgrid, double by_hand)
{
    std::ostringstream text;
    text << std::fixed << std::setprecision(3) << name << ' ' << by_hitgrid << " (by hand "
         << by_hand << ')';
    return text.str();
}
