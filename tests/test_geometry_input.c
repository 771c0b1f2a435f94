/* Which shapes are accepted, which are refused and why, and that no finite input breaks a call. */
#include "support/check.h"
#include "support/shapes.h"

#include "geometry/prepared.h"

static const hg_shape UNIT = {.width = 1, .height = 1};
static const float LINE[] = {0, 0, 1, 0, 2, 0};
static const double FULL_TURN = 6.283185307179586;

/* How many corners a polygon keeps, or why it is refused. */
static int32_t corners_of(const float *points, uint32_t count)
{
    hg_shape shape = {.kind = HG_POLYGON, .points = points, .point_count = count};
    hgi_prepared prepared;
    const char *field;
    hg_status status = hgi_prepare(&shape, &prepared, &field);
    return status == HG_OK ? (int32_t)prepared.point_count : status;
}

/* `count` points, `step` of a turn apart, on a circle round (centre, centre). */
static void make_ring(float *points, size_t count, double step, double centre, double radius)
{
    for (size_t i = 0; i < count; i++) {
        points[2 * i] = (float)(centre + radius * cos(FULL_TURN * step * (double)i + 0.3));
        points[2 * i + 1] = (float)(centre + radius * sin(FULL_TURN * step * (double)i + 0.3));
    }
}

static void assert_every_call_refuses(const hg_shape *shape, const hg_pose *pose, hg_status status)
{
    union {
        hg_contact contact;
        hg_gap gap;
        hg_hit hit;
        hg_aabb bounds;
    } out;
    memset(&out, 0, sizeof out);
    assert_int_equal(hg_collide(shape, pose, &UNIT, NULL, 0, &out.contact), status);
    assert_int_equal(hg_overlap(&UNIT, NULL, shape, pose, 0), status);
    assert_int_equal(hg_distance(&UNIT, NULL, shape, pose, &out.gap), status);
    assert_int_equal(hg_cast(shape, pose, 1, 0, &UNIT, NULL, 0, &out.hit), status);
    assert_int_equal(hg_shape_bounds(shape, pose, &out.bounds), status);
    assert_true(HGI_IS_ZERO(out));
}

