// CGAL's box intersection, which keeps nothing from one frame to the next.
#include "index.hpp"

#include <CGAL/box_intersection_d.h>
#include <CGAL/version.h>

namespace
{

// The least that CGAL needs of a box.
struct Box {
    using NT = float;
    using ID = uint32_t;

    static int dimension()
    {
        return 2;
    }

    float min_coord(int axis) const
    {
        return axis ? edges.min_y : edges.min_x;
    }

    float max_coord(int axis) const
    {
        return axis ? edges.max_y : edges.max_x;
    }

    ID id() const
    {
        return number;
    }

    hg_aabb edges;
    uint32_t number;
};

class Cgal : public PairFinder
{
  public:
    Cgal(const Scene &followed, int scan_below)
        : scene(followed), cutoff(scan_below), boxes(scene.count())
    {
    }

    Found<hg_pair> find_pairs() override
    {
        for (uint32_t body = 0; body < scene.count(); body++)
            boxes[body] = {scene.boxes[body], body};
        pairs.clear();
        CGAL::box_self_intersection_d(
            boxes.begin(), boxes.end(),
            [&](const Box &a, const Box &b) {
                pairs.push_back({a.number, b.number});
            },
            cutoff, CGAL::Box_intersection_d::HALF_OPEN);
        return {pairs.data(), pairs.size()};
    }

  private:
    const Scene &scene;
    std::ptrdiff_t cutoff;
    std::vector<Box> boxes;
    std::vector<hg_pair> pairs;
};

} // namespace

Library<PairFinder> cgal_boxes()
{
    Library<PairFinder> library = {"CGAL", {}};
    for (int cutoff : {30, 300, 1000, 3000})
        library.setups.emplace_back(
            [=](const Scene &scene) { return std::make_unique<Cgal>(scene, cutoff); });
    return library;
}

std::string cgal_version()
{
    return CGAL_VERSION_STR;
}
