/* Every pairing of shapes against the oracle.
 *
 * The tolerance is a millionth of the shapes' size, wherever they stand. Points in the results also
 * get one float rounding at their distance from the origin. On a lattice, verdicts are exact. */
#include "support/check.h"
#include "support/oracle.h"
#include "support/shapes.h"

#include "geometry/collide.h"
#include "geometry/distance.h"
#include "geometry/sweep.h"

enum { TRIALS_PER_PAIRING = 150, FINE_STEPS = 32 };

/* On a lattice, no gap is this small unless it is zero. */
static const double LATTICE_ZERO = 1e-8;

static const sample_space SPACES[] = {
    {.size = 1, .spread = 1},
    {.size = 0.001F, .spread = 0.001F},
    {.size = 300, .spread = 300, .x = -800, .y = 1000},
    {.size = 1, .spread = 1, .x = 1000000, .y = -3000000},
    {.size = 3, .spread = 3, .on_lattice = true},
    {.size = 2, .spread = 2, .x = -16000000, .y = 16000000, .on_lattice = true},
};

typedef struct {
    const sample_space *space;
    uint64_t seed;
    sample a, b;
    oracle_shape true_a, true_b;
    oracle_pair pair;
    double gap, tolerance, point_tolerance;
    float dx, dy;
    uint32_t flags;
} trial;

#define EXPECT(condition)                                                                          \
    do {                                                                                           \
        if (!(condition))                                                                          \
            fail_msg("%s, with seed %llu", #condition, (unsigned long long)it->seed);              \
    } while (0)

static void make_trial(trial *it, sample_kind kind_a, sample_kind kind_b)
{
    const sample_space *space = it->space;
    rng random = {it->seed};
    random_sample(&random, space, kind_a, &it->a);
    random_sample(&random, space, kind_b, &it->b);
    it->dx = random_below(&random, 6) ? random_coordinate(&random, space, 3 * space->size) : 0;
    it->dy = random_below(&random, 6) ? random_coordinate(&random, space, 3 * space->size) : 0;
    it->flags = random_below(&random, 2) ? HG_TOUCHING_COUNTS : 0;
    it->true_a = oracle_place(&it->a.shape, &it->a.pose);
    it->true_b = oracle_place(&it->b.shape, &it->b.pose);
    oracle_pair_of(&it->true_a, &it->true_b, &it->pair);
    it->gap = oracle_gap_after(&it->pair, 0, 0);
    it->tolerance = 1e-6 * space->size;
    it->point_tolerance = it->tolerance + FLT_EPSILON * (fabsf(space->y) + 4 * space->size);
}

/* `check` returns whether the trial came to its main assertions, which a fair share must. */
static void for_every_pairing(bool (*check)(const trial *))
{
    trial it = {.seed = 0};
    for (uint32_t space = 0; space < COUNT_OF(SPACES); space++) {
        it.space = &SPACES[space];
        uint32_t trials = SAMPLE_KINDS * SAMPLE_KINDS * TRIALS_PER_PAIRING;
        uint32_t checked = 0;
        for (uint32_t i = 0; i < trials; i++, it.seed++) {
            make_trial(&it, i % SAMPLE_KINDS, i / SAMPLE_KINDS % SAMPLE_KINDS);
            checked += check(&it);
        }
        assert_true(checked > trials / 25);
    }
}

static bool verdict_fits(const trial *it, int32_t verdict, double gap, bool touching)
{
    if (fabs(gap) > (it->space->on_lattice ? LATTICE_ZERO : it->tolerance))
        return verdict == (gap < 0);
    return it->space->on_lattice ? verdict == touching : verdict >= 0;
}

static bool is_clean_unit(float x, float y)
{
    bool has_negative_zero = (x == 0 && signbit(x)) || (y == 0 && signbit(y));
    return fabsf(hypotf(x, y) - 1) < 2e-7F && !has_negative_zero;
}

static double gap_along(const trial *it, double x, double y)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < it->pair.count; i++)
        least = fmin(least, it->pair.points[i].x * x + it->pair.points[i].y * y);
    return least - it->pair.radius;
}

static int32_t collide(const trial *it, const sample *a, const sample *b, hg_contact *contact)
{
    return hg_collide(&a->shape, &a->pose, &b->shape, &b->pose, it->flags, contact);
}

static bool check_verdict(const trial *it)
{
    hg_contact contact;
    int32_t verdict = collide(it, &it->a, &it->b, &contact);
    EXPECT(verdict_fits(it, verdict, it->gap, it->flags));
    EXPECT(verdict == hg_overlap(&it->a.shape, &it->a.pose, &it->b.shape, &it->b.pose, it->flags));
    return verdict;
}

