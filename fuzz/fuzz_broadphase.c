/* Every method and instruction set finds the pairs that two loops find. */
#include "support/choices.h"
#include "support/configs.h"
#include "support/figure.h"
#include "support/layouts.h"
#include "support/require.h"

#include <math.h>

enum { MOST_BOXES = 600, SEARCHES = 2 };

typedef struct {
    hg_aabb boxes[MOST_BOXES];
    uint32_t count, split; /* a search between two arrays has the first `split` on one side */
    bool is_valid;
} scene;

static float choose_edge(choices *stream)
{
    return one_in(stream, 4) ? choose_float(stream) : (float)choose(stream, 32) - 16;
}

/* One box edge by edge, or a crowd from a layout. */
static void add_boxes(choices *stream, scene *input)
{
    if (one_in(stream, 8)) {
        layout kind = (layout)choose(stream, LAYOUT_COUNT);
        uint32_t count = choose(stream, 256);
        rng random = choose_seed(stream);
        for (uint32_t i = 0; i < count && input->count < MOST_BOXES; i++)
            input->boxes[input->count++] = layout_box(kind, &random, count);
        return;
    }
    float edges[4];
    for (int i = 0; i < 4; i++) {
        edges[i] = choose_edge(stream);
        input->is_valid &= isfinite(edges[i]) != 0;
    }
    int x = edges[0] > edges[2] ? 2 : 0, y = edges[1] > edges[3] ? 3 : 1;
    input->boxes[input->count++] = (hg_aabb){edges[x], edges[y], edges[2 - x], edges[4 - y]};
}

static uint32_t pairs_by_two_loops(const scene *input, bool touching, hg_pair *pairs)
{
    uint32_t count = 0, split = input->split;
    for (uint32_t a = 0; a < (split ? split : input->count); a++)
        for (uint32_t b = split ? split : a + 1; b < input->count; b++)
            if (edges_overlap(&input->boxes[a], &input->boxes[b], touching))
                pairs[count++] = (hg_pair){a, b - split};
    return count;
}

static void check_search(hg_broadphase *search, const scene *input, const hg_pair *expected,
                         uint32_t expected_count)
{
    const hg_pair *pairs;
    uint32_t count, split = input->split;
    hg_status status =
        split ? hg_broadphase_pairs_between(search, input->boxes, split, input->boxes + split,
                                            input->count - split, &pairs, &count)
              : hg_broadphase_pairs(search, input->boxes, input->count, &pairs, &count);
    REQUIRE(status == (input->is_valid ? HG_OK : HG_ERROR_NOT_FINITE));
    REQUIRE(status != HG_OK ||
            (count == expected_count && same_bytes(pairs, expected, count * sizeof *pairs)));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static hg_pair expected[MOST_BOXES * MOST_BOXES / 2];
    choices stream = {.bytes = bytes, .left = size};
    hg_config configs[MAX_CONFIGS];
    uint32_t config_count = all_configs(choose(&stream, 2), configs);
    hg_config config = configs[choose(&stream, config_count)];
    config.cell_size = fabsf(choose_edge(&stream));
    hg_broadphase *search = hg_broadphase_create(&config);
    REQUIRE(!search == !isfinite(config.cell_size));
    for (int round = 0; search && round < SEARCHES; round++) {
        scene input = {.is_valid = true};
        for (uint32_t more = choose(&stream, 64); more > 0 && input.count < MOST_BOXES; more--)
            add_boxes(&stream, &input);
        input.split = one_in(&stream, 3) ? choose(&stream, input.count + 1) : 0;
        check_search(search, &input, expected, pairs_by_two_loops(&input, config.flags, expected));
    }
    hg_broadphase_destroy(search);
    return 0;
}
