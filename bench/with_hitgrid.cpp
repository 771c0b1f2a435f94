#include "with_hitgrid.hpp"

namespace
{

constexpr uint32_t STILL_LAYER = 1U << 31;

hg_config config_of(const Settings &settings, uint32_t more_flags = 0)
{
    hg_config config = {};
    config.method = settings.method;
    config.threads = settings.threads;
    config.simd = settings.simd;
    config.flags = settings.flags | more_flags;
    checked(hg_config_check(&config));
    return config;
}

} // namespace

WorldPointer make_world(const hg_config &config)
{
    WorldPointer world(hg_world_create(&config), hg_world_destroy);
    checked(world ? HG_OK : HG_ERROR_MEMORY);
    return world;
}

BroadPhase::BroadPhase(const Scene &followed, const Settings &settings)
    : scene(followed), broadphase(nullptr, hg_broadphase_destroy)
{
    hg_config config = config_of(settings, HG_UNORDERED);
    broadphase.reset(hg_broadphase_create(&config));
    if (settings.reserved_pairs)
        checked(hg_broadphase_reserve(broadphase.get(), scene.count(), settings.reserved_pairs));
}

Found<hg_pair> BroadPhase::find_pairs()
{
    const hg_pair *pairs = nullptr;
    uint32_t count = 0;
    checked(
        hg_broadphase_pairs(broadphase.get(), scene.boxes.data(), scene.count(), &pairs, &count));
    return {pairs, count};
}

hg_stats BroadPhase::stats() const
{
    hg_stats stats = {};
    checked(hg_broadphase_stats(broadphase.get(), &stats));
    return stats;
}

World::World(const Scene &followed, const Settings &chosen)
    : world(make_world(config_of(chosen))), scene(followed), settings(chosen), found(scene.count())
{
    if (settings.reserved_pairs) {
        hg_capacity capacity = {scene.count(), 0, 1, settings.reserved_pairs, {}};
        checked(hg_world_reserve(world.get(), &capacity));
    }
    uint32_t moving = UINT32_MAX >> (32 - settings.layers);
    uint32_t still = scene.movers < scene.count() ? STILL_LAYER : 0;
    if (settings.watched)
        watch = hg_watch_add(world.get(), moving, moving | still, settings.watch_flags);
    for (uint32_t body = 0; body < scene.count(); body++)
        handles.push_back(add(body));
    checked(hg_world_error_status(world.get()));
}

hg_body World::add(uint32_t body)
{
    hg_body_def def = {};
    Point half = scene.bodies[body].half_size;
    if (settings.circles) {
        def.shape.kind = HG_CIRCLE;
        def.shape.radius = half.x;
    } else {
        def.shape.width = 2 * half.x;
        def.shape.height = 2 * half.y;
    }
    def.x = scene.positions[body].x;
    def.y = scene.positions[body].y;
    def.layer = body < scene.movers ? 1U << body % settings.layers : STILL_LAYER;
    def.user = body;
    return hg_body_add(world.get(), &def);
}

void World::replace(uint32_t body)
{
    checked(hg_body_remove(world.get(), handles[body]));
    handles[body] = add(body);
}

Found<hg_pair> World::step()
{
    checked(hg_world_step(world.get()));
    uint32_t count = 0;
    const hg_pair *pairs = hg_watch_pairs(world.get(), watch, &count);
    return {pairs, count};
}

Found<hg_pair> World::find_pairs()
{
    checked(hg_body_set_positions(world.get(), handles.data(), &scene.positions[0].x, sizeof(Point),
                                  scene.movers));
    return step();
}

uint32_t World::number_of(uint32_t name) const
{
    return static_cast<uint32_t>(hg_body_user(world.get(), name));
}

void World::move(uint32_t body)
{
    checked(hg_body_set_position(world.get(), handles[body], scene.positions[body].x,
                                 scene.positions[body].y));
}

Found<uint32_t> World::query(const hg_aabb &box)
{
    return {found.data(), checked(hg_query_aabb(world.get(), &box, nullptr, found.data(),
                                                static_cast<uint32_t>(found.size())))};
}

uint32_t World::first_hit(const Ray &ray)
{
    hg_hit hit;
    int32_t hits =
        hg_cast_ray(world.get(), ray.from.x, ray.from.y, ray.move.x, ray.move.y, nullptr, &hit);
    return checked(hits) ? hit.body : NO_BODY;
}

hg_stats World::stats() const
{
    hg_stats stats = {};
    checked(hg_world_stats(world.get(), &stats));
    return stats;
}

Library<PairFinder> hitgrid_broad_phase(const std::string &name, const Settings &settings)
{
    return {
        name,
        {[settings](const Scene &scene) { return std::make_unique<BroadPhase>(scene, settings); }},
        false};
}

Library<Index> hitgrid_world(const std::string &name, const Settings &settings)
{
    return {name,
            {[settings](const Scene &scene) { return std::make_unique<World>(scene, settings); }},
            false};
}
