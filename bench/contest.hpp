// One task, given to several libraries, each in the setup that a trial found fastest for it.
#ifndef BENCH_CONTEST_HPP
#define BENCH_CONTEST_HPP

#include "table.hpp"

#include <cmath>

template <typename Kind> struct Contest {
    using Task =
        std::function<Runner(const std::string &name, Scene &, const std::shared_ptr<Kind> &)>;

    const Options &options;
    std::vector<Library<Kind>> libraries;
    std::vector<size_t> leads; // The libraries that get a column against the best rival.

    Cells headings() const
    {
        Cells cells;
        for (const auto &library : libraries)
            cells.push_back(library.name);
        for (size_t lead : leads)
            cells.push_back("Lead of " + libraries[lead].name);
        return cells;
    }

    // The time of each library for one of the `operations` in a frame, and then the leads.
    Cells run(const Layout &arrangement, uint32_t count, const Task &task, uint32_t operations,
              Plan plan) const
    {
        Scene scene = arrangement.make(count),
              trial = arrangement.make(std::min(count, MOST_IN_A_TRIAL));
        std::vector<Runner> runners(libraries.size());
        for (size_t i = 0; i < libraries.size(); i++)
            if (options.rivals || !libraries[i].is_rival)
                runners[i] =
                    enter(libraries[i], fastest_setup(libraries[i], trial, task), scene, task);
        return cells_of(race(runners, options.plan(plan)), operations);
    }

  private:
    static constexpr uint32_t MOST_IN_A_TRIAL = 20000;

    static Runner enter(const Library<Kind> &library, size_t setup, Scene &scene, const Task &task)
    {
        scene.go_to(0);
        return task(library.name, scene, library.setups[setup](scene));
    }

    size_t fastest_setup(const Library<Kind> &library, Scene &scene, const Task &task) const
    {
        if (library.setups.size() == 1)
            return 0;
        std::vector<Runner> runners(library.setups.size());
        for (size_t setup = 0; setup < runners.size(); setup++)
            runners[setup] = enter(library, setup, scene, task);
        auto timings = race(runners, options.plan({3, scene.count() < 1000 ? 10 : 2}));
        auto is_faster = [](const Timing &a, const Timing &b) {
            return a.finished && (!b.finished || a.typical < b.typical);
        };
        return std::min_element(timings.begin(), timings.end(), is_faster) - timings.begin();
    }

    Cells cells_of(const std::vector<Timing> &timings, uint32_t operations) const
    {
        Cells cells;
        double best_rival = HUGE_VAL;
        for (size_t i = 0; i < timings.size(); i++) {
            bool is_rival = libraries[i].is_rival;
            if (timings[i].finished && is_rival)
                best_rival = std::min(best_rival, timings[i].typical);
            const char *excuse = is_rival && !options.rivals ? "" : "too slow";
            cells.push_back(timings[i].finished ? time_text(timings[i].typical / operations)
                                                : excuse);
        }
        for (size_t lead : leads) {
            bool is_known = timings[lead].finished && best_rival < HUGE_VAL;
            cells.push_back(is_known ? lead_text(best_rival, timings[lead].typical) : "");
        }
        return cells;
    }
};

#endif
