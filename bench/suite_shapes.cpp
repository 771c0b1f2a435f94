// Long chains, and saved worlds.
#include "suites.hpp"
#include "with_hitgrid.hpp"

#include <cmath>

namespace
{

constexpr uint32_t WALKER = 1, GROUND = 2;
constexpr float SEGMENT = 12;

// Each walker paces to and fro over a few segments.
class Hills
{
  public:
    Hills(uint32_t point_count, uint32_t walker_count) : world(make_world())
    {
        std::vector<float> points;
        for (uint32_t i = 0; i < point_count; i++)
            points.insert(points.end(), {SEGMENT * float(i), 10 * std::sin(0.4F * float(i))});
        hg_body_def def = {};
        def.shape.kind = HG_CHAIN;
        def.shape.points = points.data();
        def.shape.point_count = point_count;
        def.layer = GROUND;
        hg_body_add(world.get(), &def);
        def = {};
        def.shape.width = def.shape.height = SEGMENT;
        def.layer = WALKER;
        def.y = -30;
        for (uint32_t i = 0; i < walker_count; i++) {
            def.x = SEGMENT * (5 + float(point_count - 15) * float(i) / float(walker_count));
            walkers.push_back(hg_body_add(world.get(), &def));
        }
        walk(0, 60);
    }

    Runner runner(const std::string &name)
    {
        auto check = [this] {
            if (grounded != walkers.size())
                throw std::runtime_error("a walker has lost the chain");
            return Answer{};
        };
        return {name, [this](int frame) { stride = frame / 16 % 2 ? -2 : 2; },
                [this] { walk(stride, 1); }, check};
    }

  private:
    void walk(float dx, float dy)
    {
        hg_move move = {};
        move.dx = dx;
        move.dy = dy;
        move.slide = GROUND;
        move.up[1] = -1;
        move.snap = 3;
        grounded = 0;
        for (hg_body walker : walkers) {
            hg_move_result result;
            checked(hg_body_move(world.get(), walker, &move, &result));
            grounded += result.on_ground;
        }
    }

    WorldPointer world;
    std::vector<hg_body> walkers;
    float stride = 0;
    size_t grounded = 0;
};

// The world that is loaded into has held as much before.
Cells measure_saving(const Options &options, uint32_t count, bool loads)
{
    Scene scene = even_layout().make(count), moving = scene;
    World source(scene, {});
    const WorldPointer loaded = make_world();
    std::vector<char> bytes;
    size_t size = 0;
    auto save = [&] {
        checked(hg_world_save(source.world.get(), bytes.data(), bytes.size(), &size));
    };
    auto load = [&] { checked(hg_world_load(loaded.get(), bytes.data(), size)); };
    auto prepare = [&](int frame) {
        scene.go_to(frame);
        source.find_pairs();
        hg_world_save(source.world.get(), nullptr, 0, &size);
        bytes.resize(size);
        if (loads)
            save();
    };
    auto check = [&] {
        if (!loads)
            load();
        if (hg_world_hash(loaded.get()) != hg_world_hash(source.world.get()))
            throw std::runtime_error("a loaded world's hash differs from its source's");
        return Answer{};
    };
    return compare_runners(
        options, {"saving", prepare, [&] { loads ? load() : save(); }, check, 1},
        pair_runner("world", moving, std::make_shared<World>(moving, Settings{})), 5);
}

} // namespace

void run_shapes(const Options &options)
{
    Table table(options, "shapes", {"This", "Against", "Bodies"},
                {"Time", "Time against", "Aim", "Ratio"});
    const uint32_t many = options.size(100000), walkers = options.size(1000);
    table.row({"walkers on a chain of " + count_text(many) + " points", "on one of 100",
               count_text(walkers)},
              [&] {
                  Hills vast(many, walkers), small(100, walkers);
                  return compare_runners(options, vast.runner("long chain"),
                                         small.runner("short chain"), 2);
              });
    for (bool loads : {false, true})
        table.row({loads ? "`hg_world_load`" : "`hg_world_save`", "a step in which all move",
                   count_text(many)},
                  [&] { return measure_saving(options, many, loads); });
}