static bool check_swap(const trial *it)
{
    hg_contact forward;
    hg_contact backward;
    int32_t verdict = collide(it, &it->a, &it->b, &forward);
    EXPECT(verdict == collide(it, &it->b, &it->a, &backward));
    hgi_placed a;
    hgi_placed b;
    hgi_place_checked(&it->a.shape, &it->a.pose, &a);
    hgi_place_checked(&it->b.shape, &it->b.pose, &b);
    bool are_equal = hgi_placed_precedes(&a, &b) && hgi_placed_precedes(&b, &a);
    if (!verdict || are_equal)
        return false;
    EXPECT(forward.normal_x == -backward.normal_x && forward.normal_y == -backward.normal_y);
    EXPECT(forward.depth == backward.depth);
    return true;
}

/* The oracle's depth is the shortest move in any direction. */
static bool check_depth(const trial *it)
{
    hg_contact contact;
    if (!collide(it, &it->a, &it->b, &contact))
        return false;
    EXPECT(is_clean_unit(contact.normal_x, contact.normal_y) && !signbit(contact.depth));
    EXPECT(fabs(contact.depth + it->gap) <= it->tolerance);
    double after = oracle_gap_after(&it->pair, -(double)contact.depth * contact.normal_x,
                                    -(double)contact.depth * contact.normal_y);
    EXPECT(fabs(after) <= it->tolerance);
    EXPECT(fabs(gap_along(it, contact.normal_x, contact.normal_y) - it->gap) <= it->tolerance);
    return true;
}

static bool is_on_surface(const trial *it, const oracle_shape *shape, double x, double y)
{
    return fabs(oracle_gap_to_point(shape, x, y)) <= it->point_tolerance;
}

static bool check_contact_points(const trial *it)
{
    hg_contact contact;
    if (!collide(it, &it->a, &it->b, &contact))
        return false;
    EXPECT(contact.point_count == 1 || contact.point_count == 2);
    const float *points = contact.points;
    double half_x = 0.5 * contact.depth * contact.normal_x;
    double half_y = 0.5 * contact.depth * contact.normal_y;
    EXPECT(is_on_surface(it, &it->true_a, points[0] + half_x, points[1] + half_y));
    EXPECT(is_on_surface(it, &it->true_b, points[0] - half_x, points[1] - half_y));
    if (contact.point_count == 2) {
        double limit = 0.5 * contact.depth + it->point_tolerance;
        EXPECT(oracle_gap_to_point(&it->true_a, points[2], points[3]) <= limit);
        EXPECT(oracle_gap_to_point(&it->true_b, points[2], points[3]) <= limit);
    }
    return true;
}

static bool check_distance(const trial *it)
{
    hg_gap gap;
    EXPECT(hg_distance(&it->a.shape, &it->a.pose, &it->b.shape, &it->b.pose, &gap) == HG_OK);
    EXPECT(fabs(gap.distance - fmax(it->gap, 0)) <= it->tolerance);
    EXPECT(oracle_gap_to_point(&it->true_a, gap.a_x, gap.a_y) <= it->point_tolerance);
    EXPECT(oracle_gap_to_point(&it->true_b, gap.b_x, gap.b_y) <= it->point_tolerance);
    float between = hypotf(gap.b_x - gap.a_x, gap.b_y - gap.a_y);
    EXPECT(gap.distance == 0 ? between == 0
                             : fabsf(between - gap.distance) <= 2 * it->point_tolerance);
    return gap.distance > 0;
}

static bool is_point(const oracle_shape *shape)
{
    return oracle_reach(shape, 1, 0) == -oracle_reach(shape, -1, 0) &&
           oracle_reach(shape, 0, 1) == -oracle_reach(shape, 0, -1);
}

static void check_hit(const trial *it, const hg_hit *hit, bool touching)
{
    double dx = (double)it->dx * hit->t;
    double dy = (double)it->dy * hit->t;
    EXPECT(!signbit(hit->t) && hit->t <= 1 && is_clean_unit(hit->normal_x, hit->normal_y));
    EXPECT(fabs(hit->distance - hypot(dx, dy)) <= it->tolerance);
    EXPECT(verdict_fits(it, (int32_t)hit->started_inside, it->gap, false));
    EXPECT(oracle_gap_to_point(&it->true_a, hit->x - dx, hit->y - dy) <= it->point_tolerance);
    double clear = gap_along(it, -hit->normal_x, -hit->normal_y);
    if (hit->started_inside) {
        EXPECT(hit->t == 0 && fabs(clear - it->gap) <= it->tolerance);
        EXPECT(oracle_gap_to_point(&it->true_b, hit->x, hit->y) <= it->point_tolerance);
        return;
    }
    EXPECT(is_on_surface(it, &it->true_b, hit->x, hit->y));
    EXPECT(fabs(oracle_gap_after(&it->pair, dx, dy)) <= it->tolerance);
    EXPECT(fabs(clear + dx * hit->normal_x + dy * hit->normal_y) <= it->tolerance);
    for (int step = 0; step < FINE_STEPS && hit->t > 0; step++) {
        double gap = oracle_gap_after(&it->pair, dx * step / FINE_STEPS, dy * step / FINE_STEPS);
        EXPECT(verdict_fits(it, 0, gap, touching));
    }
}

