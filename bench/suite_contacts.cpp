// What exact shapes and contacts cost.
#include "suites.hpp"
#include "with_hitgrid.hpp"

#include <box2d/b2_collision.h>
#include <box2d/b2_polygon_shape.h>

#include <array>
#include <cmath>

namespace
{

constexpr float FULL_TURN = 6.2831853F;
constexpr uint32_t POLYGON_PAIRS = 500; // few enough to stay in the cache

// The broad phase and a test of each pair, to check a world's circles by.
Runner circles_by_hand(Scene &scene)
{
    auto broad_phase = std::make_shared<BroadPhase>(scene, Settings{});
    auto answer = [=, &scene] {
        // Rounding may have cut into a circle's box.
        for (hg_aabb &box : scene.boxes)
            box = {box.min_x - 1, box.min_y - 1, box.max_x + 1, box.max_y + 1};
        Found<hg_pair> near = broad_phase->find_pairs();
        Answer result;
        for (size_t i = 0; i < near.count; i++) {
            auto [a, b] = near.items[i];
            double x = double{scene.positions[a].x} - scene.positions[b].x;
            double y = double{scene.positions[a].y} - scene.positions[b].y;
            double reach = scene.bodies[a].half_size.x + scene.bodies[b].half_size.x;
            if (x * x + y * y < reach * reach)
                result.add(a, b);
        }
        return result;
    };
    return {"circles by hand", [&scene](int frame) { scene.go_to(frame); }, [] {}, answer};
}

Cells compare_circles_with_boxes(const Options &options, uint32_t count)
{
    Scene boxes = equal_bodies(count, false), circles = equal_bodies(count, true);
    Settings round;
    round.circles = true;
    round.watch_flags = HG_WATCH_CONTACTS;
    std::vector<Runner> runners = {
        pair_runner("boxes", boxes, std::make_shared<World>(boxes, Settings{})),
        pair_runner("circles", circles, std::make_shared<World>(circles, round)),
        pair_runner("broad phase", boxes, std::make_shared<BroadPhase>(boxes, Settings{})),
        circles_by_hand(circles)};
    runners[1].question = runners[3].question = 1;
    auto timings = race(runners, options.plan({7, 10}));
    return {time_text(timings[0].typical), time_text(timings[1].typical),
            limited_text(timings[1].typical / timings[0].typical, 1.5)};
}

// One polygon, as each library takes it.
struct Polygon {
    std::array<float, size_t{2} * b2_maxPolygonVertices> points;
    uint32_t corners;
    hg_pose pose;
    hg_body body;
    b2PolygonShape box2d_shape;
    b2Transform box2d_pose;

