/* Finds the overlapping proxies of which at least one has changed, among cohorts that meet.
 *
 * The changed bodies are searched against each other in the grid. They reach the resting ones of
 * each cohort in the cheaper of two ways: they ask its tree, or those join the grid's search. */
#include "pairs/step.h"

enum {
    SWEPT_BOXES_PER_ASKING = 6, /* one body asking a tree costs as much as sweeping this many */
    GATHERED_PER_SWEPT_BOX = 6,
    ASKINGS_PER_THREAD = 2048,
};

/* A cohort's part in the search. Masks are of parties. */
typedef struct {
    uint32_t cohort, layers;
    uint32_t size, changed;
    uint32_t partners;
    uint32_t asks_resting, asks_all; /* the trees that its changed bodies ask */
    bool is_swept;
    bool builds_from_proxies;
    hgi_gathering gathering;
    uint32_t first; /* of its places in the scratch: the changed, then the resting */
} party;

/* Party i has the spans 2i for its changed bodies, and 2i + 1 for its resting ones. */
typedef struct {
    hgi_step *step;
    hgi_store *store;
    party parties[HGI_LAYERS];
    uint32_t count;
    uint32_t asked; /* the parties whose trees are */
    uint32_t askings, shares;
    hgi_search search;
} search_plan;

static uint32_t resting_in(const party *own)
{
    return own->size - own->changed;
}

static bool is_swept(const search_plan *plan, uint32_t layers)
{
    const uint32_t used = plan->store->layers.totals.used;
    for (layers &= used & plan->step->pairs->swept_layers; layers; layers &= layers - 1)
        if (plan->step->pairs->swept_meets[hgi_lowest_bit(layers)] & used)
            return true;
    return false;
}

/* Lists the cohorts that have changes or meet any, and have someone to meet. */
static void list_parties(search_plan *plan)
{
    const hgi_store *store = plan->store;
    const hgi_cohorts *cohorts = &store->index.cohorts;
    const uint32_t used = store->layers.totals.used, changed = store->changed_layers;
    uint32_t first = 0;
    for (uint32_t rest = used; rest;) {
        uint32_t cohort = hgi_take_cohort(cohorts, &rest), layers = cohorts->layers[cohort];
        if (!(cohorts->meets[cohort] & used & (layers & changed ? UINT32_MAX : changed)))
            continue;
        party *added = &plan->parties[plan->count];
        hgi_selection its_changed = {layers & changed, &store->changed, NULL};
        *added = (party){.cohort = cohort,
                         .layers = layers,
                         .size = hgi_store_count(store, layers),
                         .changed = hgi_store_count_selected(store, its_changed),
                         .is_swept = is_swept(plan, layers),
                         .first = first};
        first += added->size;
        for (uint32_t other = 0; other <= plan->count; other++) {
            uint32_t meets = (cohorts->meets[cohort] & plan->parties[other].layers) != 0;
            added->partners |= meets << other;
            plan->parties[other].partners |= meets << plan->count;
        }
        plan->count++;
    }
}

static bool wants_tree_built(const search_plan *plan, const party *own)
{
    return plan->step->wanted_trees >> own->cohort & 1 && !hgi_has_tree(plan->store, own->cohort);
}

/* Finding a few pairs again is cheaper than telling which carry over. But one resting body may be a
 * map under many others, so those must be few as well. */
static bool is_as_good_as_changed(const search_plan *plan, const party *own)
{
    uint32_t most_resting = wants_tree_built(plan, own) ? 3 * own->changed : own->changed / 3;
    if (resting_in(own) > most_resting)
        return false;
    for (uint32_t rest = own->partners; rest; rest &= rest - 1) {
        const party *other = &plan->parties[hgi_lowest_bit(rest)];
        if (other != own && resting_in(other) > own->changed + other->changed)
            return false;
    }
    return true;
}

static void count_nearly_all_as_all(search_plan *plan)
{
    plan->step->resting_layers = plan->store->layers.totals.used;
    for (party *own = plan->parties; own < plan->parties + plan->count; own++) {
        if (resting_in(own) > 0 && is_as_good_as_changed(plan, own)) {
            hgi_store_retest_layers(plan->store, own->layers);
            own->changed = own->size;
        }
        if (resting_in(own) == 0)
            plan->step->resting_layers &= ~own->layers;
    }
}

static uint32_t count_of_partners(const search_plan *plan, const party *own)
{
    return hgi_store_count(plan->store, plan->store->index.cohorts.meets[own->cohort]);
}

/* Two ships among 5,000 bullets need boxes only for the bullets that are near them. */
static bool is_sifted_by_region(const search_plan *plan, const party *own)
{
    return own->changed > HGI_MAX_FEW && count_of_partners(plan, own) <= HGI_MAX_REGIONS;
}

static void join_spans(hgi_search *search, uint32_t some, uint32_t others)
{
    search->meets[some] |= (uint64_t)1 << others;
    search->meets[others] |= (uint64_t)1 << some;
}

