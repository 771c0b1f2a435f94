/* Pairs in a strip that is too large to sweep, or where sweeping is wasteful: a stack of boxes on
 * one x, say, or a dense town in a vast row.
 *
 * The strip is cut in two, again and again, until its parts sweep well. A box that crosses a cut is
 * on both sides, and beyond the cut it is a guest. Two guests of one cut never pair, so each pair
 * is found once: in the part that holds the low corner of its overlap. */
#include "broad/strip.h"

/* A box's breed is its tag's four marks, and two more for having no width or no height: unless
 * touching counts, two such boxes cannot overlap. Breeds that share a bit never pair. */
enum {
    BREED_SHIFT = 28,
    BREED_GUEST_X = HGI_GUEST_X >> BREED_SHIFT,
    BREED_FLAT_X = 16,
    BREED_FLAT_Y = 32,
    BREEDS = 64,
};

enum {
    FEW_TESTS_A_BOX = 12, /* up to here, testing every pair beats any cleverness */
    CUT_ATTEMPTS = 16,
    AXIS_SAMPLES = 24,
    PIVOT_SAMPLES = 15,
    QUICK_SAMPLES = 64,
    QUICK_CUT_ABOVE = 8192,
    MOST_QUICK_CUTS = 32, /* in case the samples mislead */
};

typedef struct {
    const hgi_kernel *kernel;
    hgi_worker *worker;
    bool touching;
} divider;

/* A strip, and the corner before which a box is a guest in it. */
typedef struct {
    hgi_strip strip;
    float corner[2];
    uint32_t quick_cuts; /* that led to it */
} division;

typedef struct {
    uint32_t axis;
    float at;
} strip_cut;

typedef struct {
    uint32_t of_breed[BREEDS];
} census;

static uint32_t breed_of(const divider *divide, const hgi_strip *strip, uint32_t i)
{
    const hg_aabb *box = &strip->boxes[i];
    uint32_t flat = (uint32_t)(box->min_x == box->max_x) * BREED_FLAT_X |
                    (uint32_t)(box->min_y == box->max_y) * BREED_FLAT_Y;
    return strip->tags[i] >> BREED_SHIFT | (divide->touching ? 0 : flat);
}

static uint32_t list_breeds(const census *counts, uint8_t *breeds)
{
    uint32_t present = 0;
    for (uint32_t breed = 0; breed < BREEDS; breed++)
        if (counts->of_breed[breed])
            breeds[present++] = (uint8_t)breed;
    return present;
}

static uint64_t possible_pairs(const census *counts)
{
    uint8_t breeds[BREEDS];
    uint32_t present = list_breeds(counts, breeds);
    uint64_t plain = counts->of_breed[0], pairs = plain * (plain - 1) / 2;
    for (uint32_t i = 0; i < present; i++)
        for (uint32_t j = 0; j < i; j++)
            if (!(breeds[i] & breeds[j]))
                pairs += (uint64_t)counts->of_breed[breeds[i]] * counts->of_breed[breeds[j]];
    return pairs;
}

/* Marks are set afresh in each part, since a sibling has left its own on the boxes they share. */
static void mark_guests(const divider *divide, const division *part, census *counts)
{
    const hgi_strip *strip = &part->strip;
    *counts = (census){{0}};
    for (uint32_t i = 0; i < strip->count; i++) {
        strip->tags[i] = (strip->tags[i] & ~(HGI_GUEST_X | HGI_GUEST_Y)) |
                         (strip->boxes[i].min_x < part->corner[0]) * HGI_GUEST_X |
                         (strip->boxes[i].min_y < part->corner[1]) * HGI_GUEST_Y;
        counts->of_breed[breed_of(divide, strip, i)]++;
    }
}

static void test_ranges(const divider *divide, const hgi_strip *strip, hgi_range a, hgi_range b)
{
    hgi_stage *stage = &divide->worker->stage;
    for (uint32_t i = a.from; i < a.to && !stage->stopped; i++) {
        uint32_t from = HGI_MAX(b.from, i + 1);
        stage->box_tests += b.to - from;
        for (uint32_t j = from; j < b.to; j++)
            if (hgi_aabb_overlap(&strip->boxes[i], &strip->boxes[j], divide->touching))
                hgi_stage_add(stage, strip->tags[i], strip->tags[j]);
    }
}

