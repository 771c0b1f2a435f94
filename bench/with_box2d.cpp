// Box2D's tree, without its physics. As in its own broad phase, pairs of stretched leaves are kept,
// and only a body that has left its leaf searches again.
#include "index.hpp"

#include <box2d/b2_dynamic_tree.h>

#include <numeric>

namespace
{

// Box2D's margins suit bodies of about a metre. A power of two keeps every edge exact.
constexpr float METRES_PER_UNIT = 1.0F / 16;

b2Vec2 in_metres(Point point)
{
    return {point.x * METRES_PER_UNIT, point.y * METRES_PER_UNIT};
}

b2AABB in_metres(const hg_aabb &box)
{
    return {in_metres(Point{box.min_x, box.min_y}), in_metres(Point{box.max_x, box.max_y})};
}

// The tree has no way to be built at once, and comes out far better if neighbours enter together.
std::vector<uint32_t> in_z_order(const Scene &scene)
{
    std::vector<uint64_t> keys(scene.count());
    for (uint32_t body = 0; body < scene.count(); body++) {
        constexpr float ALL_POSITIVE = 1024;
        auto x = static_cast<uint64_t>(scene.positions[body].x + ALL_POSITIVE);
        auto y = static_cast<uint64_t>(scene.positions[body].y + ALL_POSITIVE);
        for (int bit = 0; bit < 24; bit++)
            keys[body] |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << (2 * bit + 1);
    }
    std::vector<uint32_t> order(scene.count());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](uint32_t a, uint32_t b) { return keys[a] < keys[b]; });
    return order;
}

// Lets a lambda stand where Box2D wants an object with one of these methods.
template <typename Function> struct Callback {
    Function function;

    bool QueryCallback(int32 proxy)
    {
        function(proxy);
        return true;
    }

    float RayCastCallback(const b2RayCastInput &, int32 proxy)
    {
        return function(proxy);
    }
};
template <typename Function> Callback(Function) -> Callback<Function>;

class Box2D : public Index
{
  public:
    Box2D(const Scene &followed, float frames)
        : scene(followed), frames_ahead(frames), proxies(scene.count()),
          is_reinserted(scene.count())
    {
        for (uint32_t body : in_z_order(scene)) {
            hg_aabb box = stretched(scene.boxes[body], scene.staggered_travel(body, frames_ahead));
            proxies[body] =
                tree.CreateProxy(in_metres(box), const_cast<hg_aabb *>(&scene.boxes[body]));
        }
    }

    Found<hg_pair> find_pairs() override
    {
        reinserted.clear();
        for (uint32_t body = 0; body < scene.movers; body++) {
            is_reinserted[body] = reinsert(body) || is_first_search;
            if (is_reinserted[body])
                reinserted.push_back(body);
        }
        is_first_search = false;
        renew_near_pairs();
        pairs.clear();
        for (hg_pair pair : near_pairs)
            if (overlap(scene.boxes[pair.a], scene.boxes[pair.b]))
                pairs.push_back(pair);
        return {pairs.data(), pairs.size()};
    }

    void move(uint32_t body) override
    {
        reinsert(body);
    }

    Found<uint32_t> query(const hg_aabb &box) override
    {
        found.clear();
        Callback offer{[&](int32 proxy) {
            if (overlap(box, scene.boxes[body_of(proxy)]))
                found.push_back(body_of(proxy));
        }};
        tree.Query(&offer, in_metres(box));
        return {found.data(), found.size()};
    }

    uint32_t first_hit(const Ray &ray) override
    {
        FirstHit first(ray);
        Callback offer{
            [&](int32 proxy) { return first.offer(body_of(proxy), scene.boxes[body_of(proxy)]); }};
        tree.RayCast(&offer, {in_metres(ray.from), in_metres(ray.from) + in_metres(ray.move), 1});
        return first.body;
    }

  private:
    uint32_t body_of(int32 proxy) const
    {
        return static_cast<uint32_t>(static_cast<hg_aabb *>(tree.GetUserData(proxy)) -
                                     scene.boxes.data());
    }

    bool reinsert(uint32_t body)
    {
        return tree.MoveProxy(proxies[body], in_metres(scene.boxes[body]),
                              in_metres(scene.travel(body, frames_ahead / b2_aabbMultiplier)));
    }

    void renew_near_pairs()
    {
        auto is_stale = [&](hg_pair pair) { return is_reinserted[pair.a] | is_reinserted[pair.b]; };
        near_pairs.erase(std::remove_if(near_pairs.begin(), near_pairs.end(), is_stale),
                         near_pairs.end());
        for (uint32_t body : reinserted) {
            Callback offer{[&](int32 proxy) {
                uint32_t other = body_of(proxy);
                if (!is_reinserted[other] || other > body)
                    near_pairs.push_back({body, other});
            }};
            tree.Query(&offer, tree.GetFatAABB(proxies[body]));
        }
    }

    const Scene &scene;
    float frames_ahead;
    bool is_first_search = true;
    b2DynamicTree tree;
    std::vector<int32> proxies;
    std::vector<uint8_t> is_reinserted;
    std::vector<uint32_t> reinserted, found;
    std::vector<hg_pair> near_pairs, pairs;
};

} // namespace

Library<Index> box2d_tree()
{
    Library<Index> library = {"Box2D tree", {}};
    for (float frames : {0.0F, 8.0F, 16.0F, 32.0F})
        library.setups.emplace_back(
            [=](const Scene &scene) { return std::make_unique<Box2D>(scene, frames); });
    return library;
}

std::string box2d_version()
{
    return BENCH_BOX2D_VERSION;
}
