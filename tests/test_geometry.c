/* Known answers for two shapes without a world. */
#include "support/check.h"

#include "geometry/rotation.h"
#include "support/random.h"

typedef struct {
    hg_shape shape;
    hg_pose pose;
} figure;

static const float SLACK = 1e-6F;

static figure box(float min_x, float max_x, float min_y, float max_y)
{
    return (figure){{.width = max_x - min_x, .height = max_y - min_y},
                    {(min_x + max_x) / 2, (min_y + max_y) / 2, 0}};
}

static figure circle(float x, float y, float radius)
{
    return (figure){{.kind = HG_CIRCLE, .radius = radius}, {x, y, 0}};
}

static figure polygon(const float *points, uint32_t count)
{
    return (figure){.shape = {.kind = HG_POLYGON, .points = points, .point_count = count}};
}

static hg_contact contact_of(figure a, figure b)
{
    hg_contact contact;
    assert_int_equal(hg_collide(&a.shape, &a.pose, &b.shape, &b.pose, 0, &contact), 1);
    assert_true(contact.t == 0 && contact.tile_column == -1 && contact.tile_row == -1);
    return contact;
}

static int32_t overlaps(figure a, figure b, uint32_t flags)
{
    return hg_overlap(&a.shape, &a.pose, &b.shape, &b.pose, flags);
}

static int32_t hits(figure a, float dx, float dy, figure b)
{
    return hg_cast(&a.shape, &a.pose, dx, dy, &b.shape, &b.pose, 0, NULL);
}

static hg_hit hit_of(figure a, float dx, float dy, figure b)
{
    hg_hit hit;
    assert_int_equal(hg_cast(&a.shape, &a.pose, dx, dy, &b.shape, &b.pose, 0, &hit), 1);
    assert_true(hit.body == 0 && hit.tile_column == -1 && hit.tile_row == -1);
    return hit;
}

static void pixel_sized_polygons_part_the_short_way(void **state)
{
    (void)state;
    const float small[] = {-848, 928, -568, 928, -568, 1056, -848, 1056};
    const float large[] = {-912, 736, -688, 736, -688, 1184, -912, 1184};
    hg_contact contact = contact_of(polygon(small, 4), polygon(large, 4));
    assert_true(contact.depth == 160 && contact.normal_x == -1 && contact.normal_y == 0);
    assert_int_equal(contact.point_count, 2);
    assert_true(contact.points[0] == -768 && contact.points[2] == -768);
    assert_true(fabsf(contact.points[1] - contact.points[3]) == 128);
}

static void either_winding_gives_the_same_depth(void **state)
{
    (void)state;
    const float clockwise[] = {0, 0, 0, 10, 10, 10, 10, 0};
    const float anticlockwise[] = {0, 0, 10, 0, 10, 10, 0, 10};
    assert_true(contact_of(polygon(clockwise, 4), circle(5, 5, 1)).depth == 6);
    assert_true(contact_of(polygon(anticlockwise, 4), circle(5, 5, 1)).depth == 6);
}

static void collinear_points_act_as_their_segment(void **state)
{
    (void)state;
    const float points[] = {0, 0, 10, 10, 5, 5, 3, 3};
    assert_true(hit_of(circle(9, 0, 0), 0, 18, polygon(points, 4)).t == 0.5F);
    assert_int_equal(overlaps(polygon(points, 4), circle(10, 10, 0), HG_TOUCHING_COUNTS), 1);
    assert_int_equal(overlaps(polygon(points, 4), circle(11, 11, 0), HG_TOUCHING_COUNTS), 0);
}

static void a_contained_box_leaves_by_the_nearest_side(void **state)
{
    (void)state;
    hg_contact contact = contact_of(box(0, 100, 0, 100), box(10, 20, 40, 50));
    assert_true(contact.depth == 20 && contact.normal_x == -1 && contact.normal_y == 0);
}

static void circles_on_one_spot_get_a_unit_normal(void **state)
{
    (void)state;
    hg_contact contact = contact_of(circle(3, 4, 1), circle(3, 4, 1));
    assert_true(contact.depth == 2 && hypotf(contact.normal_x, contact.normal_y) == 1);
}

