/* An outline, a chain or a compound is the same solid as its pieces, each tested alone. */
#include "support/check.h"
#include "support/compounds.h"
#include "support/require.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct {
    rng random;
    sample_space space;
    uint32_t flags;
    double tolerance;
    compound_sample a, b;
    hg_world *world;
    hg_body body_a, body_b;
} trial;

static hg_body add_sample(hg_world *world, const compound_sample *made, uint32_t layer)
{
    hg_body body = hg_body_add(world, &(hg_body_def){made->shape, made->pose.x, made->pose.y,
                                                     made->pose.angle, .layer = layer});
    REQUIRE(body);
    return body;
}

/* The seed chooses the unit, each axis's distance from the origin, the flags and both kinds. */
static trial *begin_trial(uint32_t seed)
{
    static const float units[] = {0.02F, 1, 40}, distances[] = {0, 0, 50, -3000};
    static const uint32_t kinds[] = {HG_OUTLINE, HG_CHAIN, HG_COMPOUND, HG_BOX};
    static trial made;
    describe_trial("seed %u", seed);
    made.random = (rng){seed};
    bool on_lattice = random_below(&made.random, 3) == 0;
    float unit = on_lattice ? 2 : units[random_below(&made.random, 3)];
    float x = unit * distances[random_below(&made.random, 4)],
          y = unit * distances[random_below(&made.random, 4)];
    made.space = (sample_space){unit, 1.5F * unit, x, y, on_lattice};
    made.tolerance = 16 * FLT_EPSILON * (fabsf(x) + fabsf(y) + 20 * unit);
    made.flags = random_below(&made.random, 2) ? HG_TOUCHING_COUNTS : 0;
    random_compound(&made.random, &made.space, kinds[seed % 4], &made.a);
    random_compound(&made.random, &made.space, kinds[seed / 4 % (seed % 4 == 3 ? 3 : 4)], &made.b);
    made.world = hg_world_create(&(hg_config){.flags = made.flags});
    made.body_a = add_sample(made.world, &made.a, 1);
    made.body_b = add_sample(made.world, &made.b, 2);
    return &made;
}

/* Declares `seed` and `test`. */
#define FOR_EACH_TRIAL(count)                                                                      \
    for (uint32_t seed = 0; seed < (count); seed++)                                                \
        for (trial *test = begin_trial(seed); test; hg_world_destroy(test->world), test = NULL)

/* Declares `i` and `k`. */
#define FOR_EACH_TWO_PIECES(test)                                                                  \
    for (uint32_t i = 0; i < (test)->a.piece_count; i++)                                           \
        for (uint32_t k = 0; k < (test)->b.piece_count; k++)

static float gap_between(const hg_shape *a, const hg_pose *pose_a, const hg_shape *b,
                         const hg_pose *pose_b)
{
    hg_gap gap;
    REQUIRE(hg_distance(a, pose_a, b, pose_b, &gap) == HG_OK);
    return gap.distance;
}

/* Between the pieces of two parts, or with UINT32_MAX of all. */
static float least_gap(const trial *test, const hg_pose *pose_a, uint32_t part_a, uint32_t part_b)
{
    float least = INFINITY;
    FOR_EACH_TWO_PIECES(test)
    if ((part_a == UINT32_MAX || test->a.part_of[i] == part_a) &&
        (part_b == UINT32_MAX || test->b.part_of[k] == part_b))
        least = fminf(least,
                      gap_between(&test->a.pieces[i], pose_a, &test->b.pieces[k], &test->b.pose));
    return least;
}

/* -1 if no two overlap. */
static float greatest_depth(const trial *test)
{
    float depth = -1;
    hg_contact contact;
    FOR_EACH_TWO_PIECES(test)
    if (hg_collide(&test->a.pieces[i], &test->a.pose, &test->b.pieces[k], &test->b.pose,
                   test->flags, &contact))
        depth = fmaxf(depth, contact.depth);
    return depth;
}

