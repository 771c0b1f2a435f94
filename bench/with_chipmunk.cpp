// Chipmunk2D's two indexes, without its physics. As in a cpSpace, still bodies have their own.
#include "index.hpp"

#include <chipmunk/chipmunk.h>

namespace
{

struct Item {
    hg_aabb box;
    Point travel;
    uint32_t number;
};

using IndexPointer = std::unique_ptr<cpSpatialIndex, decltype(&cpSpatialIndexFree)>;

const Item &item_at(const void *object)
{
    return *static_cast<const Item *>(object);
}

cpBB bounds_of(const hg_aabb &box)
{
    return cpBBNew(box.min_x, box.min_y, box.max_x, box.max_y);
}

cpBB bounds_of_item(void *object)
{
    return bounds_of(item_at(object).box);
}

// The tree stretches a leaf by a tenth of the velocity.
cpVect velocity_of_item(void *object)
{
    return cpv(10 * item_at(object).travel.x, 10 * item_at(object).travel.y);
}

class Chipmunk : public Index
{
  public:
    // The spatial hash, with cells of so many mean sizes.
    Chipmunk(const Scene &followed, float cell_sizes, int buckets_per_body) : scene(followed)
    {
        double cell = cell_sizes * scene.mean_size();
        auto movers = static_cast<int>(scene.movers),
             others = static_cast<int>(scene.count()) - movers;
        if (others > 0)
            still.reset(cpSpaceHashNew(cell, buckets_per_body * others, bounds_of_item, nullptr));
        moving.reset(cpSpaceHashNew(cell, buckets_per_body * movers, bounds_of_item, still.get()));
        insert_all();
    }

    // The tree, with leaves stretched by so many frames of travel.
    Chipmunk(const Scene &followed, float frames) : scene(followed), frames_ahead(frames)
    {
        if (scene.movers < scene.count())
            still.reset(cpBBTreeNew(bounds_of_item, nullptr));
        moving.reset(cpBBTreeNew(bounds_of_item, still.get()));
        if (frames_ahead > 0)
            cpBBTreeSetVelocityFunc(moving.get(), velocity_of_item);
        insert_all();
        cpBBTreeOptimize(moving.get());
        if (still)
            cpBBTreeOptimize(still.get());
    }

    Found<hg_pair> find_pairs() override
    {
        for (uint32_t body = 0; body < scene.movers; body++)
            refresh(body);
        pairs.clear();
        cpSpatialIndexReindexQuery(moving.get(), offer_pair, &pairs);
        return {pairs.data(), pairs.size()};
    }

    void move(uint32_t body) override
    {
        refresh(body);
        cpSpatialIndexReindexObject(moving.get(), &items[body], body);
    }

    Found<uint32_t> query(const hg_aabb &box) override
    {
        Item asked = {box, {}, NO_BODY};
        found.clear();
        cpSpatialIndexQuery(moving.get(), &asked, bounds_of(box), offer_body, &found);
        return {found.data(), found.size()};
    }

    uint32_t first_hit(const Ray &ray) override
    {
        FirstHit first(ray);
        cpVect from = cpv(ray.from.x, ray.from.y), to = cpvadd(from, cpv(ray.move.x, ray.move.y));
        cpSpatialIndexSegmentQuery(moving.get(), &first, from, to, 1, offer_hit, nullptr);
        return first.body;
    }

  private:
    void insert_all()
    {
        items.resize(scene.count());
        for (uint32_t body = 0; body < scene.count(); body++) {
            items[body] = {scene.boxes[body], scene.staggered_travel(body, frames_ahead), body};
            cpSpatialIndexInsert((body < scene.movers ? moving : still).get(), &items[body], body);
        }
    }

    void refresh(uint32_t body)
    {
        items[body].box = scene.boxes[body];
        if (frames_ahead > 0)
            items[body].travel = scene.travel(body, frames_ahead);
    }

    static cpCollisionID offer_pair(void *a, void *b, cpCollisionID id, void *list)
    {
        if (overlap(item_at(a).box, item_at(b).box))
            static_cast<std::vector<hg_pair> *>(list)->push_back(
                {item_at(a).number, item_at(b).number});
        return id;
    }

    static cpCollisionID offer_body(void *asked, void *object, cpCollisionID id, void *list)
    {
        if (overlap(item_at(asked).box, item_at(object).box))
            static_cast<std::vector<uint32_t> *>(list)->push_back(item_at(object).number);
        return id;
    }

    static cpFloat offer_hit(void *first, void *object, void *)
    {
        return static_cast<FirstHit *>(first)->offer(item_at(object).number, item_at(object).box);
    }

    const Scene &scene;
    float frames_ahead = 0;
    std::vector<Item> items;
    IndexPointer still{nullptr, cpSpatialIndexFree}, moving{nullptr, cpSpatialIndexFree};
    std::vector<hg_pair> pairs;
    std::vector<uint32_t> found;
};

} // namespace

Library<Index> chipmunk_hash()
{
    Library<Index> library = {"Chipmunk2D hash", {}};
    for (float cell_sizes : {1.5F, 3.0F, 6.0F, 12.0F})
        for (int buckets : {2, 10})
            library.setups.emplace_back([=](const Scene &scene) {
                return std::make_unique<Chipmunk>(scene, cell_sizes, buckets);
            });
    return library;
}

Library<Index> chipmunk_tree()
{
    Library<Index> library = {"Chipmunk2D tree", {}};
    for (float frames : {0.0F, 8.0F, 16.0F, 32.0F})
        library.setups.emplace_back(
            [=](const Scene &scene) { return std::make_unique<Chipmunk>(scene, frames); });
    return library;
}

std::string chipmunk_version()
{
    return cpVersionString;
}