static void a_capsule_lying_on_a_face_touches_at_both_ends(void **state)
{
    (void)state;
    figure capsule = {{.kind = HG_CAPSULE, .width = 6, .radius = 1}, {0, 0.5F, 0}};
    hg_contact contact = contact_of(box(-5, 5, -1, 0), capsule);
    assert_int_equal(contact.point_count, 2);
    assert_true(fabsf(contact.points[0]) == 2 && contact.points[2] == -contact.points[0]);
    assert_true(contact.points[1] == -0.25F && contact.points[3] == -0.25F);
}

static void flat_shapes_overlap_only_if_they_cross(void **state)
{
    (void)state;
    assert_int_equal(overlaps(box(1, 1, 1, 1), box(0, 10, 0, 10), 0), 1);
    assert_int_equal(overlaps(box(0, 2, 1, 1), box(1, 1, 0, 2), 0), 1);
    for (uint32_t touching = 0; touching <= HG_TOUCHING_COUNTS; touching++) {
        assert_int_equal(overlaps(box(1, 1, 1, 1), circle(1, 1, 0), touching), touching);
        assert_int_equal(overlaps(box(0, 2, 1, 1), box(1, 3, 1, 1), touching), touching);
        assert_int_equal(overlaps(box(0, 10, 0, 10), box(10, 20, 0, 10), touching), touching);
    }
}

static void a_bullet_meets_a_thin_trigger_and_a_wall(void **state)
{
    (void)state;
    assert_true(hit_of(box(0, 2, 0, 2), 100, 0, box(50, 51, -10, 10)).t == 0.48F);
    assert_true(hit_of(box(0, 2, 0, 2), 100, 0, box(30, 31, -10, 10)).t == 0.28F);
}

static void rays_hit_what_they_only_touch(void **state)
{
    (void)state;
    assert_true(hit_of(circle(16, -8, 0), 0, 32, box(0, 16, 0, 16)).t == 0.25F);
    assert_true(hit_of(circle(16, -8, 0), 0, 32, box(16, 32, 0, 16)).t == 0.25F);
    assert_true(hit_of(circle(-4, 2, 0), 2, 0, box(-2, 3, -1, 4)).t == 1);
}

static void a_ray_from_inside_says_so(void **state)
{
    (void)state;
    hg_hit hit = hit_of(circle(100, 100, 0), 100, 100, box(80, 120, 80, 120));
    assert_true(hit.t == 0 && hit.started_inside == 1 && hit.x == 100 && hit.y == 100);
}

static void a_short_ray_in_line_with_an_edge_misses(void **state)
{
    (void)state;
    assert_int_equal(hits(circle(531, 301, 0), 16, 0, box(900, 915, 301, 336)), 0);
}

static void a_moving_circle_meets_a_corner(void **state)
{
    (void)state;
    assert_true(hit_of(circle(0, 0, 5), 100, 0, box(40, 60, 4, 20)).t == 0.37F);
    hg_hit hit = hit_of(circle(555, 0, 50), 0, 500, box(475, 525, 200, 250));
    assert_true(hit.t == 0.32F && hit.x == 525 && hit.y == 200 && hit.distance == 160);
    assert_float_equal(hit.normal_x, 0.6F, SLACK);
    assert_float_equal(hit.normal_y, -0.8F, SLACK);
}

static void only_motion_into_a_face_is_blocked(void **state)
{
    (void)state;
    assert_int_equal(hits(box(0, 16, 32, 48), -4, -4, box(16, 48, 0, 32)), 0);
    const float square[] = {0, 0, 1, 0, 1, 1, 0, 1};
    const figure resting[] = {box(0, 1, 0, 1), circle(0.5F, 0.5F, 0.5F), polygon(square, 4)};
    for (uint32_t i = 0; i < COUNT_OF(resting); i++) {
        assert_int_equal(hits(resting[i], 2, 0, box(-5, 5, -1, 0)), 0);
        assert_int_equal(hits(resting[i], 0, 1, box(-5, 5, -1, 0)), 0);
        hg_hit hit = hit_of(resting[i], 0, -1, box(-5, 5, -1, 0));
        assert_true(hit.t == 0 && !hit.started_inside && hit.normal_x == 0 && hit.normal_y == 1);
    }
}