static void check_verdict(const trial *test, int32_t verdict, const hg_contact *contact)
{
    REQUIRE(verdict == 0 || verdict == 1);
    REQUIRE(verdict || greatest_depth(test) < (test->space.on_lattice ? 0 : test->tolerance));
    if (!verdict)
        return;
    REQUIRE(least_gap(test, &test->a.pose, contact->part_a, contact->part_b) <= test->tolerance);
    REQUIRE(fabsf(hypotf(contact->normal_x, contact->normal_y) - 1) < 1e-5 && contact->depth >= 0);
    REQUIRE(contact->tile_column == -1 && contact->tile_row == -1);
}

static void two_shapes_overlap_if_any_two_pieces_do(void **state)
{
    (void)state;
    uint32_t overlaps = 0, touches = 0;
    FOR_EACH_TRIAL(2400)
    {
        const compound_sample *a = &test->a, *b = &test->b;
        hg_contact alone, in_world;
        int32_t verdict = hg_collide(&a->shape, &a->pose, &b->shape, &b->pose, test->flags, &alone);
        check_verdict(test, verdict, &alone);
        REQUIRE(hg_overlap(&a->shape, &a->pose, &b->shape, &b->pose, test->flags) == verdict);
        int32_t of_bodies = hg_body_collide(test->world, test->body_a, test->body_b, &in_world);
        check_verdict(test, of_bodies, &in_world);
        if (has_many_pieces(&a->shape) && has_many_pieces(&b->shape))
            REQUIRE(of_bodies == verdict &&
                    (!verdict || same_bytes(&alone, &in_world, sizeof alone)));
        REQUIRE(hg_query_body(test->world, test->body_a, NULL, NULL, 0) == of_bodies);
        REQUIRE(hg_query_shape(test->world, &a->shape, &a->pose, &(hg_filter){.layers = 2}, NULL,
                               0) == of_bodies);

        uint32_t count;
        hg_watch watch = hg_watch_add(test->world, 1, 2, HG_WATCH_CONTACTS);
        REQUIRE(hg_world_step(test->world) == HG_OK);
        const hg_contact *stepped = hg_watch_contacts(test->world, watch, &count);
        REQUIRE(count == (uint32_t)of_bodies &&
                same_bytes(stepped, &in_world, count * sizeof in_world));
        overlaps += (uint32_t)verdict;
        touches += !verdict && least_gap(test, &a->pose, UINT32_MAX, UINT32_MAX) == 0;
    }
    assert_in_range(overlaps, 600, 1800);
    assert_true(touches > 5);
}

static void the_gap_and_the_bounds_are_those_of_the_pieces(void **state)
{
    (void)state;
    FOR_EACH_TRIAL(1200)
    {
        const compound_sample *a = &test->a, *b = &test->b;
        hg_gap gap;
        REQUIRE(hg_distance(&a->shape, &a->pose, &b->shape, &b->pose, &gap) == HG_OK);
        REQUIRE(fabsf(gap.distance - least_gap(test, &a->pose, UINT32_MAX, UINT32_MAX)) <=
                test->tolerance);
        REQUIRE(fabsf(hypotf(gap.a_x - gap.b_x, gap.a_y - gap.b_y) - gap.distance) <=
                test->tolerance);
        REQUIRE(gap_between(&(hg_shape){0}, &(hg_pose){gap.a_x, gap.a_y, 0}, &a->shape, &a->pose) <=
                test->tolerance);

        hg_aabb all = {INFINITY, INFINITY, -INFINITY, -INFINITY}, boxes[2];
        for (uint32_t i = 0; i < a->piece_count; i++) {
            REQUIRE(hg_shape_bounds(&a->pieces[i], &a->pose, boxes) == HG_OK);
            all = (hg_aabb){fminf(all.min_x, boxes->min_x), fminf(all.min_y, boxes->min_y),
                            fmaxf(all.max_x, boxes->max_x), fmaxf(all.max_y, boxes->max_y)};
        }
        REQUIRE(hg_shape_bounds(&a->shape, &a->pose, &boxes[0]) == HG_OK &&
                hg_body_get_bounds(test->world, test->body_a, &boxes[1]) == HG_OK);
        for (const hg_aabb *box = boxes; box < boxes + 2; box++)
            REQUIRE(fabsf(box->min_x - all.min_x) + fabsf(box->min_y - all.min_y) +
                        fabsf(box->max_x - all.max_x) + fabsf(box->max_y - all.max_y) <=
                    test->tolerance);
    }
}