static bool check_cast(const trial *it)
{
    hg_hit hit;
    int32_t verdict = hg_cast(&it->a.shape, &it->a.pose, it->dx, it->dy, &it->b.shape, &it->b.pose,
                              it->flags, &hit);
    bool touching = it->flags || is_point(&it->true_a);
    EXPECT(verdict_fits(it, verdict, oracle_least_gap(&it->pair, it->dx, it->dy), touching));
    if (verdict)
        check_hit(it, &hit, touching);
    return verdict && hit.t > 0;
}

static bool check_bounds(const trial *it)
{
    hg_aabb bounds;
    EXPECT(hg_shape_bounds(&it->a.shape, &it->a.pose, &bounds) == HG_OK);
    const double spare[] = {-bounds.min_x - oracle_reach(&it->true_a, -1, 0),
                            -bounds.min_y - oracle_reach(&it->true_a, 0, -1),
                            bounds.max_x - oracle_reach(&it->true_a, 1, 0),
                            bounds.max_y - oracle_reach(&it->true_a, 0, 1)};
    for (uint32_t i = 0; i < COUNT_OF(spare); i++)
        EXPECT(spare[i] >= 0 && spare[i] <= (it->space->on_lattice ? 0 : it->point_tolerance));
    return true;
}

static bool check_closest_point(const trial *it)
{
    hgi_placed a;
    hgi_place_checked(&it->a.shape, &it->a.pose, &a);
    hgi_vec from = {it->b.pose.x, it->b.pose.y};
    hgi_closest closest = hgi_closest_point(&a, from);
    double distance = oracle_gap_to_point(&it->true_a, from.x, from.y);
    EXPECT(fabs(closest.distance - distance) <= it->tolerance);
    EXPECT(fabs(oracle_gap_to_point(&it->true_a, closest.point.x, closest.point.y)) <=
           it->tolerance);
    double reach = oracle_reach(&it->true_a, closest.normal.x, closest.normal.y);
    EXPECT(fabs(hgi_dot(from, closest.normal) - reach - distance) <= it->tolerance);
    return distance < 0;
}

static bool check_bare_boxes(const trial *it)
{
    hg_aabb a;
    hg_aabb b;
    hg_shape_bounds(&it->a.shape, &it->a.pose, &a);
    hg_shape_bounds(&it->b.shape, &it->b.pose, &b);
    hgi_placed placed_a;
    hgi_placed placed_b;
    hgi_place_aabb(&a, &placed_a);
    hgi_place_aabb(&b, &placed_b);
    EXPECT(hgi_overlap(&placed_a, &placed_b, false) ==
           (a.min_x < b.max_x && b.min_x < a.max_x && a.min_y < b.max_y && b.min_y < a.max_y));

    hgi_vec from = {it->a.pose.x, it->a.pose.y};
    hgi_vec move = {it->dx, it->dy};
    hgi_impact bare;
    hgi_impact placed;
    bool hits = hgi_ray_aabb(from, move, &b, &bare);
    EXPECT(hits == hgi_ray(from, move, &placed_b, &placed));
    if (hits) {
        EXPECT(bare.t == placed.t && bare.started_inside == placed.started_inside);
        EXPECT(hgi_same_point(bare.point, placed.point) &&
               hgi_same_point(bare.normal, placed.normal));
    }
    return hits;
}

#define PROPERTY(name, check)                                                                      \
    static void name(void **state)                                                                 \
    {                                                                                              \
        (void)state;                                                                               \
        for_every_pairing(check);                                                                  \
    }

PROPERTY(verdicts_match_the_oracle, check_verdict)
PROPERTY(swapping_the_shapes_flips_the_normal, check_swap)
PROPERTY(depth_is_the_shortest_move_that_parts_them, check_depth)
PROPERTY(contact_points_lie_midway_between_the_surfaces, check_contact_points)
PROPERTY(distance_and_closest_points_match_the_oracle, check_distance)
PROPERTY(casts_agree_with_fine_stepping, check_cast)
PROPERTY(bounds_hold_the_shape_tightly, check_bounds)
PROPERTY(closest_point_is_on_the_surface, check_closest_point)
PROPERTY(placed_boxes_act_as_their_edges, check_bare_boxes)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdicts_match_the_oracle),
        cmocka_unit_test(swapping_the_shapes_flips_the_normal),
        cmocka_unit_test(depth_is_the_shortest_move_that_parts_them),
        cmocka_unit_test(contact_points_lie_midway_between_the_surfaces),
        cmocka_unit_test(distance_and_closest_points_match_the_oracle),
        cmocka_unit_test(casts_agree_with_fine_stepping),
        cmocka_unit_test(bounds_hold_the_shape_tightly),
        cmocka_unit_test(closest_point_is_on_the_surface),
        cmocka_unit_test(placed_boxes_act_as_their_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
