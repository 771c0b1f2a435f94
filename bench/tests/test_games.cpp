// Each game's checks must pass with any seed, and must fail when either side stops working.
#include "../games/catalogue.hpp"

#include <iostream>

namespace
{

constexpr int TIMED_FRAMES = 100;
constexpr uint64_t SEEDS = 4;

enum class Idler { NOBODY, HAND, HITGRID };

// A game in which one side gives its old answers again from some frame on.
class WithIdler : public Game
{
  public:
    WithIdler(std::unique_ptr<Game> played, Idler chosen, int from_frame)
        : game(std::move(played)), idler(chosen), first_idle_frame(from_frame)
    {
    }

    void play(int frame) override
    {
        idle_now = frame >= first_idle_frame ? idler : Idler::NOBODY;
        game->play(frame);
    }

    void by_hand() override
    {
        if (idle_now != Idler::HAND)
            game->by_hand();
    }

    void by_hitgrid() override
    {
        if (idle_now != Idler::HITGRID)
            game->by_hitgrid();
    }

    void compare(Tallies &tallies) override
    {
        game->compare(tallies);
    }

    void sample_crowd() override
    {
        game->sample_crowd();
    }

    std::string judge_crowd() const override
    {
        return game->judge_crowd();
    }

  private:
    std::unique_ptr<Game> game;
    Idler idler, idle_now = Idler::NOBODY;
    int first_idle_frame;
};

// Empty if the race passes.
std::string complaint_about(const GameKind &kind, uint64_t seed, Idler idler)
{
    try {
        WithIdler game(kind.make({FEWEST_IN_A_GAME, kind.threads, seed}), idler,
                       kind.warming_frames / 2);
        race_game(game, kind.warming_frames, TIMED_FRAMES);
        return "";
    } catch (const std::exception &error) {
        return error.what();
    }
}

} // namespace

int main()
{
    int status = EXIT_SUCCESS;
    auto fail = [&](const GameKind &kind, const std::string &reason) {
        std::cerr << kind.name << ": " << reason << '\n';
        status = EXIT_FAILURE;
    };
    for (const GameKind &kind : game_kinds()) {
        for (uint64_t seed = 1; seed <= SEEDS; seed++)
            if (std::string reason = complaint_about(kind, seed, Idler::NOBODY); !reason.empty())
                fail(kind, "with seed " + std::to_string(seed) + ", " + reason);
        if (complaint_about(kind, 1, Idler::HAND).empty())
            fail(kind, "an idle hand-written side went unnoticed");
        if (complaint_about(kind, 1, Idler::HITGRID).empty())
            fail(kind, "an idle hitgrid went unnoticed");
    }
    return status;
}
