/* Splitting outlines into convex pieces. */
#include "support/check.h"
#include "support/random.h"

#include <hitgrid.h>

#include <math.h>
#include <stdbool.h>

static int32_t count_pieces(const float *points, uint32_t count)
{
    static hg_shape pieces[HG_MAX_OUTLINE_POINTS];
    static float piece_points[6 * HG_MAX_OUTLINE_POINTS];
    return hg_outline_split(points, count, pieces, piece_points);
}

static double area_of(const float *points, size_t count)
{
    double twice = 0;
    for (size_t from = count - 1, to = 0; to < count; from = to++) {
        twice += ((double)points[2 * from] - points[2 * to]) *
                 ((double)points[2 * from + 1] + points[2 * to + 1] - 2.0 * points[1]);
    }
    return fabs(twice) / 2;
}

static bool holds(const float *points, size_t count, double x, double y)
{
    bool inside = false;
    for (size_t from = count - 1, to = 0; to < count; from = to++) {
        const float *a = &points[2 * from];
        const float *b = &points[2 * to];
        if ((a[1] > y) != (b[1] > y))
            inside ^= x < a[0] + ((double)b[0] - a[0]) * (y - a[1]) / ((double)b[1] - a[1]);
    }
    return inside;
}

/* Spots among the outline's points must be in one piece if they are inside it, or else in none. */
static void assert_spots_covered_once(const float *points, uint32_t count, const hg_shape *pieces,
                                      int32_t piece_count)
{
    rng random = {count};
    for (int spot = 0; spot < 40; spot++) {
        double x = points[2 * random_below(&random, count)] + 1e-3 * sqrt(2 + spot + 0.1);
        double y = points[2 * random_below(&random, count) + 1] + 1e-3 * log(2 + spot);
        int covering = 0;
        for (int32_t i = 0; i < piece_count; i++)
            covering += holds(pieces[i].points, pieces[i].point_count, x, y);
        assert_int_equal(covering, holds(points, count, x, y));
    }
}

/* The buffers are just as large as the header asks, and cmocka checks their ends. */
static void assert_split_covers(const float *points, uint32_t count)
{
    hg_shape *pieces = test_malloc(count * sizeof *pieces);
    float *piece_points = test_malloc(6 * sizeof(float) * count);
    int32_t piece_count = hg_outline_split(points, count, pieces, piece_points);
    assert_in_range(piece_count, 1, count - 2);
    double area = 0;
    for (int32_t i = 0; i < piece_count; i++) {
        hg_aabb bounds;
        assert_int_equal(hg_shape_bounds(&pieces[i], NULL, &bounds), HG_OK);
        area += area_of(pieces[i].points, pieces[i].point_count);
    }
    assert_true(fabs(area - area_of(points, count)) <= 1e-12 * area);
    assert_spots_covered_once(points, count, pieces, piece_count);
    test_free(pieces);
    test_free(piece_points);
}

static void make_star(rng *random, float *points, size_t count, float centre, float inner)
{
    float step = (random_below(random, 2) ? 6.2831853F : -6.2831853F) / (float)count;
    for (size_t i = 0; i < count; i++) {
        float radius = random_between(random, inner, 100);
        points[2 * i] = centre + radius * cosf(step * (float)i);
        points[2 * i + 1] = centre + radius * sinf(step * (float)i);
    }
}

static void a_convex_outline_stays_whole_and_an_l_makes_two(void **state)
{
    (void)state;
    rng random = {1};
    float ring[32];
    make_star(&random, ring, 16, 0, 100);
    assert_int_equal(count_pieces(ring, 16), 1);
    const float letter[] = {0, 0, 1, 0, 2, 0, 2, 1, 1, 1, 1, 1, 1, 2, 0, 2, 0, 0};
    assert_int_equal(count_pieces(letter, 9), 2);
    assert_split_covers(letter, 9);
}

static void stars_and_circles_are_covered_exactly(void **state)
{
    (void)state;
    rng random = {2};
    float points[2 * HG_MAX_OUTLINE_POINTS] = {0};
    for (int trial = 0; trial < 1000; trial++) {
        uint32_t count = trial < 6 ? HG_MAX_OUTLINE_POINTS : 3 + random_below(&random, 60);
        make_star(&random, points, count, trial % 3 ? 0 : 20000, trial % 2 ? 10 : 100);
        assert_split_covers(points, count);
    }
}

