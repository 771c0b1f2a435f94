// Box queries, first-hit rays, and queries between moves.
#include "contest.hpp"
#include "suites.hpp"
#include "with_hitgrid.hpp"

namespace
{

using Task = Contest<Index>::Task;

constexpr uint32_t QUERIES_PER_FRAME = 1000;
constexpr float LOOK_AROUND = 8; // how far beyond its own box a body that has moved looks

// The bodies that a frame's queries found, one query after another.
class Findings
{
  public:
    void clear()
    {
        names.clear();
        ends.clear();
    }

    void add(Found<uint32_t> found)
    {
        names.insert(names.end(), found.items, found.items + found.count);
        ends.push_back(names.size());
    }

    Answer answer(const Index &index) const
    {
        Answer result;
        size_t at = 0;
        for (uint32_t query = 0; query < ends.size(); query++)
            for (; at < ends[query]; at++)
                result.add(query, index.number_of(names[at]));
        return result;
    }

  private:
    std::vector<uint32_t> names;
    std::vector<size_t> ends;
};

// Games ask where things are, so each query is made near some body.
Point spot_near_a_body(const Scene &scene, rng &random)
{
    Point near = scene.positions[random_below(&random, scene.count())];
    return {near.x + random_between(&random, -50, 50), near.y + random_between(&random, -50, 50)};
}

// A task that leaves the scene at its first frame, and asks new questions in each.
template <typename Question, typename Invent, typename Ask> Task asking(Invent invent, Ask ask)
{
    return [=](const std::string &name, Scene &scene, const std::shared_ptr<Index> &index) {
        auto questions = std::make_shared<std::vector<Question>>(QUERIES_PER_FRAME);
        auto findings = std::make_shared<Findings>();
        auto prepare = [=, invent_next = invent(scene)](int frame) {
            rng random = {static_cast<uint64_t>(frame) << 32};
            for (Question &question : *questions)
                question = invent_next(random);
            findings->clear();
        };
        auto run = [=] {
            for (const Question &question : *questions)
                ask(*index, question, *findings);
        };
        return Runner{name, prepare, run, [=] { return findings->answer(*index); }};
    };
}

Task box_queries(float width, float height)
{
    auto invent = [=](const Scene &scene) {
        return [=, &scene](rng &random) {
            Point at = spot_near_a_body(scene, random);
            return hg_aabb{at.x - width / 2, at.y - height / 2, at.x + width / 2,
                           at.y + height / 2};
        };
    };
    return asking<hg_aabb>(invent, [](Index &index, const hg_aabb &box, Findings &findings) {
        findings.add(index.query(box));
    });
}

// Rays start in the open, since libraries differ on what one hits from inside.
Task rays(float length)
{
    auto invent = [=](const Scene &scene) {
        return [=, &scene, ground = std::make_shared<World>(scene, Settings{})](rng &random) {
            Point at = spot_near_a_body(scene, random);
            while (ground->query({at.x - 1, at.y - 1, at.x + 1, at.y + 1}).count > 0)
                at.x += 5;
            float angle = random_between(&random, 0.001F, 6.283F);
            return Ray{at, {length * std::cos(angle), length * std::sin(angle)}};
        };
    };
    return asking<Ray>(invent, [](Index &index, const Ray &ray, Findings &findings) {
        uint32_t body = index.first_hit(ray);
        findings.add({&body, body != NO_BODY});
    });
}

Runner moves_and_queries(const std::string &name, Scene &scene, const std::shared_ptr<Index> &index)
{
    auto findings = std::make_shared<Findings>();
    auto prepare = [=, &scene](int frame) {
        scene.go_to(frame - 1);
        scene.frame = frame;
        findings->clear();
    };
    auto run = [=, &scene] {
        for (uint32_t body = 0; body < scene.count(); body++) {
            scene.place(body);
            index->move(body);
            const hg_aabb &box = scene.boxes[body];
            findings->add(index->query({box.min_x - LOOK_AROUND, box.min_y - LOOK_AROUND,
                                        box.max_x + LOOK_AROUND, box.max_y + LOOK_AROUND}));
        }
    };
    return {name, prepare, run, [=] { return findings->answer(*index); }};
}

} // namespace

void run_queries(const Options &options)
{
    Settings sorted, unordered;
    sorted.watched = unordered.watched = false;
    unordered.flags = HG_UNORDERED;
    Contest<Index> contest = {options,
                              {hitgrid_world("world", sorted),
                               hitgrid_world("world, unordered", unordered), chipmunk_hash(),
                               chipmunk_tree(), box2d_tree()},
                              {0}};
    Table table(options, "queries", {"Query", "Layout", "Bodies"}, contest.headings());
    auto add_rows = [&](const char *name, const Task &task, bool one_for_each_body = false) {
        for (const Layout &arrangement : {even_layout(), mixed_layout()}) {
            for (uint32_t count : {options.size(10000), options.size(100000)}) {
                table.row({name, arrangement.name, count_text(count)}, [&] {
                    return one_for_each_body
                               ? contest.run(arrangement, count, task, count, {5, 2})
                               : contest.run(arrangement, count, task, QUERIES_PER_FRAME, {5, 10});
                });
            }
        }
    };
    add_rows("small box", box_queries(40, 40));
    add_rows("large box", box_queries(320, 180));
    add_rows("short ray", rays(100));
    add_rows("long ray", rays(2000));
    add_rows("move and query", moves_and_queries, true);
}