static void test_possible_pairs(const divider *divide, const hgi_strip *strip, const census *counts)
{
    uint8_t breeds[BREEDS];
    hgi_range ranges[BREEDS];
    uint32_t present = list_breeds(counts, breeds), front = 0;
    for (uint32_t k = 0; k < present; k++) {
        ranges[k] = (hgi_range){front, front + counts->of_breed[breeds[k]]};
        for (uint32_t i = front; k + 1 < present && front < ranges[k].to; i++)
            hgi_strip_sift(strip, i, &front, breed_of(divide, strip, i) == breeds[k]);
        for (uint32_t earlier = 0; earlier <= k; earlier++)
            if (!(breeds[earlier] & breeds[k]))
                test_ranges(divide, strip, ranges[earlier], ranges[k]);
    }
    divide->worker->stage.cells += hgi_nodes_for(strip->count);
}

/* The axis along which fewer boxes of a sample overlap. */
static uint32_t sparser_axis(const hgi_strip *strip)
{
    hg_aabb sample[AXIS_SAMPLES];
    uint32_t count = HGI_MIN(AXIS_SAMPLES, strip->count), along_x = 0, along_y = 0;
    for (uint32_t i = 0; i < count; i++) {
        hg_aabb box = sample[i] = strip->boxes[hgi_sample_index(i, count, strip->count)];
        for (uint32_t j = 0; j < i; j++) {
            along_x += (box.min_x <= sample[j].max_x) & (sample[j].min_x <= box.max_x);
            along_y += (box.min_y <= sample[j].max_y) & (sample[j].min_y <= box.max_y);
        }
    }
    return along_y < along_x;
}

/* Sweeps a sorted strip, and returns the boxes among which pairs may remain. */
static hgi_strip sweep_sorted(const divider *divide, const hgi_strip *strip)
{
    hgi_worker *worker = divide->worker;
    uint32_t done = divide->kernel->sweep(worker, strip), front = 0;
    worker->stage.cells += hgi_nodes_for(done);
    if (done == strip->count)
        return hgi_strip_part(strip, 0, 0);
    for (uint32_t k = 0; k < strip->count; k++)
        worker->spare[worker->order[k]] = k >= done;
    for (uint32_t i = 0; i < strip->count; i++)
        hgi_strip_sift(strip, i, &front, worker->spare[i]);
    return hgi_strip_part(strip, 0, front);
}

static bool reaches_past(const divider *divide, const hg_aabb *box, strip_cut cut)
{
    float min = hgi_aabb_min(box, cut.axis), max = hgi_aabb_max(box, cut.axis);
    return (max > cut.at) | (min >= cut.at) | (divide->touching & (max == cut.at));
}

static uint64_t possible_pairs_after(const divider *divide, const hgi_strip *strip, strip_cut cut)
{
    census before = {{0}}, past = {{0}};
    for (uint32_t i = 0; i < strip->count; i++) {
        uint32_t breed = breed_of(divide, strip, i);
        uint32_t begins_before = hgi_aabb_min(&strip->boxes[i], cut.axis) < cut.at;
        before.of_breed[breed] += begins_before;
        past.of_breed[breed | begins_before * BREED_GUEST_X << cut.axis] +=
            reaches_past(divide, &strip->boxes[i], cut);
    }
    return possible_pairs(&before) + possible_pairs(&past);
}

/* The median of where a sample of the part's own boxes begin. */
static float median_beginning(const division *part, uint32_t axis)
{
    float sorted[PIVOT_SAMPLES] = {part->corner[axis]};
    uint32_t count = 0;
    for (uint32_t i = 0; i < PIVOT_SAMPLES; i++) {
        uint32_t index = hgi_sample_index(i, PIVOT_SAMPLES, part->strip.count);
        float min = hgi_aabb_min(&part->strip.boxes[index], axis);
        if (min >= part->corner[axis])
            hgi_insert_float(sorted, count++, min);
    }
    return sorted[count / 2];
}

/* Where some box begins. Each breed has its turn, since a rare one may be all that the rest can
 * pair with. */
static float some_beginning(const divider *divide, const hgi_strip *strip, const census *counts,
                            uint32_t axis, uint32_t attempt)
{
    uint8_t breeds[BREEDS] = {0};
    uint32_t present = HGI_MAX(1, list_breeds(counts, breeds)), breed = breeds[attempt % present];
    uint64_t scatter = attempt * 0x9E3779B1U;
    uint32_t skip = (uint32_t)(scatter * counts->of_breed[breed] >> 32), i = 0;
    while (breed_of(divide, strip, i) != breed || skip-- > 0)
        i++;
    return hgi_aabb_min(&strip->boxes[i], axis);
}

/* Looks for a cut that rules out an eighth of the possible pairs, for as long as looking is cheap
 * beside testing them. None exists in a pile, where most of them are real. */