static hg_pose pose_at(const trial *test, float dx, float dy, float t)
{
    return (hg_pose){test->a.pose.x + dx * t, test->a.pose.y + dy * t, test->a.pose.angle};
}

/* A hit may come before any piece's only where the two touch, as a needle does in a seam. */
static void check_cast(const trial *test, float dx, float dy, int32_t verdict, float t,
                       uint32_t part_b)
{
    float earliest = INFINITY;
    hg_hit hit;
    FOR_EACH_TWO_PIECES(test)
    if (hg_cast(&test->a.pieces[i], &test->a.pose, dx, dy, &test->b.pieces[k], &test->b.pose,
                test->flags, &hit))
        earliest = fminf(earliest, hit.t);
    REQUIRE(verdict ? t <= earliest + 1e-3 : earliest > 1);
    hg_pose arrived = pose_at(test, dx, dy, t);
    REQUIRE(!verdict || least_gap(test, &arrived, UINT32_MAX, part_b) <= test->tolerance);
    REQUIRE(!verdict || test->space.on_lattice || t >= earliest - 1e-3);
}

static void a_cast_meets_the_first_piece(void **state)
{
    (void)state;
    uint32_t late_hits = 0;
    FOR_EACH_TRIAL(2400)
    {
        compound_sample *a = &test->a, *b = &test->b;
        float dx = random_coordinate(&test->random, &test->space, 6 * test->space.size);
        float dy = random_coordinate(&test->random, &test->space, 6 * test->space.size);
        dx = dx == 0 && dy == 0 ? 1 : dx;
        hg_pose end = a->pose;
        a->pose = pose_at(test, dx, dy, -1);
        hg_hit hit = {0};
        int32_t verdict =
            hg_cast(&a->shape, &a->pose, dx, dy, &b->shape, &b->pose, test->flags, &hit);
        check_cast(test, dx, dy, verdict, hit.t, hit.part);
        REQUIRE(!verdict || hit.t == 0 ||
                hit.normal_x * dx + hit.normal_y * dy <= 1e-3 * hypotf(dx, dy));
        late_hits += verdict && hit.t > 0;
        verdict = hg_cast_shape(test->world, &a->shape, &a->pose, dx, dy, &(hg_filter){.layers = 2},
                                &hit);
        check_cast(test, dx, dy, verdict, hit.t, hit.part);

        uint32_t count;
        hg_watch watch = hg_watch_add(test->world, 1, 2, HG_WATCH_SWEPT);
        hg_body_teleport(test->world, test->body_a, a->pose.x, a->pose.y);
        hg_body_set_position(test->world, test->body_a, end.x, end.y);
        REQUIRE(hg_world_step(test->world) == HG_OK);
        const hg_contact *met = hg_watch_contacts(test->world, watch, &count);
        hg_pose arrived = pose_at(test, dx, dy, count ? met->t : 0);
        REQUIRE(!count || least_gap(test, &arrived, met->part_a, met->part_b) <= test->tolerance);
        if (!test->space.on_lattice)
            REQUIRE(count == (uint32_t)verdict &&
                    (!count || fabsf(met->t - hit.t) * hypotf(dx, dy) < 100 * test->tolerance));
    }
    assert_true(late_hits > 600);
}

/* ---- Outlines, by counting crossings ---- */

typedef struct {
    float points[2 * HG_MAX_OUTLINE_POINTS];
    uint32_t count;
    hg_pose pose;
    hg_world *world;
    double tolerance;
} star;

static void begin_star(rng *random, uint32_t count, star *made)
{
    made->count = count;
    random_star(random, 10, made->points, count);
    made->pose = (hg_pose){random_below(random, 2) ? 0 : 700, random_below(random, 2) ? 0 : -90,
                           random_below(random, 3) ? random_between(random, -4, 4) : 0};
    made->tolerance = 8 * FLT_EPSILON * (20 + made->pose.x - made->pose.y);
    made->world = hg_world_create(NULL);
    hg_shape shape = {HG_OUTLINE, .points = made->points, .point_count = count};
    REQUIRE(hg_body_add(
        made->world, &(hg_body_def){shape, made->pose.x, made->pose.y, .angle = made->pose.angle}));
}

