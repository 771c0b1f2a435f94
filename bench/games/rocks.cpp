// A shooter of spinning convex rocks, whose bullets are points. By hand, a test of bounding circles
// comes first, and then separating axes, with normals that are worked out once for each rock.
#include "catalogue.hpp"
#include "grid.hpp"
#include "shootout.hpp"

#include <array>

namespace
{

constexpr uint32_t FEWEST_CORNERS = 5, MOST_CORNERS = 8;
constexpr float SMALLEST = 8, LARGEST = 16, FASTEST_SPIN = 0.05F;
constexpr float GROUND_EACH = 1900; // rocks cover a fifth of it

// A turn is the cosine and sine of an angle.
Point turned(Point point, Point turn)
{
    return {point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x};
}

Point turned_back(Point point, Point turn)
{
    return turned(point, {turn.x, -turn.y});
}

struct Outline {
    uint32_t count;
    float radius;
    std::array<Point, MOST_CORNERS> corners;
    // The sides repeat to fill these, so that a loop over them all compiles to vector code.
    std::array<float, MOST_CORNERS> normals_x, normals_y, offsets;

    Point normal(size_t side) const
    {
        return {normals_x[side], normals_y[side]};
    }

    void cache_sides()
    {
        for (uint32_t side = 0; side < MOST_CORNERS; side++) {
            Point from = corners[side % count], edge = corners[(side + 1) % count] - from;
            Point out = along({edge.y, -edge.x}, 1);
            normals_x[side] = out.x;
            normals_y[side] = out.y;
            offsets[side] = dot(out, from);
        }
    }
};

// Corners on a circle, in order, are convex wherever they are.
Outline random_outline(rng &random)
{
    Outline outline = {};
    outline.count = FEWEST_CORNERS + random_below(&random, MOST_CORNERS - FEWEST_CORNERS + 1);
    outline.radius = random_between(&random, SMALLEST, LARGEST);
    for (uint32_t i = 0; i < outline.count; i++) {
        float place = static_cast<float>(i) + random_between(&random, 0, 0.6F);
        outline.corners[i] =
            direction(FULL_TURN * place / static_cast<float>(outline.count)) * outline.radius;
    }
    return outline;
}

struct Axis {
    Point normal;
    float depth; // Not above 0 if the axis separates.
};

// The side of `own` that `other` is least deep behind. All is in the frame of `own`.
Axis shallowest_side(const Outline &own, const Outline &other, Point other_at, Point other_turn)
{
    std::array<float, MOST_CORNERS> depths;
    depths.fill(-HUGE_VALF);
    for (uint32_t i = 0; i < other.count; i++) {
        Point corner = other_at + turned(other.corners[i], other_turn);
#pragma GCC unroll 1 // unrolled first, it would stay scalar
        for (uint32_t side = 0; side < MOST_CORNERS; side++) {
            float depth = own.offsets[side] - dot(own.normal(side), corner);
            depths[side] = depth > depths[side] ? depth : depths[side];
        }
    }
    size_t side = std::min_element(depths.begin(), depths.end()) - depths.begin();
    return {own.normal(side), depths[side]};
}

// The fraction of its move at which a point enters an outline, in that outline's frame, or NEVER.
float time_to_outline(const Outline &outline, Point from, Point move)
{
    float entry = 0, exit = 1;
    for (uint32_t side = 0; side < outline.count && entry <= exit; side++) {
        float depth = outline.offsets[side] - dot(outline.normal(side), from);
        float outward = dot(outline.normal(side), move);
        if (outward < 0)
            entry = std::max(entry, depth / outward);
        else if (depth < outward * exit)
            exit = depth / outward;
    }
    return entry <= exit ? entry : NEVER;
}

class Rocks : public Shootout
{
  public:
    explicit Rocks(const GameSetup &setup)
        : Shootout(setup, GROUND_EACH), outlines(enemies), spins(all), poses(all),
          grid(side, 2 * LARGEST, enemies), sorted(enemies)
    {
    }

