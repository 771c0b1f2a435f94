#include "support/check.h"
#include "support/configs.h"
#include "support/layouts.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    hg_pair *pairs;
    uint32_t count, room;
} pair_list;

/* The first `count_a` boxes against the rest, or if that is all of them, against each other. */
typedef struct {
    hg_aabb *boxes;
    uint32_t count, count_a;
    bool between;
} scene;

static bool overlaps(const hg_aabb *a, const hg_aabb *b, uint32_t flags)
{
    if (flags & HG_TOUCHING_COUNTS)
        return (a->min_x <= b->max_x) & (b->min_x <= a->max_x) & (a->min_y <= b->max_y) &
               (b->min_y <= a->max_y);
    return (a->min_x < b->max_x) & (b->min_x < a->max_x) & (a->min_y < b->max_y) &
           (b->min_y < a->max_y);
}

static pair_list test_every_pair(const scene *input, uint32_t flags)
{
    pair_list list = {malloc(16 * sizeof(hg_pair)), 0, 16};
    uint32_t first_b = input->between ? input->count_a : 0;
    for (uint32_t a = 0; a < input->count_a; a++) {
        for (uint32_t b = input->between ? first_b : a + 1; b < input->count; b++) {
            if (!overlaps(&input->boxes[a], &input->boxes[b], flags))
                continue;
            if (list.count == list.room) {
                hg_pair *larger = realloc(list.pairs, (list.room *= 2) * sizeof *larger);
                assert_non_null(larger);
                list.pairs = larger;
            }
            list.pairs[list.count++] = (hg_pair){a, b - first_b};
        }
    }
    return list;
}

static hg_status search(hg_broadphase *broadphase, const scene *input, const hg_pair **pairs,
                        uint32_t *count)
{
    if (!input->between)
        return hg_broadphase_pairs(broadphase, input->boxes, input->count, pairs, count);
    return hg_broadphase_pairs_between(broadphase, input->boxes, input->count_a,
                                       input->boxes + input->count_a, input->count - input->count_a,
                                       pairs, count);
}

static scene make_scene(layout kind, rng *random, uint32_t count, bool between)
{
    scene made = {malloc((count + 1) * sizeof(hg_aabb)), count, count, between};
    if (between)
        made.count_a = random_below(random, 2) ? count / 2 : count / 50;
    for (uint32_t i = 0; i < count; i++)
        made.boxes[i] = layout_box(kind, random, count);
    return made;
}

static void expect_pairs(hg_broadphase *broadphase, const scene *input, const hg_pair *expected,
                         uint32_t expected_count)
{
    const hg_pair *pairs;
    uint32_t count;
    assert_int_equal(search(broadphase, input, &pairs, &count), HG_OK);
    assert_int_equal(count, expected_count);
    assert_true(count == 0 || memcmp(pairs, expected, count * sizeof *pairs) == 0);
}

/* Each broad phase lives through all the scenes, so that what one leaves behind meets the next. */
static void compare_with_brute_force(uint32_t flags, uint32_t rounds, uint32_t least, uint32_t most,
                                     uint32_t configs_left_out)
{
    hg_config configs[MAX_CONFIGS];
    hg_broadphase *broadphases[MAX_CONFIGS];
    uint32_t config_count = all_configs(flags, configs) - configs_left_out;
    for (uint32_t c = 0; c < config_count; c++)
        broadphases[c] = hg_broadphase_create(&configs[c]);
    rng random = {flags + most};
    for (uint32_t round = 0; round < rounds; round++) {
        uint32_t count = least + random_below(&random, most - least);
        scene input = make_scene(round % LAYOUT_COUNT, &random, count, round % 3 == 2);
        pair_list expected = test_every_pair(&input, flags);
        for (uint32_t c = 0; c < config_count; c++)
            expect_pairs(broadphases[c], &input, expected.pairs, expected.count);
        free(expected.pairs);
        free(input.boxes);
    }
    for (uint32_t c = 0; c < config_count; c++)
        hg_broadphase_destroy(broadphases[c]);
}