static void ask_tree_of(search_plan *plan, const party *asker, uint32_t *asks, uint32_t target)
{
    *asks |= 1U << target;
    plan->asked |= 1U << target;
    plan->askings += asker->changed;
}

static void plan_changed_against_resting(search_plan *plan, uint32_t asker, uint32_t target)
{
    party *own = &plan->parties[asker];
    const party *other = &plan->parties[target];
    uint32_t resting = resting_in(other);
    if (own->changed == 0 || resting == 0 || own->asks_all >> target & 1)
        return;
    uint32_t by_grid = resting / GATHERED_PER_SWEPT_BOX +
                       (own == other ? resting : hgi_grid_cost_between(own->changed, resting));
    bool tree_lasts = hgi_has_tree(plan->store, other->cohort) ||
                      hgi_index_is_worth_updating(other->changed, other->size);
    if (tree_lasts && own->changed * SWEPT_BOXES_PER_ASKING < by_grid)
        ask_tree_of(plan, own, &own->asks_resting, target);
    else
        join_spans(&plan->search, 2 * asker, 2 * target + 1);
}

static void plan_changed_against_changed(search_plan *plan, uint32_t fewer, uint32_t more)
{
    if (plan->parties[fewer].changed > plan->parties[more].changed)
        HGI_SWAP(uint32_t, fewer, more);
    party *own = &plan->parties[fewer];
    const party *other = &plan->parties[more];
    if (own->changed == 0 || (own == other && own->builds_from_proxies))
        return;
    /* A tree that was only updated has where its bodies stand, and not their trips. */
    bool tree_has_proxies = other->builds_from_proxies ||
                            (hgi_has_tree(plan->store, other->cohort) && !other->is_swept);
    if (own != other && tree_has_proxies && !plan->step->pairs->finder.method &&
        own->changed * SWEPT_BOXES_PER_ASKING < hgi_grid_cost_between(own->changed, other->changed))
        ask_tree_of(plan, own, &own->asks_all, more);
    else
        join_spans(&plan->search, 2 * fewer, 2 * more);
}

static void choose_searches(search_plan *plan)
{
    plan->search.span_count = 2 * plan->count;
    memset(plan->search.meets, 0, plan->search.span_count * sizeof *plan->search.meets);
    for (party *own = plan->parties; own < plan->parties + plan->count; own++)
        own->builds_from_proxies = wants_tree_built(plan, own) && resting_in(own) == 0 &&
                                   !is_sifted_by_region(plan, own) &&
                                   !plan->step->pairs->finder.method;
    for (uint32_t one = 0; one < plan->count; one++) {
        uint32_t not_after = plan->parties[one].partners & ((2U << one) - 1);
        for (; not_after; not_after &= not_after - 1) {
            uint32_t other = hgi_lowest_bit(not_after);
            plan_changed_against_changed(plan, one, other);
            plan_changed_against_resting(plan, one, other);
            if (other != one)
                plan_changed_against_resting(plan, other, one);
        }
    }
}

static hgi_gathering gathering_of(const search_plan *plan, const party *own)
{
    hgi_gathering gathering = {.selection = {own->layers, NULL, NULL}};
    if (own->is_swept && own->changed > 0) {
        gathering.long_trips = &plan->step->pairs->long_trips;
        gathering.longest_trip = hgi_longest_short_trip(plan->store, own->cohort);
    }
    return gathering;
}

static uint32_t gather_partners(const search_plan *plan, const party *own,
                                hg_aabb boxes[HGI_MAX_REGIONS])
{
    uint32_t tags[HGI_MAX_REGIONS], count = 0;
    for (uint32_t rest = own->partners; rest; rest &= rest - 1)
        count += hgi_store_gather(plan->store, &plan->parties[hgi_lowest_bit(rest)].gathering, 0,
                                  boxes + count, tags + count);
    return count;
}

static hgi_span gather_span(const search_plan *plan, const hgi_gathering *gathering,
                            uint32_t expected, uint32_t first)
{
    hg_aabb *boxes = plan->store->index.boxes + first;
    uint32_t *tags = plan->store->index.tags + first;
    return (hgi_span){boxes, tags, 0,
                      expected ? hgi_store_gather(plan->store, gathering, expected, boxes, tags)
                               : 0};
}

static void gather_party(search_plan *plan, uint32_t number)
{
    const party *own = &plan->parties[number];
    hg_aabb regions[HGI_MAX_REGIONS];
    hgi_gathering changed = own->gathering;
    changed.selection.among = &plan->store->changed;
    if (is_sifted_by_region(plan, own)) {
        changed.regions = regions;
        changed.region_count = gather_partners(plan, own, regions);
    }
    hgi_gathering resting = {.selection = {own->layers, NULL, &plan->store->changed}};
    hgi_span *spans = &plan->search.spans[2 * (size_t)number];
    spans[0] = gather_span(plan, &changed, own->changed, own->first);
    spans[1] = gather_span(plan, &resting, plan->search.meets[2 * number + 1] ? resting_in(own) : 0,
                           own->first + own->changed);
}

