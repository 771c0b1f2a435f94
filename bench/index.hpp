// What the benchmark asks of each library. An index follows a scene, which must outlive it.
#ifndef BENCH_INDEX_HPP
#define BENCH_INDEX_HPP

#include "scene.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

constexpr uint32_t NO_BODY = UINT32_MAX;

template <typename T> struct Found {
    const T *items = nullptr;
    size_t count = 0;
};

struct Ray {
    Point from, move;
};

// Results name bodies in the library's own way, and hold until the next call.
class PairFinder
{
  public:
    virtual ~PairFinder() = default;
    // Takes the new places of all that move, and finds each pair that overlaps.
    virtual Found<hg_pair> find_pairs() = 0;
    // A body's number in the scene. It is never timed.
    virtual uint32_t number_of(uint32_t name) const
    {
        return name;
    }
};

class Index : public PairFinder
{
  public:
    virtual void move(uint32_t body) = 0;
    virtual Found<uint32_t> query(const hg_aabb &box) = 0;
    virtual uint32_t first_hit(const Ray &ray) = 0;
};

// A library, with each way of setting it up that is worth a trial.
template <typename Kind> struct Library {
    using Setup = std::function<std::unique_ptr<Kind>(const Scene &)>;
    std::string name;
    std::vector<Setup> setups;
    bool is_rival = true;

    operator Library<PairFinder>() const
    {
        return {name, {setups.begin(), setups.end()}, is_rival};
    }
};

Library<Index> chipmunk_hash();
Library<Index> chipmunk_tree();
Library<Index> box2d_tree();
Library<PairFinder> bullet_tree();
Library<PairFinder> cgal_boxes();

std::string chipmunk_version();
std::string box2d_version();
std::string bullet_version();
std::string cgal_version();

inline hg_aabb stretched(const hg_aabb &box, Point travel)
{
    return {box.min_x + std::min(travel.x, 0.0F), box.min_y + std::min(travel.y, 0.0F),
            box.max_x + std::max(travel.x, 0.0F), box.max_y + std::max(travel.y, 0.0F)};
}

// The exact test that a rival's ray needs for each box that its index offers.
class FirstHit
{
  public:
    explicit FirstHit(const Ray &ray)
        : from(ray.from), inverse_x(1.0 / ray.move.x), inverse_y(1.0 / ray.move.y)
    {
    }

    // Returns the fraction of the ray beyond which nothing matters any more.
    float offer(uint32_t number, const hg_aabb &box)
    {
        double x1 = (double{box.min_x} - from.x) * inverse_x,
               x2 = (double{box.max_x} - from.x) * inverse_x;
        double y1 = (double{box.min_y} - from.y) * inverse_y,
               y2 = (double{box.max_y} - from.y) * inverse_y;
        double entry = std::max(std::min(x1, x2), std::min(y1, y2));
        double exit = std::min(std::max(x1, x2), std::max(y1, y2));
        auto t = static_cast<float>(entry);
        if (entry <= exit && exit >= 0 && (t < earliest || (t == earliest && number < body))) {
            earliest = t;
            body = number;
        }
        return earliest * JUST_OVER_ONE;
    }

    uint32_t body = NO_BODY;

  private:
    static constexpr float JUST_OVER_ONE = 1.000001F; // so that a tie is still offered
    Point from;
    double inverse_x, inverse_y;
    float earliest = 1;
};

#endif