static void every_method_and_instruction_set_equals_brute_force(void **state)
{
    (void)state;
    for (uint32_t flags = 0; flags <= HG_TOUCHING_COUNTS; flags++) {
        compare_with_brute_force(flags, 20 * LAYOUT_COUNT, 0, 70, 0);
        compare_with_brute_force(flags, 6 * LAYOUT_COUNT, 70, 2500, 0);
    }
}

static void scenes_large_enough_for_threads_equal_brute_force(void **state)
{
    (void)state;
    compare_with_brute_force(0, LAYOUT_ANY_FLOATS, 17000, 20000, 3);
}

static int by_a_then_b(const void *first, const void *second)
{
    const hg_pair *p = first, *q = second;
    return p->a != q->a ? (p->a > q->a) - (p->a < q->a) : (p->b > q->b) - (p->b < q->b);
}

static void unordered_pairs_are_the_same_pairs(void **state)
{
    (void)state;
    rng random = {1};
    scene input = make_scene(LAYOUT_ALL_SIZES, &random, 3000, false);
    pair_list expected = test_every_pair(&input, 0);
    hg_broadphase *broadphase = hg_broadphase_create(&(hg_config){.flags = HG_UNORDERED});
    const hg_pair *pairs;
    uint32_t count;
    assert_int_equal(search(broadphase, &input, &pairs, &count), HG_OK);
    assert_int_equal(count, expected.count);
    hg_pair *sorted = memcpy(malloc(count * sizeof *pairs), pairs, count * sizeof *pairs);
    qsort(sorted, count, sizeof *sorted, by_a_then_b);
    assert_memory_equal(sorted, expected.pairs, count * sizeof *sorted);
    free(sorted);
    free(expected.pairs);
    free(input.boxes);
    hg_broadphase_destroy(broadphase);
}

static void classic_follows_boxes_that_drift_between_cells(void **state)
{
    (void)state;
    rng random = {2};
    scene input = make_scene(LAYOUT_SCATTERED, &random, 400, false);
    hg_broadphase *classic = hg_broadphase_create(&(hg_config){.method = HG_METHOD_CLASSIC});
    for (int frame = 0; frame < 200; frame++) {
        for (hg_aabb *box = input.boxes; box < input.boxes + 400; box++) {
            float dx = random_between(&random, -5, 5), dy = random_between(&random, -5, 5);
            *box = (hg_aabb){box->min_x + dx, box->min_y + dy, box->max_x + dx, box->max_y + dy};
        }
        input.count = input.count_a = 380 + random_below(&random, 21);
        pair_list expected = test_every_pair(&input, 0);
        expect_pairs(classic, &input, expected.pairs, expected.count);
        free(expected.pairs);
    }
    free(input.boxes);
    hg_broadphase_destroy(classic);
}

static void expect_two_boxes(hg_aabb a, hg_aabb b, uint32_t flags, float cell_size, bool pair)
{
    hg_config configs[MAX_CONFIGS];
    for (uint32_t c = all_configs(flags, configs); c-- > 0;) {
        configs[c].cell_size = cell_size;
        hg_broadphase *broadphase = hg_broadphase_create(&configs[c]);
        expect_pairs(broadphase, &(scene){(hg_aabb[]){a, b}, 2, 2, false}, &(hg_pair){0, 1}, pair);
        hg_broadphase_destroy(broadphase);
    }
}

static void a_shared_edge_is_a_pair_only_if_touching_counts(void **state)
{
    (void)state;
    hg_aabb left = {0, 0, 10, 10}, right = {10, 0, 20, 10};
    expect_two_boxes(left, right, 0, 0, false);
    expect_two_boxes(left, right, HG_TOUCHING_COUNTS, 0, true);
}

static void a_point_inside_a_box_is_a_pair(void **state)
{
    (void)state;
    expect_two_boxes((hg_aabb){1, 1, 1, 1}, (hg_aabb){0, 0, 10, 10}, 0, 0, true);
}

