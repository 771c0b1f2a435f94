#include "scene.hpp"

#include <cmath>

namespace
{

constexpr float MEAN_SIZE = 12, USUAL_COVER = 0.15F, TOP_SPEED = 1.5F, PI = 3.14159265F;

float side_for(uint32_t count, float area_each, float cover)
{
    return std::sqrt(static_cast<float>(count) * area_each / cover);
}

Point random_point(rng &random, float low, float high)
{
    return {random_between(&random, low, high), random_between(&random, low, high)};
}

// `finish` gives each body its home, and may change the rest.
Scene scene_of(uint32_t count, const std::function<void(Body &, rng &)> &finish, int stride = 64)
{
    Scene scene;
    scene.movers = count;
    scene.stride = stride;
    rng traits = {1}, places = {2};
    for (uint32_t i = 0; i < count; i++) {
        Body body = {{0, 0},
                     random_point(traits, MEAN_SIZE / 3, MEAN_SIZE * 2 / 3),
                     random_point(traits, -TOP_SPEED, TOP_SPEED),
                     static_cast<int>(random_below(&traits, 2 * stride))};
        finish(body, places);
        scene.bodies.push_back(body);
    }
    scene.positions.resize(count);
    scene.boxes.resize(count);
    scene.go_to(0);
    return scene;
}

Scene scattered(uint32_t count, float cover)
{
    float side = side_for(count, MEAN_SIZE * MEAN_SIZE, cover);
    return scene_of(count,
                    [&](Body &body, rng &random) { body.home = random_point(random, 0, side); });
}

Scene towns(uint32_t count)
{
    constexpr uint32_t TOWNS = 20;
    float side = side_for(count / TOWNS + 1, MEAN_SIZE * MEAN_SIZE, 2 * USUAL_COVER);
    return scene_of(count, [&](Body &body, rng &random) {
        rng town = {100 + random_below(&random, TOWNS)};
        Point corner = random_point(town, 0, 60 * side), within = random_point(random, 0, side);
        body.home = {corner.x + within.x, corner.y + within.y};
    });
}

// Each doubling of size is a quarter as common, and so covers as much ground.
Scene mixed(uint32_t count)
{
    constexpr float SMALLEST = 4, MOST_TIMES_LARGER = 100;
    float area_each = SMALLEST * SMALLEST * 2 * std::log(MOST_TIMES_LARGER);
    float side = side_for(count, area_each, USUAL_COVER);
    return scene_of(count, [&](Body &body, rng &random) {
        float rarity = random_between(&random, 1 / (MOST_TIMES_LARGER * MOST_TIMES_LARGER), 1);
        float scale = SMALLEST / MEAN_SIZE / std::sqrt(rarity);
        body.half_size = {body.half_size.x * scale, body.half_size.y * scale};
        body.home = random_point(random, 0, side);
    });
}

// Floors of square tiles, with three tiles' height of air between them.
Scene floors(uint32_t count)
{
    constexpr float TILE = 16;
    auto columns = static_cast<uint32_t>(2 * std::sqrt(count)) + 1;
    // Bodies come in a shuffled order, so that those which move are spread over the floors.
    constexpr uint64_t LARGE_PRIME = 2147483647;
    uint64_t made = 0;
    return scene_of(count, [&](Body &body, rng &) {
        uint64_t place = made++ * LARGE_PRIME % count, floor = place / columns;
        body.half_size = {TILE / 2, TILE / 2};
        body.home = {TILE * static_cast<float>(place % columns),
                     4 * TILE * static_cast<float>(floor)};
    });
}

// Its bodies only tremble, by a share of their size, so that the layout stays as hard as it was.
Layout hard_layout(const char *name, layout kind)
{
    return {name, [kind](uint32_t count) {
                auto finish = [&](Body &body, rng &random) {
                    hg_aabb box = layout_box(kind, &random, count);
                    body.half_size = {(box.max_x - box.min_x) / 2, (box.max_y - box.min_y) / 2};
                    body.home = {box.min_x + body.half_size.x, box.min_y + body.half_size.y};
                    body.velocity = {std::copysign(body.half_size.x / 8, body.velocity.x),
                                     std::copysign(body.half_size.y / 8, body.velocity.y)};
                };
                return scene_of(count, finish, 2);
            }};
}

} // namespace

Point Scene::staggered_travel(uint32_t i, float frames) const
{
    return travel(i, frames * static_cast<float>(i % 32) / 32);
}

void Scene::go_to(int new_frame)
{
    frame = new_frame;
    for (uint32_t i = 0; i < movers; i++)
        place(i);
}

float Scene::mean_size() const
{
    double sum = 0;
    for (const Body &body : bodies)
        sum += body.half_size.x + body.half_size.y;
    return static_cast<float>(sum / count());
}

Layout even_layout()
{
    return {"even", [](uint32_t count) { return scattered(count, USUAL_COVER); }};
}

Layout towns_layout()
{
    return {"towns", towns};
}

Layout crowd_layout()
{
    return {"crowd", [](uint32_t count) { return scattered(count, 1.5F); }};
}

Layout mixed_layout()
{
    return {"mixed", mixed};
}

Layout tiles_layout()
{
    return {"tiles", floors};
}

std::vector<Layout> hard_layouts()
{
    return {hard_layout("lattice", LAYOUT_LATTICE),
            hard_layout("all sizes", LAYOUT_ALL_SIZES),
            hard_layout("far towns", LAYOUT_TOWNS),
            hard_layout("column", LAYOUT_COLUMN),
            hard_layout("line", LAYOUT_LINE),
            hard_layout("cross", LAYOUT_CROSS),
            hard_layout("poles and beams", LAYOUT_POLES_AND_BEAMS),
            hard_layout("strays", LAYOUT_STRAYS),
            hard_layout("parked", LAYOUT_PARKED),
            hard_layout("two scales", LAYOUT_TWO_SCALES),
            hard_layout("exponential", LAYOUT_EXPONENTIAL)};
}

Scene equal_bodies(uint32_t count, bool circles)
{
    float side = side_for(count, MEAN_SIZE * MEAN_SIZE * (circles ? PI / 4 : 1), USUAL_COVER);
    return scene_of(count, [&](Body &body, rng &random) {
        body.half_size = {MEAN_SIZE / 2, MEAN_SIZE / 2};
        body.home = random_point(random, 0, side);
    });
}

Layout with_share_moving(const Layout &all_moving, double share)
{
    return {all_moving.name, [all_moving, share](uint32_t count) {
                Scene scene = all_moving.make(count);
                scene.movers = static_cast<uint32_t>(std::ceil(count * share));
                for (uint32_t i = scene.movers; i < count; i++) {
                    scene.bodies[i].velocity = {0, 0};
                    scene.place(i);
                }
                return scene;
            }};
}
