#ifndef BENCH_WITH_HITGRID_HPP
#define BENCH_WITH_HITGRID_HPP

#include "index.hpp"

using WorldPointer = std::unique_ptr<hg_world, decltype(&hg_world_destroy)>;

WorldPointer make_world(const hg_config &config = {});

// Passes on a count, and throws on a negative status.
inline uint32_t checked(int32_t result)
{
    if (result < 0)
        throw std::runtime_error(std::string("hitgrid: ") + hg_status_text(result));
    return static_cast<uint32_t>(result);
}

struct Settings {
    uint32_t method = HG_METHOD_GRID, threads = 1, simd = HG_SIMD_BEST, flags = 0;
    uint32_t reserved_pairs = 0; // If not 0, memory is reserved before the first frame.
    // For a world alone.
    uint32_t layers = 1, watch_flags = 0;
    bool circles = false, watched = true;
};

// Its pairs are unordered, as the rivals' are.
class BroadPhase : public PairFinder
{
  public:
    BroadPhase(const Scene &followed, const Settings &settings);
    Found<hg_pair> find_pairs() override;
    hg_stats stats() const;

  private:
    const Scene &scene;
    std::unique_ptr<hg_broadphase, decltype(&hg_broadphase_destroy)> broadphase;
};

class World : public Index
{
  public:
    World(const Scene &followed, const Settings &chosen);
    Found<hg_pair> find_pairs() override;
    uint32_t number_of(uint32_t name) const override;
    void move(uint32_t body) override;
    Found<uint32_t> query(const hg_aabb &box) override;
    uint32_t first_hit(const Ray &ray) override;

    // A step, with no positions set.
    Found<hg_pair> step();
    // Removes a body, and adds another like it.
    void replace(uint32_t body);
    hg_stats stats() const;

    WorldPointer world;

  private:
    hg_body add(uint32_t body);

    const Scene &scene;
    Settings settings;
    hg_watch watch = 0;
    std::vector<hg_body> handles, found;
};

Library<PairFinder> hitgrid_broad_phase(const std::string &name, const Settings &settings = {});
Library<Index> hitgrid_world(const std::string &name, const Settings &settings = {});

#endif