static void boxes_that_share_several_cells_pair_once(void **state)
{
    (void)state;
    expect_two_boxes((hg_aabb){0, 0, 40, 40}, (hg_aabb){10, 10, 50, 50}, 0, 16, true);
}

static void cells_round_down_on_both_sides_of_zero(void **state)
{
    (void)state;
    expect_two_boxes((hg_aabb){-0.4F, -0.4F, -0.2F, -0.2F}, (hg_aabb){-0.3F, -0.3F, 0.2F, 0.2F}, 0,
                     1, true);
}

static void a_bad_box_is_refused_by_name_wherever_it_stands(void **state)
{
    (void)state;
    static const struct {
        hg_aabb box;
        hg_status status;
    } faults[] = {{{0, 0, -1, 1}, HG_ERROR_SIZE},
                  {{0, 1, 1, 0}, HG_ERROR_SIZE},
                  {{INFINITY, INFINITY, -INFINITY, -INFINITY}, HG_ERROR_NOT_FINITE},
                  {{-INFINITY, 0, 1, 1}, HG_ERROR_NOT_FINITE},
                  {{0, 0, 1, INFINITY}, HG_ERROR_NOT_FINITE},
                  {{0, NAN, 1, 1}, HG_ERROR_NOT_FINITE}};
    hg_config configs[MAX_CONFIGS];
    rng random = {3};
    for (uint32_t c = all_configs(0, configs); c-- > 0;) {
        hg_broadphase *broadphase = hg_broadphase_create(&configs[c]);
        for (uint32_t round = 0; round < 10 * COUNT_OF(faults); round++) {
            scene input = make_scene(LAYOUT_SCATTERED, &random, 1 + round * round * 5, false);
            uint32_t at = round % 5 ? random_below(&random, input.count) : input.count - 1;
            input.boxes[at] = faults[round % COUNT_OF(faults)].box;
            const hg_pair *pairs;
            uint32_t count;
            assert_int_equal(search(broadphase, &input, &pairs, &count),
                             faults[round % COUNT_OF(faults)].status);
            const char *name = strstr(hg_broadphase_error(broadphase), "boxes[");
            assert_non_null(name);
            assert_int_equal(strtoul(name + strlen("boxes["), NULL, 10), at);
            free(input.boxes);
        }
        hg_broadphase_destroy(broadphase);
    }
}

static hg_stats stats_of_search(const hg_config *config, const scene *input, hg_status expected)
{
    hg_broadphase *broadphase = hg_broadphase_create(config);
    const hg_pair *pairs;
    uint32_t count;
    hg_stats stats;
    assert_int_equal(search(broadphase, input, &pairs, &count), expected);
    assert_int_equal(hg_broadphase_stats(broadphase, &stats), HG_OK);
    hg_broadphase_destroy(broadphase);
    return stats;
}

static void a_huge_box_costs_only_its_pairs(void **state)
{
    (void)state;
    rng random = {4};
    scene input = make_scene(LAYOUT_SCATTERED, &random, 20000, false);
    hg_stats without = stats_of_search(NULL, &input, HG_OK);
    input.boxes[0] = (hg_aabb){-5e5F, -5e5F, 5e5F, 5e5F};
    hg_stats with = stats_of_search(NULL, &input, HG_OK);
    assert_in_range(with.pairs - without.pairs, input.count - 10, input.count);
    assert_in_range(with.box_tests, 1, without.box_tests + 5 * input.count);
    assert_in_range(with.bytes, 1, without.bytes + 40 * input.count);
    free(input.boxes);
}

static void no_layout_makes_the_work_outgrow_boxes_plus_pairs(void **state)
{
    (void)state;
    rng random = {5};
    for (uint32_t round = 0; round < 2 * LAYOUT_ANY_FLOATS; round++) {
        scene input = make_scene(round / 2, &random, 60000, round % 2);
        hg_stats stats = stats_of_search(&(hg_config){.flags = HG_UNORDERED}, &input, HG_OK);
        assert_in_range(stats.box_tests, 1, 400 * (uint64_t)input.count + 100 * stats.pairs);
        free(input.boxes);
    }
}