/* Columns of whole heights, so many points repeat or line up; when turned, only nearly so. */
static void skylines_are_covered_exactly(void **state)
{
    (void)state;
    rng random = {3};
    for (int trial = 0; trial < 1000; trial++) {
        uint32_t columns = 1 + random_below(&random, 30);
        float angle = trial % 2 ? random_between(&random, 0, 6) : 0;
        float points[2 * 62] = {(float)columns * cosf(angle), (float)columns * sinf(angle), 0, 0};
        float y = 0;
        for (uint32_t i = 0; i < 2 * columns; i++) {
            float x = ceilf((float)i / 2);
            y = i % 2 ? y : 1 + (float)random_below(&random, 3);
            points[4 + 2 * i] = x * cosf(angle) - y * sinf(angle);
            points[5 + 2 * i] = x * sinf(angle) + y * cosf(angle);
        }
        assert_split_covers(points, 2 + 2 * columns);
    }
}

static void any_lattice_outline_is_covered_or_refused(void **state)
{
    (void)state;
    rng random = {4};
    int covered = 0;
    for (int trial = 0; trial < 100000; trial++) {
        float points[2 * 9] = {0};
        uint32_t count = 4 + random_below(&random, 6);
        for (uint32_t i = 0; i < 2 * count; i++)
            points[i] = (float)random_below(&random, 5);
        int32_t result = count_pieces(points, count);
        if (result == HG_ERROR_SELF_CROSSING || result == HG_ERROR_POINT_COUNT)
            continue;
        assert_split_covers(points, count);
        covered++;
    }
    assert_true(covered > 5000);
}

static void a_corner_too_slight_for_doubles_is_still_seen(void **state)
{
    (void)state;
    const float dent[] = {-1e7F, -1e7F, 1e7F, -1e7F, 1e7F, 1e7F, 1e-30F, 0};
    const float bulge[] = {-1e7F, -1e7F, 1e7F, -1e7F, 1e7F, 1e7F, -1e-30F, 0};
    assert_int_equal(count_pieces(dent, 4), 2);
    assert_int_equal(count_pieces(bulge, 4), 1);
}

static void bad_outlines_are_refused_with_the_reason(void **state)
{
    (void)state;
    const float bow_tie[] = {0, 0, 2, 2, 2, 0, 0, 2};
    const float pinched[] = {0, 0, 4, 0, 4, 4, 2, 0, 0, 4};
    const float flat[] = {0, 0, 1, 1, 2, 2};
    const float not_finite[] = {0, 0, 1, 0, 0, INFINITY};
    const float too_far[] = {0, 0, 1, 0, 0, 1e9F};
    assert_int_equal(count_pieces(bow_tie, 4), HG_ERROR_SELF_CROSSING);
    assert_int_equal(count_pieces(pinched, 5), HG_ERROR_SELF_CROSSING);
    assert_int_equal(count_pieces(flat, 3), HG_ERROR_POINT_COUNT);
    assert_int_equal(count_pieces(flat, 0), HG_ERROR_POINT_COUNT);
    assert_int_equal(count_pieces(flat, HG_MAX_OUTLINE_POINTS + 1), HG_ERROR_POINT_COUNT);
    assert_int_equal(count_pieces(not_finite, 3), HG_ERROR_NOT_FINITE);
    assert_int_equal(count_pieces(too_far, 3), HG_ERROR_RANGE);
    assert_int_equal(count_pieces(NULL, 3), HG_ERROR_ARGUMENT);
    assert_int_equal(hg_outline_split(bow_tie, 3, NULL, NULL), HG_ERROR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_convex_outline_stays_whole_and_an_l_makes_two),
        cmocka_unit_test(stars_and_circles_are_covered_exactly),
        cmocka_unit_test(skylines_are_covered_exactly),
        cmocka_unit_test(any_lattice_outline_is_covered_or_refused),
        cmocka_unit_test(a_corner_too_slight_for_doubles_is_still_seen),
        cmocka_unit_test(bad_outlines_are_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