/* Sifting may have left a span with none. */
static void drop_empty_spans(hgi_search *search)
{
    uint64_t filled = 0;
    for (uint32_t span = 0; span < search->span_count; span++)
        filled |= (uint64_t)(search->spans[span].count > 0) << span;
    for (uint32_t span = 0; span < search->span_count; span++)
        search->meets[span] &= filled >> span & 1 ? filled : 0;
}

typedef struct {
    hgi_stage *stage;
    const hgi_bitset *changed; /* if only resting bodies are asked for */
} answers;

static bool stage_answers(void *context, const hg_pair *pairs, uint32_t count)
{
    const answers *wanted = context;
    hgi_stage *stage = wanted->stage;
    hg_pair *out = stage->pairs + stage->count;
    for (uint32_t i = 0; i < count; i++) {
        *out = pairs[i];
        out += !wanted->changed || !hgi_bitset_has(wanted->changed, hgi_tag_slot(pairs[i].b));
    }
    stage->count = (uint32_t)(out - stage->pairs);
    hgi_stage_make_room(stage);
    return !stage->stopped;
}

static void ask_tree(const hgi_store *store, const hgi_span *askers, hgi_range part,
                     uint32_t cohort, answers wanted)
{
    const hgi_bvh *bvh = &store->index.bvh;
    hgi_span some = {askers->boxes + part.from, askers->tags + part.from, 0, part.to - part.from};
    uint64_t nodes = store->kernel->overlapping_each(
        bvh->nodes, bvh->roots[cohort], &some, wanted.stage->touching, stage_answers, &wanted);
    wanted.stage->box_tests += nodes * HGI_LANES;
}

static void ask_share(void *job, uint32_t share)
{
    const search_plan *plan = job;
    hgi_store *store = plan->store;
    for (uint32_t number = 0; number < plan->count; number++) {
        const party *own = &plan->parties[number];
        const hgi_span *askers = &plan->search.spans[2 * (size_t)number];
        for (uint32_t rest = own->asks_resting | own->asks_all; rest; rest &= rest - 1) {
            const party *other = &plan->parties[hgi_lowest_bit(rest)];
            bool skips_changed =
                own->asks_resting >> hgi_lowest_bit(rest) & 1 && other->changed > 0;
            ask_tree(store, askers, hgi_share_of(askers->count, share, plan->shares), other->cohort,
                     (answers){&hgi_store_grid(store)->workers[share].stage,
                               skips_changed ? &store->changed : NULL});
        }
    }
}

static void ask_trees(search_plan *plan)
{
    const hgi_context *context = &plan->store->context;
    hgi_worker *workers = hgi_store_grid(plan->store)->workers;
    plan->shares = hgi_tasks_shares(&context->tasks, plan->askings, ASKINGS_PER_THREAD);
    for (uint32_t share = 0; share < plan->shares; share++)
        hgi_stage_open(&workers[share].stage, context, &plan->step->found);
    hgi_tasks_run(&context->tasks, ask_share, plan, plan->shares);
    for (uint32_t share = 0; share < plan->shares; share++)
        hgi_stage_close(&workers[share].stage);
}

/* This uses the scratch, so it comes before the gathering. */
static void ready_asked_trees(const search_plan *plan)
{
    for (uint32_t rest = plan->asked; rest; rest &= rest - 1) {
        const party *own = &plan->parties[hgi_lowest_bit(rest)];
        hgi_index_note_use(plan->store, own->cohort);
        if (!hgi_has_tree(plan->store, own->cohort) && !own->builds_from_proxies)
            hgi_index_build(plan->store, own->cohort, NULL, NULL);
    }
}

void hgi_search_proxies(hgi_step *step)
{
    hgi_store *store = step->store;
    search_plan plan;
    plan.step = step;
    plan.store = store;
    plan.count = plan.asked = plan.askings = 0;
    list_parties(&plan);
    count_nearly_all_as_all(&plan);
    choose_searches(&plan);
    ready_asked_trees(&plan);
    for (party *own = plan.parties; own < plan.parties + plan.count; own++)
        own->gathering = gathering_of(&plan, own);
    for (uint32_t number = 0; number < plan.count; number++)
        gather_party(&plan, number);
    drop_empty_spans(&plan.search);

    hgi_open_sieve(step);
    /* A tree is built from the same sorted rows that the sweep of its bodies needs. */
    for (uint32_t number = 0; number < plan.count; number++) {
        const party *own = plan.parties + number;
        if (own->builds_from_proxies)
            hgi_index_build(store, own->cohort, &plan.search.spans[2 * (size_t)number],
                            own->partners >> number & 1 ? &step->found : NULL);
    }
    const hgi_finder *finder = &step->pairs->finder;
    if (finder->method)
        finder->method->find(finder->state, &store->context, &plan.search, &step->found);
    else
        hgi_grid_find(hgi_store_grid(store), &store->context, &plan.search, &step->found);
    if (plan.asked)
        ask_trees(&plan);
}