    hg_shape shape() const
    {
        hg_shape made = {};
        made.kind = HG_POLYGON;
        made.points = points.data();
        made.point_count = corners;
        return made;
    }
};

Polygon random_polygon(rng &random, uint32_t corners)
{
    Polygon polygon = {};
    polygon.corners = corners;
    polygon.pose = {random_between(&random, -3, 3), random_between(&random, -3, 3),
                    random_between(&random, 0, FULL_TURN)};
    Point radii = {random_between(&random, 0.4F, 1), random_between(&random, 0.4F, 1)};
    std::array<b2Vec2, b2_maxPolygonVertices> vertices;
    for (size_t i = 0; i < corners; i++) {
        float angle = (static_cast<float>(i) + random_between(&random, 0, 0.5F)) * FULL_TURN /
                      static_cast<float>(corners);
        vertices[i] = {radii.x * std::cos(angle), radii.y * std::sin(angle)};
        polygon.points[2 * i] = vertices[i].x;
        polygon.points[2 * i + 1] = vertices[i].y;
    }
    polygon.box2d_shape.Set(vertices.data(), static_cast<int32>(corners));
    polygon.box2d_shape.m_radius = 0; // Its skin would make near misses count.
    polygon.box2d_pose.Set({polygon.pose.x, polygon.pose.y}, polygon.pose.angle);
    return polygon;
}

// Whether a broad phase would offer them, and rounding cannot decide if they overlap.
bool make_a_fair_pair(const Polygon &a, const Polygon &b)
{
    hg_shape first = a.shape(), second = b.shape();
    hg_aabb first_bounds, second_bounds;
    hg_contact contact;
    hg_gap gap;
    checked(hg_shape_bounds(&first, &a.pose, &first_bounds));
    checked(hg_shape_bounds(&second, &b.pose, &second_bounds));
    checked(hg_distance(&first, &a.pose, &second, &b.pose, &gap));
    bool overlaps = checked(hg_collide(&first, &a.pose, &second, &b.pose, 0, &contact));
    return overlap(first_bounds, second_bounds) &&
           (overlaps ? contact.depth : gap.distance) > 0.01F;
}

std::vector<Polygon> polygon_pairs(hg_world *world, uint32_t corners)
{
    rng random = {corners};
    std::vector<Polygon> polygons;
    while (polygons.size() < size_t{2} * POLYGON_PAIRS) {
        Polygon a = random_polygon(random, corners), b = random_polygon(random, corners);
        if (make_a_fair_pair(a, b))
            polygons.insert(polygons.end(), {a, b});
    }
    for (Polygon &polygon : polygons) {
        hg_body_def def = {
            polygon.shape(), polygon.pose.x, polygon.pose.y, polygon.pose.angle, 0, 0, 0, 0, {}};
        polygon.body = hg_body_add(world, &def);
    }
    return polygons;
}

// Each frame takes the pairs in a new order, or the processor would learn the branches by heart.
template <typename Collide>
Runner polygon_runner(const char *name, std::vector<Polygon> &polygons, Collide collide)
{
    auto order = std::make_shared<std::vector<uint32_t>>(POLYGON_PAIRS);
    auto verdicts = std::make_shared<std::vector<uint8_t>>(POLYGON_PAIRS);
    auto prepare = [=](int frame) {
        rng random = {static_cast<uint64_t>(frame) << 32};
        for (uint32_t &first : *order)
            first = 2 * random_below(&random, POLYGON_PAIRS);
    };
    auto run = [=, &polygons] {
        for (uint32_t i = 0; i < POLYGON_PAIRS; i++)
            (*verdicts)[i] = collide(polygons[(*order)[i]], polygons[(*order)[i] + 1]);
    };
    auto answer = [=] {
        Answer result;
        for (uint32_t i = 0; i < POLYGON_PAIRS; i++)
            if ((*verdicts)[i])
                result.add(i, 0);
        return result;
    };
    return {name, prepare, run, answer};
}

Cells compare_polygons(const Options &options, uint32_t corners)
{
    WorldPointer world = make_world();
    std::vector<Polygon> polygons = polygon_pairs(world.get(), corners);
    auto as_bodies = [in = world.get()](const Polygon &a, const Polygon &b) {
        hg_contact contact;
        return hg_body_collide(in, a.body, b.body, &contact) == 1;
    };
    auto as_shapes = [](const Polygon &a, const Polygon &b) {
        hg_contact contact;
        hg_shape first = a.shape(), second = b.shape();
        return hg_collide(&first, &a.pose, &second, &b.pose, 0, &contact) == 1;
    };
    auto in_box2d = [](const Polygon &a, const Polygon &b) {
        b2Manifold manifold;
        b2CollidePolygons(&manifold, &a.box2d_shape, a.box2d_pose, &b.box2d_shape, b.box2d_pose);
        return manifold.pointCount > 0;
    };
    auto timings = race({polygon_runner("hg_body_collide", polygons, as_bodies),
                         polygon_runner("hg_collide", polygons, as_shapes),
                         polygon_runner("b2CollidePolygons", polygons, in_box2d)},
                        options.plan({9, 80}));
    Cells cells = {std::to_string(100 * timings[0].last.count / POLYGON_PAIRS) + "%"};
    for (const Timing &timing : timings)
        cells.push_back(time_text(timing.typical / POLYGON_PAIRS));
    cells.push_back(lead_text(timings[2].typical, timings[0].typical));
    cells.push_back(lead_text(timings[2].typical, timings[1].typical));
    return cells;
}

} // namespace

void run_contacts(const Options &options)
{
    Table circles(options, "circles", {"Bodies"},
                  {"Boxes, no contacts", "Circles with contacts", "Ratio (aim: 1.5)"});
    for (uint32_t count : {options.size(10000), options.size(100000)})
        circles.row({count_text(count)},
                    [&] { return compare_circles_with_boxes(options, count); });

    Table polygons(options, "polygons", {"Corners"},
                   {"Overlapping", "`hg_body_collide`", "`hg_collide`", "`b2CollidePolygons`",
                    "Lead of `hg_body_collide`", "Lead of `hg_collide`"});
    for (uint32_t corners : {3, 4, 6, 8})
        polygons.row({count_text(corners)}, [&] { return compare_polygons(options, corners); });
}
