// Bullet's tree, in 3D with every box one unit thick. Still bodies have a tree of their own.
#include "index.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

namespace
{

btDbvtVolume volume_of(const hg_aabb &box)
{
    return btDbvtVolume::FromMM({box.min_x, box.min_y, 0}, {box.max_x, box.max_y, 1});
}

class Bullet : public PairFinder, btDbvt::ICollide
{
  public:
    Bullet(const Scene &followed, float frames) : scene(followed), frames_ahead(frames)
    {
        for (uint32_t body = 0; body < scene.count(); body++) {
            hg_aabb box = stretched(scene.boxes[body], scene.staggered_travel(body, frames_ahead));
            leaves.push_back(
                (body < scene.movers ? moving : still).insert(volume_of(box), nullptr));
            leaves.back()->dataAsInt = static_cast<int>(body);
        }
        moving.optimizeTopDown(FEW_LEAVES);
        still.optimizeTopDown(FEW_LEAVES);
    }

    Found<hg_pair> find_pairs() override
    {
        for (uint32_t body = 0; body < scene.movers; body++) {
            btDbvtVolume volume = volume_of(scene.boxes[body]);
            Point travel = scene.travel(body, frames_ahead);
            moving.update(leaves[body], volume, {travel.x, travel.y, 0});
        }
        // A hundredth of the leaves a frame, as btDbvtBroadphase can be set to do.
        moving.optimizeIncremental(1 + moving.m_leaves / 100);
        pairs.clear();
        moving.collideTTpersistentStack(moving.m_root, moving.m_root, *this);
        moving.collideTTpersistentStack(moving.m_root, still.m_root, *this);
        return {pairs.data(), pairs.size()};
    }

  private:
    // Below this many, building is by a search of all pairs of pairs, which takes long.
    static constexpr int FEW_LEAVES = 8;

    using btDbvt::ICollide::Process;

    void Process(const btDbvtNode *a, const btDbvtNode *b) override
    {
        hg_pair pair = {static_cast<uint32_t>(a->dataAsInt), static_cast<uint32_t>(b->dataAsInt)};
        if (overlap(scene.boxes[pair.a], scene.boxes[pair.b]))
            pairs.push_back(pair);
    }

    const Scene &scene;
    float frames_ahead;
    btDbvt moving, still;
    std::vector<btDbvtNode *> leaves;
    std::vector<hg_pair> pairs;
};

} // namespace

Library<PairFinder> bullet_tree()
{
    Library<PairFinder> library = {"Bullet tree", {}};
    for (float frames : {2.0F, 4.0F, 8.0F, 16.0F})
        library.setups.emplace_back(
            [=](const Scene &scene) { return std::make_unique<Bullet>(scene, frames); });
    return library;
}

std::string bullet_version()
{
    return std::to_string(btGetVersion() / 100) + "." + std::to_string(btGetVersion() % 100);
}
