// All overlapping pairs of a frame, when all bodies move and when few do.
#include "contest.hpp"
#include "suites.hpp"
#include "with_hitgrid.hpp"

void run_pairs(const Options &options)
{
    Settings two_threads, classic;
    two_threads.threads = 2;
    classic.method = HG_METHOD_CLASSIC;
    Contest<PairFinder> contest = {options,
                                   {hitgrid_broad_phase("broad phase"), hitgrid_world("world"),
                                    hitgrid_world("world, 2 threads", two_threads),
                                    hitgrid_broad_phase("classic grid", classic), chipmunk_hash(),
                                    chipmunk_tree(), box2d_tree(), bullet_tree(), cgal_boxes()},
                                   {0, 1}};
    Table table(options, "pairs", {"Layout", "Bodies"}, contest.headings());
    auto add_row = [&](const Layout &arrangement, uint32_t full_count) {
        uint32_t count = options.size(full_count);
        table.row({arrangement.name, count_text(count)},
                  [&] { return contest.run(arrangement, count, pair_runner, 1, plan_for(count)); });
    };
    for (uint32_t count : {200, 1000, 10000, 100000, 1000000})
        add_row(even_layout(), count);
    for (const Layout &arrangement : {mixed_layout(), towns_layout(), crowd_layout()})
        for (uint32_t count : {1000, 100000})
            add_row(arrangement, count);
}

void run_still(const Options &options)
{
    Contest<PairFinder> contest = {
        options,
        {hitgrid_world("world"), chipmunk_hash(), chipmunk_tree(), box2d_tree(), bullet_tree()},
        {0}};
    Table table(options, "still", {"Layout", "Bodies", "Moving"}, contest.headings());
    auto add_row = [&](const Layout &arrangement, uint32_t full_count, uint32_t percent) {
        uint32_t count = options.size(full_count);
        table.row({arrangement.name, count_text(count), std::to_string(percent) + "%"}, [&] {
            return contest.run(with_share_moving(arrangement, percent / 100.0), count, pair_runner,
                               1, plan_for(full_count * percent / 100));
        });
    };
    for (const Layout &arrangement : {even_layout(), tiles_layout()}) {
        add_row(arrangement, 10000, 1);
        add_row(arrangement, 100000, 1);
        add_row(arrangement, 100000, 10);
    }
}
