// The benchmark's check of answers must be able to fail.
#include "../race.hpp"

#include <iostream>

namespace
{

// It finds the pair (1, 2), except that in `odd_frame` it finds (1, 3).
Runner runner_that_differs_in(int odd_frame)
{
    auto now = std::make_shared<int>();
    auto answer = [=] {
        Answer found;
        found.add(1, *now == odd_frame ? 3 : 2);
        return found;
    };
    return {"runner", [=](int frame) { *now = frame; }, [] {}, answer};
}

bool race_passes_with_a_difference_in(int frame)
{
    try {
        race({runner_that_differs_in(-1), runner_that_differs_in(frame)}, {2, 2});
        return true;
    } catch (const std::exception &) {
        return false;
    }
}

} // namespace

int main()
{
    const int last_frame = 6; // two to warm up, and two turns of two
    for (int frame = 1; frame <= last_frame + 1; frame++) {
        if (race_passes_with_a_difference_in(frame) != (frame > last_frame)) {
            std::cerr << "a difference in frame " << frame << " was misjudged\n";
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
