#include "pairs.h"

#include "search.h"

#include <inttypes.h>
#include <stdio.h>

static void print_header_once(const scene_list *list, bool *printed)
{
    if (!*printed)
        puts(list->has_frames ? "frame,a,b" : "a,b");
    *printed = true;
}

static void print_pairs(const scene_pairs *found, void *header_printed)
{
    const scene_list *list = found->list;
    print_header_once(list, header_printed);
    frame_label frame = frame_label_of(found->frame);
    for (uint32_t i = 0; i < found->count && !ferror(stdout); i++) {
        if (list->has_frames)
            printf("%s,", frame.text);
        printf("%u,%u\n", list->rows[found->start_a + found->pairs[i].a],
               list->rows[found->start_b + found->pairs[i].b]);
    }
}

static bool list_pairs(const scene_list *list, const hg_config *config, search_totals *totals)
{
    /* A trial run keeps a late frame's failure from leaving the earlier frames printed. */
    if (list->scene_count > 1 && !search_once(config, list, NULL, NULL, totals))
        return false;
    bool header_printed = false;
    if (!search_once(config, list, print_pairs, &header_printed, totals))
        return false;
    print_header_once(list, &header_printed);
    return true;
}

static bool count_pairs(const scene_list *list, const hg_config *config, search_totals *totals)
{
    hg_config unordered = *config;
    unordered.flags |= HG_UNORDERED;
    if (!search_once(&unordered, list, NULL, NULL, totals))
        return false;
    printf("%" PRIu64 "\n", totals->pairs);
    return true;
}

static const char *simd_name(uint32_t simd)
{
    static const char *const names[] = {
        [HG_SIMD_BEST] = "none", [HG_SIMD_SCALAR] = "scalar", [HG_SIMD_SSE2] = "sse2",
        [HG_SIMD_AVX2] = "avx2", [HG_SIMD_NEON] = "neon",     [HG_SIMD_WASM] = "wasm",
    };
    return simd < sizeof names / sizeof *names ? names[simd] : "other";
}

static void print_stats(const scene_list *list, uint32_t method, const search_totals *totals)
{
    fprintf(stderr, "method: %s\n", hg_method_name(method));
    fprintf(stderr, "instruction set: %s\n", simd_name(totals->simd));
    fprintf(stderr, "boxes: %u\n", list->box_count);
    if (list->has_frames)
        fprintf(stderr, "frames: %u\n", list->scene_count);
    fprintf(stderr, "pairs: %" PRIu64 "\n", totals->pairs);
    fprintf(stderr, "box tests: %" PRIu64 "\n", totals->box_tests);
    fprintf(stderr, "occupied cells: %" PRIu64 "\n", totals->cells);
    fprintf(stderr, "bytes held: %" PRIu64 "\n", totals->bytes);
    fprintf(stderr, "search time: %.3f ms\n", 1e3 * totals->seconds);
}

bool pairs_run(const scene_list *list, const options *chosen)
{
    search_totals totals = {0};
    bool done = chosen->count ? count_pairs(list, &chosen->config, &totals)
                              : list_pairs(list, &chosen->config, &totals);
    if (done && chosen->stats)
        print_stats(list, chosen->config.method, &totals);
    return done;
}
