// Round enemies chase a player who walks in a circle, and are pushed apart. There is no one right
// answer, so each side keeps its own crowd, and hitgrid's must stay apart, still and close.
#include "catalogue.hpp"
#include "game_world.hpp"
#include "relaxation.hpp"

namespace
{

constexpr uint32_t ENEMY = 1;
constexpr float RADIUS = 8, STRIDE = 1;
constexpr float GROUND_EACH = 400; // at the start, enemies cover half of it
constexpr float WALK_RADIUS = 60, FRAMES_A_RADIAN = 100;
// Circles pack to 91% of a disc, whose points are on average two thirds of the way out.
constexpr double PACKED_DISTANCE = 0.7; // in radii, times the root of the count

constexpr double MOST_OVERLAP = 0.03, MOST_SHAKE = 0.03, MOST_SPREAD = 1.15;
// The hand-written crowd is squashed, but one that nothing parts would be far below this.
constexpr double LEAST_SPREAD = 0.1;

// Each is a mean over the bodies.
struct Quality {
    double overlap = 0; // The sum of its depths, in diameters.
    double shake = 0;   // Its change of velocity, in strides.
    double spread = 0;  // Its distance from the middle of the crowd, over that in a packed disc.
};

class Chasers
{
  public:
    std::vector<Point> at;

    void chase(Point player)
    {
        earlier.swap(before);
        before = at;
        for (Point &place : at)
            place += along(player - place, STRIDE);
    }

    void sample(Grid &grid)
    {
        auto count = static_cast<double>(at.size());
        double packed = PACKED_DISTANCE * RADIUS * std::sqrt(count);
        Point middle = {};
        for (Point place : at)
            middle += place * static_cast<float>(1 / count);
        sums.overlap += mean_overlap(grid, at, RADIUS);
        for (size_t i = 0; i < at.size(); i++) {
            sums.shake += length((at[i] - before[i]) - (before[i] - earlier[i])) / STRIDE / count;
            sums.spread += length(at[i] - middle) / packed / count;
        }
        samples++;
    }

    Quality quality() const
    {
        return {sums.overlap / samples, sums.shake / samples, sums.spread / samples};
    }

  private:
    std::vector<Point> before, earlier;
    Quality sums;
    int samples = 0;
};

class Crowd : public Game
{
  public:
    explicit Crowd(const GameSetup &setup)
        : side(side_giving(GROUND_EACH, setup.count)),
          grid(side, Relaxation::REACH * RADIUS, setup.count), world(setup),
          watch(world.watch(ENEMY, ENEMY))
    {
        rng random = {setup.seed};
        for (uint32_t i = 0; i < setup.count; i++) {
            hand.at.push_back(random_place(random, 0, side));
            bodies.push_back(world.add(circle_shape(RADIUS), hand.at[i], ENEMY));
        }
        hitgrid = hand;
    }

    void play(int frame) override
    {
        Point player = Point{side / 2, side / 2} +
                       direction(static_cast<float>(frame) / FRAMES_A_RADIAN) * WALK_RADIUS;
        hand.chase(player);
        hitgrid.chase(player);
    }

    void by_hand() override
    {
        grid.fill(hand.at);
        relaxation.part(grid, RADIUS);
        for (size_t i = 0; i < grid.at.size(); i++)
            hand.at[grid.ids[i]] = grid.at[i];
    }

    void by_hitgrid() override
    {
        world.set_positions(bodies, hitgrid.at);
        world.step();
        checked(hg_watch_separate(world, watch, nullptr));
        world.get_positions(bodies, hitgrid.at);
    }

    void compare(Tallies &) override
    {
    }

    void sample_crowd() override
    {
        hand.sample(grid);
        hitgrid.sample(grid);
    }

    std::string judge_crowd() const override
    {
        Quality own = hitgrid.quality(), rival = hand.quality();
        std::string text = quality_text("overlap", own.overlap, rival.overlap) + ", " +
                           quality_text("shake", own.shake, rival.shake) + ", " +
                           quality_text("spread", own.spread, rival.spread);
        bool is_good = own.overlap < MOST_OVERLAP && own.shake < MOST_SHAKE &&
                       own.spread < MOST_SPREAD && rival.spread > LEAST_SPREAD;
        if (!is_good)
            throw std::runtime_error("the crowd falls short: " + text);
        return text;
    }

  private:
    float side;
    Chasers hand, hitgrid;

    Grid grid;
    Relaxation relaxation;

    GameWorld world;
    hg_watch watch;
    std::vector<hg_body> bodies;
};

} // namespace

std::unique_ptr<Game> make_crowd(const GameSetup &setup)
{
    return std::make_unique<Crowd>(setup);
}