static void boxes_on_one_side_are_not_compared_with_each_other(void **state)
{
    (void)state;
    rng random = {6};
    scene input = make_scene(LAYOUT_SCATTERED, &random, 50000, true);
    input.count_a = 49000;
    for (uint32_t i = 0; i < input.count_a; i++)
        input.boxes[i] = (hg_aabb){0, 0, 3, 3};
    hg_stats stats = stats_of_search(NULL, &input, HG_OK);
    assert_in_range(stats.box_tests, 0, 100 * (uint64_t)input.count + 10 * stats.pairs);
    free(input.boxes);
}

static void a_pile_is_refused_at_the_limit_without_taking_memory(void **state)
{
    (void)state;
    rng random = {7};
    scene input = make_scene(LAYOUT_SCATTERED, &random, 100000, false);
    for (uint32_t i = 0; i < input.count; i++)
        input.boxes[i] = (hg_aabb){0, 0, 1, 1};
    hg_config configs[MAX_CONFIGS];
    for (uint32_t c = all_configs(0, configs); c-- > 0;) {
        configs[c].max_pairs = 2000000;
        hg_stats stats = stats_of_search(&configs[c], &input, HG_ERROR_TOO_MANY_PAIRS);
        assert_in_range(stats.bytes, 1, 150 * input.count);
    }
    input.count = 100;
    assert_int_equal(stats_of_search(&(hg_config){.max_pairs = 4950}, &input, HG_OK).pairs, 4950);
    stats_of_search(&(hg_config){.max_pairs = 4949}, &input, HG_ERROR_TOO_MANY_PAIRS);
    free(input.boxes);
}

static void a_bad_config_is_refused_with_its_reason(void **state)
{
    (void)state;
    static const struct {
        hg_config config;
        hg_status status;
    } faults[] = {{{.method = 4}, HG_ERROR_ARGUMENT},
                  {{.flags = 4}, HG_ERROR_ARGUMENT},
                  {{.reserved[7] = 1}, HG_ERROR_ARGUMENT},
                  {{.cell_size = NAN}, HG_ERROR_NOT_FINITE},
                  {{.cell_size = -1}, HG_ERROR_SIZE},
                  {{.threads = HG_MAX_THREADS + 1}, HG_ERROR_RANGE},
                  {{.simd = HG_SIMD_WASM}, HG_ERROR_UNSUPPORTED}};
    for (uint32_t i = 0; i < COUNT_OF(faults); i++) {
        assert_int_equal(hg_config_check(&faults[i].config), faults[i].status);
        assert_null(hg_broadphase_create(&faults[i].config));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_and_instruction_set_equals_brute_force),
        cmocka_unit_test(scenes_large_enough_for_threads_equal_brute_force),
        cmocka_unit_test(unordered_pairs_are_the_same_pairs),
        cmocka_unit_test(classic_follows_boxes_that_drift_between_cells),
        cmocka_unit_test(a_shared_edge_is_a_pair_only_if_touching_counts),
        cmocka_unit_test(a_point_inside_a_box_is_a_pair),
        cmocka_unit_test(boxes_that_share_several_cells_pair_once),
        cmocka_unit_test(cells_round_down_on_both_sides_of_zero),
        cmocka_unit_test(a_bad_box_is_refused_by_name_wherever_it_stands),
        cmocka_unit_test(a_huge_box_costs_only_its_pairs),
        cmocka_unit_test(no_layout_makes_the_work_outgrow_boxes_plus_pairs),
        cmocka_unit_test(boxes_on_one_side_are_not_compared_with_each_other),
        cmocka_unit_test(a_pile_is_refused_at_the_limit_without_taking_memory),
        cmocka_unit_test(a_bad_config_is_refused_with_its_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
