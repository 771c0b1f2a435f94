/* A shape that follows the line of a face may or may not count as hitting it, by a rounding. But if
 * it does, that must be where the face is. */
#include "support/check.h"
#include "support/oracle.h"
#include "support/shapes.h"

#include <math.h>

static uint32_t expect_hit_in_place(const hg_shape *mover, hg_pose from, float dx, float dy,
                                    const hg_shape *target, hg_pose at, uint32_t flags)
{
    hg_hit hit;
    int32_t verdict = hg_cast(mover, &from, dx, dy, target, &at, flags, &hit);
    assert_in_range(verdict, 0, 1);
    if (!verdict)
        return 0;
    oracle_shape a = oracle_place(mover, &from), b = oracle_place(target, &at);
    oracle_pair pair;
    oracle_pair_of(&a, &b, &pair);
    assert_true(oracle_gap_after(&pair, (double)dx * hit.t, (double)dy * hit.t) < 1e-3);
    return 1;
}

static void a_face_turned_by_next_to_nothing_is_hit_only_where_it_is(void **state)
{
    (void)state;
    const sample_space space = {.size = 2, .spread = 5, .on_lattice = true};
    rng random = {2};
    uint32_t hits = 0;
    for (uint32_t i = 0; i < 200000; i++) {
        sample both[2];
        for (int k = 0; k < 2; k++) {
            random_sample(&random, &space, random_below(&random, SAMPLE_KINDS), &both[k]);
            both[k].pose.angle =
                ldexpf(random_coordinate(&random, &space, 2), -44 - (int)random_below(&random, 16));
        }
        float way = random_coordinate(&random, &space, 20);
        hits += expect_hit_in_place(&both[0].shape, both[0].pose, i % 3 ? way : 0,
                                    i % 3 == 1 ? 0 : way, &both[1].shape, both[1].pose, i % 2);
    }
    assert_true(hits > 10000);
}

static void a_needle_does_not_reach_past_its_tip(void **state)
{
    (void)state;
    const hg_shape ball = {.kind = HG_CIRCLE, .radius = 0.5F};
    for (int thinness = 1; thinness < 120; thinness++) {
        const float points[] = {0, ldexpf(1, -thinness), 1, 0, 5, 0};
        hg_shape needle = {.kind = HG_POLYGON, .offset_x = 1, .points = points, .point_count = 3};
        for (int angle = 0; angle < 7; angle++) {
            hg_pose turned = {0, 0, (float)angle};
            assert_int_equal(hg_overlap(&needle, &turned, &ball, NULL, 0), 0);
        }
    }
}

static void a_speck_on_a_corner_is_hit_by_a_move_into_it(void **state)
{
    (void)state;
    const float corner = 1.00000012F, least = 0x1p-149F;
    const float points[] = {corner, corner, corner, least, -least, least};
    hg_shape triangle = {HG_POLYGON, .offset_x = least, .offset_y = least, .points = points,
                         .point_count = 3};
    hg_shape speck = {HG_CIRCLE, .radius = least, .offset_x = least, .offset_y = least};
    assert_true(expect_hit_in_place(&triangle, (hg_pose){least, least, least}, corner, 159.617188F,
                                    &speck, (hg_pose){corner, corner, 1.57079661F}, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_face_turned_by_next_to_nothing_is_hit_only_where_it_is),
        cmocka_unit_test(a_speck_on_a_corner_is_hit_by_a_move_into_it),
        cmocka_unit_test(a_needle_does_not_reach_past_its_tip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
