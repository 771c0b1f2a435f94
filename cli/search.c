#include "search.h"

#include "report.h"

#include <time.h>

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

hg_broadphase *search_create(const hg_config *config)
{
    hg_broadphase *broadphase = hg_broadphase_create(config);
    if (!broadphase) {
        hg_status status = hg_config_check(config);
        report("%s", hg_status_text(status == HG_OK ? HG_ERROR_MEMORY : status));
    }
    return broadphase;
}

static hg_status find_pairs(hg_broadphase *broadphase, const scene *one, scene_pairs *found)
{
    const hg_aabb *boxes = found->list->boxes + one->start;
    found->frame = one->frame;
    found->start_a = found->start_b = one->start;
    if (!found->list->two_layers)
        return hg_broadphase_pairs(broadphase, boxes, one->count, &found->pairs, &found->count);
    uint32_t first = one->first_layer_count;
    found->start_b += first;
    return hg_broadphase_pairs_between(broadphase, boxes, first, boxes + first, one->count - first,
                                       &found->pairs, &found->count);
}

static void add_stats(const hg_broadphase *broadphase, search_totals *totals)
{
    hg_stats stats = {0};
    hg_broadphase_stats(broadphase, &stats);
    totals->pairs += stats.pairs;
    totals->box_tests += stats.box_tests;
    totals->cells += stats.cells;
    totals->simd = stats.simd;
    if (stats.bytes > totals->bytes)
        totals->bytes = stats.bytes;
}

bool search_scenes(hg_broadphase *broadphase, const scene_list *list, pair_visitor visit,
                   void *context, search_totals *totals)
{
    *totals = (search_totals){0};
    for (uint32_t i = 0; i < list->scene_count; i++) {
        scene_pairs found = {.list = list};
        double start = seconds_now();
        hg_status status = find_pairs(broadphase, &list->scenes[i], &found);
        totals->seconds += seconds_now() - start;
        if (status == HG_ERROR_TOO_MANY_PAIRS)
            return report("a scene has more overlapping pairs than the limit of %d",
                          HG_DEFAULT_MAX_PAIRS);
        if (status != HG_OK)
            return report("%s", hg_broadphase_error(broadphase));
        add_stats(broadphase, totals);
        if (visit)
            visit(&found, context);
    }
    return true;
}

bool search_once(const hg_config *config, const scene_list *list, pair_visitor visit, void *context,
                 search_totals *totals)
{
    hg_broadphase *broadphase = search_create(config);
    bool searched = broadphase && search_scenes(broadphase, list, visit, context, totals);
    hg_broadphase_destroy(broadphase);
    return searched;
}