static void a_bad_shape_is_refused_by_its_field(void **state)
{
    (void)state;
    const float not_finite[] = {0, 0, 1, NAN};
    const float too_far[] = {0, 0, 1e30F, 1};
    const struct {
        hg_shape shape;
        hg_status status;
        const char *field;
    } cases[] = {
        {{.kind = 4}, HG_ERROR_ARGUMENT, "shape.kind"},
        {{.reserved = {0, 1}}, HG_ERROR_ARGUMENT, "shape.reserved"},
        {{.parts = &UNIT}, HG_ERROR_ARGUMENT, "shape.parts"},
        {{.width = -1}, HG_ERROR_SIZE, "shape.width"},
        {{.height = NAN}, HG_ERROR_NOT_FINITE, "shape.height"},
        {{.offset_x = -INFINITY}, HG_ERROR_NOT_FINITE, "shape.offset_x"},
        {{.offset_y = 2e7F}, HG_ERROR_RANGE, "shape.offset_y"},
        {{.radius = 1}, HG_ERROR_SHAPE_FIELD, "shape.radius"},
        {{.points = LINE}, HG_ERROR_SHAPE_FIELD, "shape.points"},
        {{.kind = HG_CIRCLE, .width = 1}, HG_ERROR_SHAPE_FIELD, "shape.width"},
        {{.kind = HG_CIRCLE, .radius = -1}, HG_ERROR_SIZE, "shape.radius"},
        {{.kind = HG_CAPSULE, .height = 1, .radius = 1}, HG_ERROR_SIZE, "shape.height"},
        {{.kind = HG_CAPSULE, .width = 3, .height = 3}, HG_ERROR_SHAPE_FIELD, "shape.width"},
        {{.kind = HG_CAPSULE, .height = 3, .points = LINE}, HG_ERROR_SHAPE_FIELD, "shape.height"},
        {{.kind = HG_CAPSULE, .points = LINE, .point_count = 3},
         HG_ERROR_POINT_COUNT,
         "shape.points"},
        {{.kind = HG_POLYGON, .radius = 1}, HG_ERROR_SHAPE_FIELD, "shape.radius"},
        {{.kind = HG_POLYGON, .points = LINE}, HG_ERROR_POINT_COUNT, "shape.point_count"},
        {{.kind = HG_POLYGON, .point_count = 3}, HG_ERROR_ARGUMENT, "shape.points"},
        {{.kind = HG_POLYGON, .points = LINE, .point_count = 1025},
         HG_ERROR_POINT_COUNT,
         "shape.points"},
        {{.kind = HG_POLYGON, .points = not_finite, .point_count = 2},
         HG_ERROR_NOT_FINITE,
         "shape.points"},
        {{.kind = HG_POLYGON, .points = too_far, .point_count = 2}, HG_ERROR_RANGE, "shape.points"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        hgi_prepared prepared;
        const char *field = "";
        assert_int_equal(hgi_prepare(&cases[i].shape, &prepared, &field), cases[i].status);
        assert_int_equal(strcspn(field, ":"), strlen(cases[i].field));
        assert_memory_equal(field, cases[i].field, strlen(cases[i].field));
        assert_every_call_refuses(&cases[i].shape, NULL, cases[i].status);
    }
}

static void bad_poses_moves_flags_and_pointers_are_refused(void **state)
{
    (void)state;
    assert_every_call_refuses(NULL, NULL, HG_ERROR_ARGUMENT);
    assert_every_call_refuses(&UNIT, &(hg_pose){.x = -5e24F}, HG_ERROR_RANGE);
    assert_every_call_refuses(&UNIT, &(hg_pose){.y = NAN}, HG_ERROR_NOT_FINITE);
    assert_every_call_refuses(&UNIT, &(hg_pose){.angle = INFINITY}, HG_ERROR_NOT_FINITE);
    assert_int_equal(hg_overlap(&UNIT, NULL, &UNIT, NULL, HG_UNORDERED), HG_ERROR_ARGUMENT);
    assert_int_equal(hg_cast(&UNIT, NULL, NAN, 0, &UNIT, NULL, 0, NULL), HG_ERROR_NOT_FINITE);
    assert_int_equal(hg_cast(&UNIT, NULL, 0, 1e9F, &UNIT, NULL, 0, NULL), HG_ERROR_RANGE);
    assert_int_equal(hg_distance(&UNIT, NULL, &UNIT, NULL, NULL), HG_ERROR_ARGUMENT);
    assert_int_equal(hg_shape_bounds(&UNIT, NULL, NULL), HG_ERROR_ARGUMENT);
}

static void polygons_that_are_not_convex_are_refused_with_the_reason(void **state)
{
    (void)state;
    const float dart[] = {0, 0, 4, 2, 0, 4, 1, 2};
    const float slight_dent[] = {0, 0, 500, 0.01F, 1000, 0, 1000, 1000, 0, 1000};
    const float bow_tie[] = {0, 0, 2, 2, 2, 0, 0, 2};
    const float doubling_back[] = {0, 0, 9, 0, 4, 0, 10, 0, 10, 10};
    assert_int_equal(corners_of(dart, 4), HG_ERROR_CONCAVE);
    assert_int_equal(corners_of(slight_dent, 5), HG_ERROR_CONCAVE);
    assert_int_equal(corners_of(bow_tie, 4), HG_ERROR_SELF_CROSSING);
    assert_int_equal(corners_of(doubling_back, 5), HG_ERROR_SELF_CROSSING);

    float ring[2 * HG_MAX_OUTLINE_POINTS];
    make_ring(ring, 5, 2.0 / 5, 0, 1);
    assert_int_equal(corners_of(ring, 5), HG_ERROR_SELF_CROSSING);
    make_ring(ring, 8, 1.0 / 4, 0, 1);
    assert_int_equal(corners_of(ring, 8), HG_ERROR_SELF_CROSSING);
    make_ring(ring, 17, 1.0 / 17, 0, 1);
    assert_int_equal(corners_of(ring, 17), HG_ERROR_POINT_COUNT);
    make_ring(ring, 1024, 1.0 / 1024, 0, 1);
    assert_int_equal(corners_of(ring, 1024), HG_ERROR_POINT_COUNT);
}

static void repeated_points_are_dropped_and_thin_walls_kept(void **state)
{
    (void)state;
    const float closed[] = {0, 0, 0, 0, 1, 0, 2, 0, 2, 2, 2, 2, 0, 2, 0, 0};
    const float one_spot[] = {3, 3, 3, 3, 3, 3};
    const float wall[] = {0, 0, 1e6F, 0, 1e6F, 0.01F, 0, 0.01F};
    assert_int_equal(corners_of(closed, 8), 4);
    assert_int_equal(corners_of(one_spot, 3), 1);
    assert_int_equal(corners_of(wall, 4), 4);
}

static void a_ring_far_from_its_origin_is_accepted(void **state)
{
    (void)state;
    float ring[32];
    for (int32_t centre = 1; centre < HG_MAX_COORDINATE - 2; centre += 1 + centre / 50) {
        make_ring(ring, 16, centre % 2 ? 1.0 / 16 : -1.0 / 16, centre, 1);
        assert_in_range(corners_of(ring, 16), centre < 100000 ? 16 : 3, 16);
    }
}

static void point_between(const float *from, const float *to, float share, float *point)
{
    point[0] = from[0] + (to[0] - from[0]) * share;
    point[1] = from[1] + (to[1] - from[1]) * share;
}

static void points_computed_along_the_edges_are_dropped(void **state)
{
    (void)state;
    rng random = {3};
    for (int trial = 0; trial < 5000; trial++) {
        uint32_t count = 3 + random_below(&random, 14);
        uint32_t per_edge = 2 + random_below(&random, 6);
        float corners[32];
        float points[2 * 16 * 7];
        make_ring(corners, count, (trial % 2 ? 1.0 : -1.0) / count,
                  random_between(&random, -900, 900), random_between(&random, 30, 600));
        for (uint32_t i = 0; i < count * per_edge; i++) {
            point_between(&corners[2 * (i / per_edge)], &corners[2 * ((i / per_edge + 1) % count)],
                          (float)(i % per_edge) / (float)per_edge, &points[2 * i]);
        }
        assert_int_equal(corners_of(points, count * per_edge), count);
    }
}

static void points_in_line_make_a_segment_in_any_order(void **state)
{
    (void)state;
    rng random = {4};
    for (int trial = 0; trial < 5000; trial++) {
        float ends[4];
        float points[2 * 40];
        uint32_t count = 3 + random_below(&random, 38);
        for (uint32_t i = 0; i < 4; i++)
            ends[i] = random_between(&random, 0, 100) - (i == 0 ? 150.0F : 50.0F);
        memcpy(points, ends, sizeof ends);
        for (uint32_t i = 2; i < count; i++)
            point_between(ends, ends + 2, random_between(&random, -1, 2), &points[2 * i]);
        assert_int_equal(corners_of(points, count), 2);
    }
}

static void make_extreme(rng *random, float *value)
{
    static const float magnitudes[] = {0, 1e-45F, 1e-38F, 1e-20F, 1e-7F, 1, 3, 1e6F, 16777216};
    if (*value != 0 && random_below(random, 2))
        *value = copysignf(magnitudes[random_below(random, COUNT_OF(magnitudes))], *value);
}

static void make_extreme_sample(rng *random, sample *made)
{
    static const sample_space spaces[] = {{.size = 1, .spread = 1},
                                          {.size = 1e-41F, .spread = 1e-41F}};
    random_sample(random, &spaces[random_below(random, 2)], random_below(random, SAMPLE_KINDS),
                  made);
    float *values[] = {&made->shape.width,    &made->shape.height, &made->shape.radius,
                       &made->shape.offset_x, &made->pose.x,       &made->pose.y,
                       &made->pose.angle};
    for (uint32_t i = 0; i < COUNT_OF(values); i++)
        make_extreme(random, values[i]);
    for (uint32_t i = 0; i < 6; i++)
        make_extreme(random, &made->points[i]);
}

static void extreme_numbers_give_finite_answers(void **state)
{
    (void)state;
    rng random = {5};
    int answered = 0;
    for (int trial = 0; trial < 200000; trial++) {
        sample a;
        sample b;
        make_extreme_sample(&random, &a);
        make_extreme_sample(&random, &b);
        float move[2] = {random_between(&random, -2, 2), random_between(&random, -2, 2)};
        make_extreme(&random, &move[0]);
        make_extreme(&random, &move[1]);
        uint32_t flags = random_below(&random, 2);

        hg_gap gap;
        hg_contact contact = {.normal_x = 1};
        hg_hit hit = {.normal_x = 1};
        if (hg_distance(&a.shape, &a.pose, &b.shape, &b.pose, &gap) != HG_OK)
            continue;
        answered++;
        hg_collide(&a.shape, &a.pose, &b.shape, &b.pose, flags, &contact);
        hg_cast(&a.shape, &a.pose, move[0], move[1], &b.shape, &b.pose, flags, &hit);
        assert_true(isfinite(gap.distance + gap.a_x + gap.a_y + gap.b_x + gap.b_y));
        assert_true(isfinite(contact.depth + contact.points[0] + contact.points[1] +
                             contact.points[2] + contact.points[3]));
        assert_true(isfinite(hit.x + hit.y + hit.distance) && hit.t >= 0 && hit.t <= 1);
        assert_true(fabsf(hypotf(contact.normal_x, contact.normal_y) - 1) < 2e-7F);
        assert_true(fabsf(hypotf(hit.normal_x, hit.normal_y) - 1) < 2e-7F);
    }
    assert_true(answered > 100000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_shape_is_refused_by_its_field),
        cmocka_unit_test(bad_poses_moves_flags_and_pointers_are_refused),
        cmocka_unit_test(polygons_that_are_not_convex_are_refused_with_the_reason),
        cmocka_unit_test(repeated_points_are_dropped_and_thin_walls_kept),
        cmocka_unit_test(a_ring_far_from_its_origin_is_accepted),
        cmocka_unit_test(points_computed_along_the_edges_are_dropped),
        cmocka_unit_test(points_in_line_make_a_segment_in_any_order),
        cmocka_unit_test(extreme_numbers_give_finite_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
