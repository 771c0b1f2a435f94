// Whole frames of games, with hitgrid and with code written for each game alone.
#include "games/catalogue.hpp"
#include "suites.hpp"

namespace
{

constexpr int TIMED_FRAMES = 300, QUICK_FRAMES = 100;
constexpr uint32_t QUICK_DIVISOR = 50;

Cells measure(const GameKind &kind, uint32_t count, int frames)
{
    GameResult result = race_game(*kind.make({count, kind.threads}), kind.warming_frames, frames);
    double by_hand = result.by_hand.typical, by_hitgrid = result.by_hitgrid.typical;
    return {time_text(by_hand),
            time_text(result.by_hand.percentile(99)),
            time_text(by_hitgrid),
            time_text(result.by_hitgrid.percentile(99)),
            lead_text(by_hand, by_hitgrid),
            result.crowd};
}

} // namespace

void run_games(const Options &options)
{
    Table table(options, "games", {"Game", "Count"},
                {"By hand", "99th percentile", "hitgrid", "99th percentile", "Lead", "Crowd"});
    int frames = options.quick ? QUICK_FRAMES : TIMED_FRAMES;
    for (const GameKind &kind : game_kinds())
        for (uint32_t full : kind.counts) {
            uint32_t count = options.quick ? FEWEST_IN_A_GAME + full / QUICK_DIVISOR : full;
            table.row({kind.name, count_text(count)}, [&] { return measure(kind, count, frames); });
        }
}
