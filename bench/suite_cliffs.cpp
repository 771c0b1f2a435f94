// hitgrid against itself: whether any size, layout, change or setting makes it suddenly slow.
#include "suites.hpp"
#include "with_hitgrid.hpp"

namespace
{

constexpr double MOST_TIME_FOR_TENFOLD = 13, MOST_MEMORY_FOR_TENFOLD = 11, MOST_FOR_A_CHANGE = 3;

// A scene, with both of hitgrid's ways to search it.
struct Stage {
    Stage(const Layout &arrangement, uint32_t count, const Settings &settings = {})
        : scene(arrangement.make(count)),
          broad_phase(std::make_shared<BroadPhase>(scene, settings)),
          world(std::make_shared<World>(scene, settings))
    {
    }

    std::vector<Runner> runners()
    {
        return {pair_runner("broad phase", scene, broad_phase), pair_runner("world", scene, world)};
    }

    Scene scene;
    std::shared_ptr<BroadPhase> broad_phase;
    std::shared_ptr<World> world;
};

double ratio_of(uint64_t a, uint64_t b)
{
    return static_cast<double>(a) / static_cast<double>(std::max<uint64_t>(b, 1));
}

Cells measure_growth(const Options &options, const Layout &arrangement, uint32_t count)
{
    Stage small(arrangement, count / 10), large(arrangement, count);
    std::vector<Runner> runners = small.runners();
    for (Runner &runner : large.runners()) {
        runner.question = 1;
        runners.push_back(runner);
    }
    auto timings = race(runners, options.plan({5, count > 100000 ? 3 : 6}));
    double pairs = ratio_of(timings[2].last.count, timings[0].last.count);
    // Pairs that grow faster than the bodies must still be written.
    double allowance = std::max(pairs / 10, 1.0);
    Cells cells = {count_text(timings[2].last.count), ratio_text(pairs)};
    const uint64_t bytes[] = {small.broad_phase->stats().bytes, small.world->stats().bytes,
                              large.broad_phase->stats().bytes, large.world->stats().bytes};
    for (size_t way = 0; way < 2; way++) {
        const Timing &before = timings[way], &after = timings[way + 2];
        if (!before.finished || !after.finished) {
            cells.insert(cells.end(), {"**too slow**", "", "", ""});
            continue;
        }
        cells.insert(cells.end(), {time_text(after.typical),
                                   limited_text(after.typical / before.typical,
                                                MOST_TIME_FOR_TENFOLD * allowance),
                                   bytes_text(bytes[way + 2]),
                                   limited_text(ratio_of(bytes[way + 2], bytes[way]),
                                                MOST_MEMORY_FOR_TENFOLD * allowance)});
    }
    return cells;
}

void run_growth(const Options &options)
{
    Table table(options, "growth", {"Layout", "Bodies"},
                {"Pairs", "Growth", "Broad phase", "Growth", "Its memory", "Growth", "World",
                 "Growth", "Its memory", "Growth"});
    auto add_row = [&](const Layout &arrangement, uint32_t count) {
        table.row({arrangement.name, count_text(count)},
                  [&] { return measure_growth(options, arrangement, count); });
    };
    add_row(even_layout(), options.size(1000000));
    for (const Layout &arrangement :
         {even_layout(), mixed_layout(), towns_layout(), crowd_layout()})
        add_row(arrangement, options.size(100000));
    for (const Layout &arrangement : hard_layouts())
        add_row(arrangement, options.size(100000));
}

// The first frame of a layout against those that follow. Without `before`, it is the first of all.
Cells measure_change(const Options &options, const Layout *before, const Layout &after,
                     uint32_t count)
{
    Settings reserved;
    reserved.reserved_pairs = 4 * count;
    std::vector<double> firsts[2], steadies[2];
    for (int attempt = 0; attempt < options.plan({5, 1}).turns; attempt++) {
        Stage stage(before ? *before : after, count, reserved);
        std::vector<Runner> runners = stage.runners();
        if (before) {
            race(runners, {1, 2});
            stage.scene = after.make(count);
        }
        for (size_t way = 0; way < 2; way++) {
            runners[way].prepare(0);
            firsts[way].push_back(seconds_taken(runners[way].run));
        }
        if (runners[0].answer() != runners[1].answer())
            throw std::runtime_error(
                "in the first frame, the world disagrees with the broad phase");
        auto timings = race(runners, options.plan({3, 4}));
        for (size_t way = 0; way < 2; way++)
            steadies[way].push_back(timings[way].typical);
    }
    Cells cells;
    for (size_t way = 0; way < 2; way++) {
        double first = median(firsts[way]);
        cells.insert(cells.end(), {time_text(first),
                                   limited_text(first / median(steadies[way]), MOST_FOR_A_CHANGE)});
    }
    return cells;
}

void run_changes(const Options &options)
{
    Table table(options, "changes", {"Frame", "Bodies"},
                {"Broad phase", "Over a steady frame", "World", "Over a steady frame"});
    uint32_t count = options.size(100000);
    const Layout even = even_layout(), towns = towns_layout(), crowd = crowd_layout();
    auto add_row = [&](const Layout *before, const Layout &after) {
        table.row({before ? before->name + " turns into " + after.name : "first of " + after.name,
                   count_text(count)},
                  [&] { return measure_change(options, before, after, count); });
    };
    add_row(nullptr, even);
    add_row(nullptr, towns);
    add_row(&even, towns);
    add_row(&towns, crowd);
    add_row(&crowd, even);
}

// Finds the pairs after replacing some bodies, others in each frame.
Runner churning_runner(Scene &scene, uint32_t replaced)
{
    auto world = std::make_shared<World>(scene, Settings{});
    Runner runner = pair_runner("churning world", scene, world);
    runner.run = [=, &scene, find_pairs = runner.run] {
        rng random = {static_cast<uint64_t>(scene.frame) << 32};
        for (uint32_t i = 0; i < replaced; i++)
            world->replace(random_below(&random, scene.count()));
        find_pairs();
    };
    return runner;
}

void run_churn(const Options &options)
{
    uint32_t count = options.size(100000), replaced = count / 100;
    Table table(options, "churn", {"Bodies", "Moving"},
                {"Median", "99th percentile", "Median with " + count_text(replaced) + " replaced",
                 "99th percentile"});
    for (uint32_t percent : {100, 1}) {
        table.row({count_text(count), std::to_string(percent) + "%"}, [&] {
            Scene scene = with_share_moving(even_layout(), percent / 100.0).make(count);
            Cells cells;
            for (const Timing &timing :
                 race({pair_runner("world", scene, std::make_shared<World>(scene, Settings{})),
                       churning_runner(scene, replaced)},
                      options.plan({2, 200})))
                cells.insert(cells.end(),
                             {time_text(timing.percentile(50)), time_text(timing.percentile(99))});
            return cells;
        });
    }
}

Cells compare_libraries(const Options &options, uint32_t count, const Library<PairFinder> &tried,
                        const Library<PairFinder> &baseline, double limit)
{
    Scene scene = even_layout().make(count);
    return compare_runners(options, pair_runner(tried.name, scene, tried.setups[0](scene)),
                           pair_runner(baseline.name, scene, baseline.setups[0](scene)), limit);
}

Cells measure_idle_step(const Options &options, uint32_t count)
{
    Stage stage(even_layout(), count);
    World idle(stage.scene, {});
    Answer first = answer_of(idle, idle.step());
    Found<hg_pair> pairs;
    auto check = [&] {
        if (answer_of(idle, pairs) != first)
            throw std::runtime_error("a step with no change gave other pairs");
        return first;
    };
    return compare_runners(options,
                           {"idle step", [](int) {}, [&] { pairs = idle.step(); }, check, 1},
                           stage.runners()[1], 0.05);
}

// Each copy is of a world that has just stepped, into the next of a ring, as rollback does.
Cells measure_copy(const Options &options, uint32_t count)
{
    Stage source(even_layout(), count), baseline(even_layout(), count);
    const WorldPointer ring[] = {make_world(), make_world()};
    hg_world *from = source.world->world.get(), *to = nullptr;
    auto prepare = [&](int frame) {
        source.scene.go_to(frame);
        source.world->find_pairs();
        to = ring[frame % std::size(ring)].get();
    };
    auto check = [&] {
        if (hg_world_hash(to) != hg_world_hash(from))
            throw std::runtime_error("a copy's hash differs from its source's");
        return Answer{};
    };
    return compare_runners(options,
                           {"copy", prepare, [&] { checked(hg_world_copy(to, from)); }, check, 1},
                           baseline.runners()[1], 1);
}

void run_costs(const Options &options)
{
    Table table(options, "costs", {"This", "Against", "Bodies"},
                {"Time", "Time against", "Aim", "Ratio"});
    uint32_t many = options.size(100000), few = options.size(10000);
    table.row({"a step with no change", "all moving", count_text(many)},
              [&] { return measure_idle_step(options, many); });
    table.row({"`hg_world_copy`", "all moving", count_text(few)},
              [&] { return measure_copy(options, few); });
    Settings layered, sse2, avx2;
    layered.layers = 32;
    table.row({"32 layers, all against all", "one layer", count_text(many)}, [&] {
        return compare_libraries(options, many, hitgrid_world("32 layers", layered),
                                 hitgrid_world("one layer"), 1.3);
    });
    hg_config probe = {};
    sse2.simd = HG_SIMD_SSE2;
    avx2.simd = probe.simd = HG_SIMD_AVX2;
    if (hg_config_check(&probe) != HG_OK)
        return;
    table.row({"broad phase with SSE2", "AVX2", count_text(many)}, [&] {
        return compare_libraries(options, many, hitgrid_broad_phase("SSE2", sse2),
                                 hitgrid_broad_phase("AVX2", avx2), 2);
    });
    table.row({"world with SSE2", "AVX2", count_text(many)}, [&] {
        return compare_libraries(options, many, hitgrid_world("SSE2", sse2),
                                 hitgrid_world("AVX2", avx2), 2);
    });
}

} // namespace

void run_cliffs(const Options &options)
{
    run_growth(options);
    run_changes(options);
    run_churn(options);
    run_costs(options);
}