static void landing_on_a_seam_gives_an_exact_normal(void **state)
{
    (void)state;
    hg_hit hit = hit_of(box(0, 1, 0.5F, 1.5F), 0, -1, box(0, 1, -1, 0));
    assert_true(hit.t == 0.5F && hit.normal_x == 0 && hit.normal_y == 1);
    assert_int_equal(hits(box(0, 1, 0.5F, 1.5F), 0, -1, box(1, 2, -1, 0)), 0);
    assert_int_equal(hits(box(0, 1, 0, 1), 1, 0, box(1, 2, -1, 0)), 0);
}

static void a_cast_from_inside_gives_the_shortest_way_out(void **state)
{
    (void)state;
    hg_hit hit = hit_of(box(8, 24, 0, 16), -1, 0, box(0, 32, 0, 32));
    assert_true(hit.started_inside && hit.t == 0 && hit.normal_x == 0 && hit.normal_y == -1);
}

static void no_ray_slips_between_two_joined_segments(void **state)
{
    (void)state;
    rng random = {1};
    for (int i = 0; i < 20000; i++) {
        float x = random_between(&random, -1, 1);
        float y = random_between(&random, -1, 1);
        const float chain[] = {random_between(&random, -1, 1), -9, x, y, 0.3F, 9};
        figure start = circle(-7.1F, random_between(&random, -3, 3), 0);
        float dx = 2 * (x - start.pose.x);
        float dy = 2 * (y - start.pose.y);
        assert_true(hits(start, dx, dy, polygon(chain, 2)) +
                        hits(start, dx, dy, polygon(chain + 2, 2)) >
                    0);
    }
}

static void sine_and_cosine_are_right_for_any_angle(void **state)
{
    (void)state;
    rng random = {2};
    for (int i = 0; i < 400000; i++) {
        float angle = ldexpf(random_between(&random, -1, 1), (int)random_below(&random, 160) - 32);
        hgi_rotation rotation = hgi_rotation_of(angle);
        bool is_snapped = fabsf(angle) < 1024 && rotation.sine * rotation.cosine == 0;
        double tolerance = 3.1e-8 + (is_snapped ? fabsf(angle) * FLT_EPSILON / 2 : 0);
        assert_true(fabs(rotation.sine - sin((double)angle)) <= tolerance);
        assert_true(fabs(rotation.cosine - cos((double)angle)) <= tolerance);
    }
}

static void quarter_turns_are_exact(void **state)
{
    (void)state;
    const hgi_rotation expected[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int quarters = -640; quarters <= 640; quarters++) {
        hgi_rotation rotation = hgi_rotation_of((float)(quarters * 2 * atan(1)));
        assert_memory_equal(&rotation, &expected[(quarters + 640) % 4], sizeof rotation);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixel_sized_polygons_part_the_short_way),
        cmocka_unit_test(either_winding_gives_the_same_depth),
        cmocka_unit_test(collinear_points_act_as_their_segment),
        cmocka_unit_test(a_contained_box_leaves_by_the_nearest_side),
        cmocka_unit_test(circles_on_one_spot_get_a_unit_normal),
        cmocka_unit_test(a_capsule_lying_on_a_face_touches_at_both_ends),
        cmocka_unit_test(flat_shapes_overlap_only_if_they_cross),
        cmocka_unit_test(a_bullet_meets_a_thin_trigger_and_a_wall),
        cmocka_unit_test(rays_hit_what_they_only_touch),
        cmocka_unit_test(a_ray_from_inside_says_so),
        cmocka_unit_test(a_short_ray_in_line_with_an_edge_misses),
        cmocka_unit_test(a_moving_circle_meets_a_corner),
        cmocka_unit_test(only_motion_into_a_face_is_blocked),
        cmocka_unit_test(landing_on_a_seam_gives_an_exact_normal),
        cmocka_unit_test(a_cast_from_inside_gives_the_shortest_way_out),
        cmocka_unit_test(no_ray_slips_between_two_joined_segments),
        cmocka_unit_test(sine_and_cosine_are_right_for_any_angle),
        cmocka_unit_test(quarter_turns_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