static bool find_cut(const divider *divide, const division *part, const census *counts,
                     strip_cut *best)
{
    const hgi_strip *strip = &part->strip;
    uint64_t pairs = possible_pairs(counts), wanted = pairs - pairs / 8, fewest = wanted;
    uint64_t affordable = pairs / ((uint64_t)strip->count * 2 * FEW_TESTS_A_BOX);
    for (uint32_t attempt = 0; attempt < HGI_MIN(affordable, CUT_ATTEMPTS); attempt++) {
        for (uint32_t axis = 0; axis < 2; axis++) {
            strip_cut cut = {axis, attempt ? some_beginning(divide, strip, counts, axis, attempt)
                                           : median_beginning(part, axis)};
            uint64_t left =
                cut.at > part->corner[axis] ? possible_pairs_after(divide, strip, cut) : pairs;
            if (left < fewest) {
                fewest = left;
                *best = cut;
            }
        }
        if (fewest < wanted)
            return true;
    }
    return false;
}

/* For a part far too large to sweep: a cut that a sample says would leave each side much smaller.
 */
static bool find_quick_cut(const divider *divide, const division *part, strip_cut *best)
{
    uint32_t fewest = QUICK_SAMPLES * QUICK_SAMPLES * 3 / 4, wanted = fewest;
    for (uint32_t axis = 0; axis < 2; axis++) {
        strip_cut cut = {axis, median_beginning(part, axis)};
        uint32_t before = 0, past = 0;
        for (uint32_t i = 0; i < QUICK_SAMPLES; i++) {
            const hg_aabb *box =
                &part->strip.boxes[hgi_sample_index(i, QUICK_SAMPLES, part->strip.count)];
            before += hgi_aabb_min(box, axis) < cut.at;
            past += reaches_past(divide, box, cut);
        }
        if (cut.at > part->corner[axis] && before * before + past * past < fewest) {
            fewest = before * before + past * past;
            *best = cut;
        }
    }
    return fewest < wanted;
}

/* Finishes a part, or narrows it to the boxes that are left and returns true with a cut for them.
 * Kept apart from the recursion, whose frames must stay small. */
HGI_NO_INLINE bool finish_or_cut(const divider *divide, division *part, bool may_sweep,
                                 strip_cut *cut)
{
    if (part->strip.count > QUICK_CUT_ABOVE && part->quick_cuts++ < MOST_QUICK_CUTS &&
        find_quick_cut(divide, part, cut))
        return true;
    census counts;
    mark_guests(divide, part, &counts);
    uint32_t count = part->strip.count;
    if (may_sweep && count <= HGI_MAX_SWEEP &&
        possible_pairs(&counts) > (uint64_t)count * FEW_TESTS_A_BOX) {
        divide->kernel->sort(divide->worker, &part->strip, sparser_axis(&part->strip));
        part->strip = sweep_sorted(divide, &part->strip);
        mark_guests(divide, part, &counts);
    }
    if (part->strip.count < 2)
        return false;
    if (find_cut(divide, part, &counts, cut))
        return true;
    test_possible_pairs(divide, &part->strip, &counts);
    return false;
}

static void divide_part(const divider *divide, division part, bool may_sweep)
{
    strip_cut cut = {0};
    while (!divide->worker->stage.stopped && finish_or_cut(divide, &part, may_sweep, &cut)) {
        may_sweep = true;
        division before = part;
        before.strip.count = 0;
        for (uint32_t i = 0; i < part.strip.count; i++)
            hgi_strip_sift(&part.strip, i, &before.strip.count,
                           hgi_aabb_min(&part.strip.boxes[i], cut.axis) < cut.at);
        divide_part(divide, before, true);

        uint32_t ended = 0;
        for (uint32_t i = 0; i < before.strip.count; i++)
            hgi_strip_sift(&part.strip, i, &ended,
                           !reaches_past(divide, &part.strip.boxes[i], cut));
        part.strip = hgi_strip_part(&part.strip, ended, part.strip.count);
        part.corner[cut.axis] = cut.at;
    }
}

void hgi_strip_find_pairs(const hgi_kernel *kernel, hgi_worker *worker, const hgi_strip *strip,
                          uint32_t guest_axis, bool sorted)
{
    divider divide = {kernel, worker, worker->stage.touching};
    division part = {sorted ? sweep_sorted(&divide, strip) : *strip, {-INFINITY, -INFINITY}, 0};
    if (part.strip.count < 2)
        return;
    /* A row's guests all begin before its own boxes. */
    float first = INFINITY;
    for (uint32_t i = 0; i < part.strip.count; i++)
        if (part.strip.tags[i] < HGI_GUEST_X)
            first = HGI_MIN(first, hgi_aabb_min(&part.strip.boxes[i], guest_axis));
    part.corner[guest_axis] = first;
    divide_part(&divide, part, !sorted || sparser_axis(&part.strip) != worker->axis);
}