    void play(int frame) override
    {
        Shootout::play(frame);
        for (uint32_t i = 0; i < all; i++)
            poses[i] = {at[i].x, at[i].y, std::remainder(poses[i].angle + spins[i], FULL_TURN)};
    }

    void by_hand() override
    {
        for (uint32_t i : born)
            if (i < enemies)
                outlines[i].cache_sides();
        grid.fill(poses);
        for (uint32_t i = 0; i < enemies; i++) {
            uint32_t rock = grid.ids[i];
            sorted[i] = {outlines[rock].radius, direction(poses[rock].angle), velocities[rock]};
        }
        std::fill(hand.pushes.begin(), hand.pushes.end(), Point{});
        grid.for_each_pair([&](uint32_t i, uint32_t j) {
            float reach = sorted[i].radius + sorted[j].radius;
            if (squared(grid.at[j] - grid.at[i]) < reach * reach)
                push_apart(i, j);
        });
        for (uint32_t bullet = enemies; bullet < all; bullet++)
            hand.impacts[bullet - enemies] = first_impact(at[bullet], velocities[bullet]);
    }

    void by_hitgrid() override
    {
        for (uint32_t i : born)
            replace_body(i, i < enemies ? polygon_shape(outlines[i]) : circle_shape(0));
        checked(hg_body_set_poses(world, bodies.data(), poses.data(), 0, all));
        step_and_read_answers();
    }

  private:
    struct SortedRock {
        float radius;
        Point turn, velocity;
    };

    static hg_shape polygon_shape(const Outline &outline)
    {
        hg_shape shape = {};
        shape.kind = HG_POLYGON;
        shape.points = &outline.corners[0].x;
        shape.point_count = outline.count;
        return shape;
    }

    void shape_enemy(uint32_t enemy) override
    {
        outlines[enemy] = random_outline(random);
        spins[enemy] = random_between(&random, -FASTEST_SPIN, FASTEST_SPIN);
    }

    // The shortest way for the rock in slot `other` to leave by a side of that in slot `own`.
    Axis way_out(uint32_t own, uint32_t other) const
    {
        Point turn = sorted[own].turn;
        Axis axis = shallowest_side(outlines[grid.ids[own]], outlines[grid.ids[other]],
                                    turned_back(grid.at[other] - grid.at[own], turn),
                                    turned_back(sorted[other].turn, turn));
        return {turned(axis.normal, turn), axis.depth};
    }

    void push_apart(uint32_t i, uint32_t j)
    {
        Axis of_i = way_out(i, j);
        if (of_i.depth <= 0)
            return;
        Axis of_j = way_out(j, i);
        if (of_j.depth <= 0)
            return;
        Point push = of_i.depth < of_j.depth ? of_i.normal * of_i.depth : of_j.normal * -of_j.depth;
        hand.pushes[grid.ids[i]] -= push;
        hand.pushes[grid.ids[j]] += push;
    }

    Impact first_impact(Point end, Point velocity) const
    {
        Impact first;
        grid.for_each_near(box_round(end - velocity, end, LARGEST + ENEMY_SPEED), [&](uint32_t j) {
            const SortedRock &rock = sorted[j];
            Point move = velocity - rock.velocity, from = end - grid.at[j] - move;
            if (time_to_circle(from, move, rock.radius) < first.t)
                first.offer(grid.ids[j],
                            time_to_outline(outlines[grid.ids[j]], turned_back(from, rock.turn),
                                            turned_back(move, rock.turn)));
        });
        return first;
    }

    std::vector<Outline> outlines;
    std::vector<float> spins;
    std::vector<hg_pose> poses;

    Grid grid;
    std::vector<SortedRock> sorted;
};

} // namespace

std::unique_ptr<Game> make_rocks(const GameSetup &setup)
{
    return std::make_unique<Rocks>(setup);
}