/* Negative inside. */
static double height_over(const star *made, double x, double y)
{
    double cosine = cos((double)made->pose.angle), sine = sin((double)made->pose.angle),
           dx = x - made->pose.x, dy = y - made->pose.y;
    double own_x = cosine * dx + sine * dy, own_y = cosine * dy - sine * dx;
    return distance_to_outline(made->points, made->count, own_x, own_y) *
           (outline_holds(made->points, made->count, own_x, own_y) ? -1 : 1);
}

/* Half are on the way between two corners, which is where the cuts lie. */
static hg_pose point_near(rng *random, const star *made)
{
    double x = random_between(random, -11, 11), y = random_between(random, -11, 11);
    if (random_below(random, 2)) {
        uint32_t first = random_below(random, made->count);
        const float *from = made->points + 2 * (size_t)first,
                    *to = made->points +
                          2 * (size_t)((first + 2 + random_below(random, 3)) % made->count);
        x = (from[0] + (double)to[0]) / 2, y = (from[1] + (double)to[1]) / 2;
    }
    double cosine = cos((double)made->pose.angle), sine = sin((double)made->pose.angle);
    return (hg_pose){(float)(made->pose.x + cosine * x - sine * y),
                     (float)(made->pose.y + sine * x + cosine * y), 0};
}

static void an_outline_holds_the_points_that_a_count_of_crossings_says(void **state)
{
    (void)state;
    static star made;
    for (uint32_t seed = 0; seed < 120; seed++) {
        describe_trial("seed %u", seed);
        rng random = {seed};
        begin_star(&random, seed == 0 ? HG_MAX_OUTLINE_POINTS : 3 + seed, &made);
        for (int i = 0; i < 200; i++) {
            hg_pose at = point_near(&random, &made);
            double height = height_over(&made, at.x, at.y);
            hg_hit nearest;
            REQUIRE(fabs(height) <= made.tolerance ||
                    hg_query_point(made.world, at.x, at.y, NULL, NULL, 0) == (height < 0));
            REQUIRE(hg_query_nearest(made.world, at.x, at.y, 100, NULL, &nearest, 1) == 1);
            REQUIRE(fabs(hypotf(nearest.x - at.x, nearest.y - at.y) - fabs(height)) <=
                    made.tolerance);
            REQUIRE(fabs(height_over(&made, nearest.x, nearest.y)) <= made.tolerance);
        }
        hg_world_destroy(made.world);
    }
}

static void a_ray_enters_and_leaves_an_outline_only_at_its_edge(void **state)
{
    (void)state;
    static star made;
    for (uint32_t seed = 0; seed < 100; seed++) {
        describe_trial("seed %u", seed);
        rng random = {seed};
        begin_star(&random, 5 + seed / 3, &made);
        for (int i = 0; i < 60; i++) {
            hg_pose from = point_near(&random, &made), to = point_near(&random, &made);
            float dx = to.x - from.x + 1e-3F, dy = to.y - from.y;
            hg_span spans[32];
            int32_t count = hg_cast_ray_spans(made.world, from.x, from.y, dx, dy, NULL, spans, 32);
            for (const hg_span *span = spans; span < spans + count; span++) {
                REQUIRE(span->entry.started_inside ||
                        fabs(height_over(&made, span->entry.x, span->entry.y)) <=
                            4 * made.tolerance);
                REQUIRE(span->ended_inside ||
                        fabs(height_over(&made, span->exit.x, span->exit.y)) <= 4 * made.tolerance);
            }
            for (int step = 0; step <= 20; step++) {
                double t = step / 20.0,
                       height = height_over(&made, from.x + t * dx, from.y + t * dy);
                bool is_in_span = false;
                for (int32_t k = 0; k < count; k++)
                    is_in_span |= spans[k].entry.t <= t && t <= spans[k].exit.t;
                REQUIRE(fabs(height) <= 4 * made.tolerance || is_in_span == (height < 0));
            }
        }
        hg_world_destroy(made.world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_shapes_overlap_if_any_two_pieces_do),
        cmocka_unit_test(the_gap_and_the_bounds_are_those_of_the_pieces),
        cmocka_unit_test(a_cast_meets_the_first_piece),
        cmocka_unit_test(an_outline_holds_the_points_that_a_count_of_crossings_says),
        cmocka_unit_test(a_ray_enters_and_leaves_an_outline_only_at_its_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
