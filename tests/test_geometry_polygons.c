/* The short way for two polygons against the general one, which the oracle checks. */
#include "support/check.h"
#include "support/shapes.h"

#include "geometry/collide.h"
#include "geometry/polygons.h"

enum { TRIALS_PER_SPACE = 20000 };

static const sample_space SPACES[] = {
    {.size = 1, .spread = 1},
    {.size = 1e-20F, .spread = 1e-20F},
    {.size = 0.001F, .spread = 0.001F},
    {.size = 4000000, .spread = 4000000},
    {.size = 1, .spread = 1, .x = 1000000, .y = -3000000},
    {.size = 3, .spread = 2, .on_lattice = true},
};

typedef struct {
    sample given;
    hgi_prepared prepared;
} polygon;

typedef struct {
    uint32_t of[3]; /* By hgi_polygon_verdict. */
} verdict_counts;

static void make_polygon(rng *random, const sample_space *space, polygon *made)
{
    const char *field;
    do {
        random_sample(random, space, SAMPLE_POLYGON, &made->given);
        assert_int_equal(hgi_prepare(&made->given.shape, &made->prepared, &field), HG_OK);
    } while (!hgi_is_polygon(&made->prepared));
}

static hgi_transformed transformed_of(const polygon *shape)
{
    hg_pose pose = shape->given.pose;
    return (hgi_transformed){&shape->prepared, pose.x, pose.y, hgi_rotation_of(pose.angle)};
}

static bool collide_placed(const polygon *a, const polygon *b, bool touching, hg_contact *contact)
{
    hgi_placed first, second;
    hgi_manifold manifold;
    assert_int_equal(hgi_place_checked(&a->given.shape, &a->given.pose, &first), HG_OK);
    assert_int_equal(hgi_place_checked(&b->given.shape, &b->given.pose, &second), HG_OK);
    if (!hgi_collide(&first, &second, touching, &manifold))
        return false;
    hgi_write_contact(&manifold, contact);
    return true;
}

/* A sure verdict must hold whether touching counts or not. */
static void compare_ways(const polygon *a, const polygon *b, verdict_counts *counts)
{
    hgi_transformed pair[2] = {transformed_of(a), transformed_of(b)};
    hg_contact found = {0}, expected = {0};
    hgi_polygon_verdict bare = hgi_collide_polygons(pair, NULL);
    hgi_polygon_verdict verdict = hgi_collide_polygons(pair, &found);
    counts->of[verdict]++;
    if (bare != HGI_POLYGONS_UNSURE) {
        assert_int_equal(bare == HGI_POLYGONS_OVERLAP, collide_placed(a, b, true, &expected));
        assert_int_equal(bare == HGI_POLYGONS_OVERLAP, collide_placed(a, b, false, &expected));
    }
    if (verdict == HGI_POLYGONS_UNSURE)
        expected = (hg_contact){0};
    else
        assert_int_equal(verdict, bare);
    assert_memory_equal(&found, &expected, sizeof found);
}

static void the_short_way_gives_the_same_bits_and_is_mostly_sure(void **state)
{
    (void)state;
    rng random = {1};
    for (uint32_t space = 0; space < COUNT_OF(SPACES); space++) {
        verdict_counts counts = {{0}};
        for (uint32_t i = 0; i < TRIALS_PER_SPACE; i++) {
            polygon a, b;
            make_polygon(&random, &SPACES[space], &a);
            make_polygon(&random, &SPACES[space], &b);
            compare_ways(&a, &b, &counts);
        }
        uint32_t unsure_limit = TRIALS_PER_SPACE / (SPACES[space].on_lattice ? 2 : 100);
        assert_in_range(counts.of[HGI_POLYGONS_UNSURE], 0, unsure_limit);
        assert_true(counts.of[HGI_POLYGONS_APART] > TRIALS_PER_SPACE / 10);
        assert_true(counts.of[HGI_POLYGONS_OVERLAP] > TRIALS_PER_SPACE / 10);
    }
}

/* Slides b along x, halving the step, to where the verdict or the normal changes. */
static void close_in_on_a_change(const polygon *a, polygon *b, float step, verdict_counts *counts)
{
    hg_contact first;
    if (!collide_placed(a, b, false, &first))
        return;
    for (int halvings = 0; halvings < FLT_MANT_DIG + 4; halvings++) {
        hg_contact now;
        bool is_as_before = collide_placed(a, b, false, &now) && now.normal_x == first.normal_x &&
                            now.normal_y == first.normal_y;
        b->given.pose.x += is_as_before ? step : -step;
        step /= 2;
        compare_ways(a, b, counts);
    }
}

static void rounding_never_sways_a_near_touch_or_a_near_tie(void **state)
{
    (void)state;
    rng random = {2};
    verdict_counts counts = {{0}};
    for (uint32_t i = 0; i < TRIALS_PER_SPACE; i++) {
        const sample_space *space = &SPACES[i % COUNT_OF(SPACES)];
        polygon a, b;
        make_polygon(&random, space, &a);
        make_polygon(&random, space, &b);
        close_in_on_a_change(&a, &b, space->size, &counts);
    }
    assert_true(counts.of[HGI_POLYGONS_UNSURE] > TRIALS_PER_SPACE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_short_way_gives_the_same_bits_and_is_mostly_sure),
        cmocka_unit_test(rounding_never_sways_a_near_touch_or_a_near_tie),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
