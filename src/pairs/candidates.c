/* The first half of a step: which boxes overlap, among the layers that some watch joins.
 *
 * Pairs of bodies that have not changed are known from the last step. For each two trees that meet,
 * the rest are found in the cheapest of three ways: the changed bodies ask the other's tree, all of
 * the smaller side ask the larger's, or the grid sweeps them both. */
#include "world/world.h"

enum {
    SWEPT_BOXES_PER_ASKING = 6, /* one body asking a tree costs as much as sweeping this many */
    SWEPT_BOXES_TO_START = 64,
    ASKINGS_PER_THREAD = 2048,
};

typedef struct {
    hg_world *world;
    hgi_search sweeps;
    /* By tree, masks of the trees that its changed bodies ask, and that all its bodies ask. */
    uint32_t changed_ask[HGI_MAX_TREES], all_ask[HGI_MAX_TREES];
    uint32_t changed_askers, all_askers; /* masks of trees */
    uint32_t askings, shares;
    bool has_sweeps;
} search_plan;

/* One thread's bodies that are waiting to ask, all from one tree. */
typedef struct {
    const hg_world *world;
    hgi_stage *stage;
    uint32_t targets;
    bool only_changed;
    hg_aabb boxes[HGI_MAX_ASKERS];
    uint32_t tags[HGI_MAX_ASKERS], count;
} asking_queue;

static void join_layers(uint32_t matrix[HGI_LAYERS], uint32_t some, uint32_t others)
{
    for (uint32_t rest = some; rest; rest &= rest - 1)
        matrix[hgi_lowest_bit(rest)] |= others;
    for (uint32_t rest = others; rest; rest &= rest - 1)
        matrix[hgi_lowest_bit(rest)] |= some;
}

typedef struct {
    uint32_t tree, layers, size, changed;
} tree_census;

static void plan_two_trees(search_plan *plan, const tree_census *a, const tree_census *b)
{
    hg_world *world = plan->world;
    uint32_t unsearched = world->watches.unsearched_layers;
    bool known = !(a->layers & unsearched) || !(b->layers & unsearched), same = a == b;
    if (known && a->changed + b->changed == 0)
        return;
    if (b->size < a->size)
        HGI_SWAP(const tree_census *, a, b);
    uint32_t by_changed = known ? a->changed + (same ? 0 : b->changed) : UINT32_MAX;
    uint32_t by_all = same ? UINT32_MAX : a->size;
    uint32_t by_sweep =
        (a->size + (same ? 0 : b->size) + SWEPT_BOXES_TO_START) / SWEPT_BOXES_PER_ASKING;
    if (by_changed < by_all && by_changed < by_sweep) {
        plan->changed_ask[a->tree] |= 1U << b->tree;
        plan->changed_ask[b->tree] |= 1U << a->tree;
        plan->changed_askers |= 1U << a->tree | 1U << b->tree;
        plan->askings += by_changed;
        return;
    }
    join_layers(world->step.redone, a->layers, b->layers);
    if (by_all < by_sweep) {
        plan->all_ask[a->tree] |= 1U << b->tree;
        plan->all_askers |= 1U << a->tree;
        plan->askings += by_all;
    } else {
        join_layers(plan->sweeps.meets, a->layers, b->layers);
        plan->has_sweeps = true;
    }
}

static void plan_search(search_plan *plan, uint32_t swept_trees)
{
    const hgi_index *index = &plan->world->index;
    tree_census trees[HGI_MAX_TREES];
    uint32_t count = 0;
    for (uint32_t rest = index->bvh.built; rest; rest &= rest - 1) {
        uint32_t tree = hgi_lowest_bit(rest), layers = index->cohorts.layers_of[tree];
        tree_census *added = &trees[count++];
        *added = (tree_census){tree, layers, hgi_index_size(index, layers),
                               hgi_changes_count(&index->unstepped, layers)};
        for (const tree_census *other = trees; other <= added; other++) {
            if (other == added && swept_trees >> tree & 1)
                join_layers(plan->world->step.redone, layers, layers);
            else if (index->cohorts.meets[tree] & other->layers)
                plan_two_trees(plan, other, added);
        }
    }
}

static void stage_answers(void *context, const hg_pair *pairs, uint32_t count)
{
    const asking_queue *queue = context;
    const hgi_bitset *changed = &queue->world->index.unstepped.slots;
    hgi_stage *stage = queue->stage;
    for (uint32_t i = 0; i < count; i++) {
        /* Two changed bodies find each other, and each finds itself. */
        bool repeated = queue->only_changed & (pairs[i].b <= pairs[i].a) &
                        hgi_bitset_has(changed, hgi_tag_slot(pairs[i].b));
        stage->pairs[stage->count] = pairs[i];
        stage->count += !repeated;
    }
    hgi_stage_make_room(stage);
}

static void ask_trees(asking_queue *queue)
{
    const hg_world *world = queue->world;
    const hgi_bvh *bvh = &world->index.bvh;
    hgi_strip askers = {queue->boxes, queue->tags, queue->count};
    for (uint32_t rest = queue->targets; rest && !queue->stage->stopped; rest &= rest - 1) {
        uint64_t nodes =
            world->kernel->overlapping_each(bvh->nodes, bvh->roots[hgi_lowest_bit(rest)], &askers,
                                            queue->stage->touching, stage_answers, queue);
        queue->stage->box_tests += nodes * HGI_LANES;
    }
    queue->count = 0;
}

static void queue_asker(asking_queue *queue, uint32_t place)
{
    queue->boxes[queue->count] = queue->world->index.boxes[place];
    queue->tags[queue->count] = queue->world->index.tags[place];
    if (++queue->count == HGI_MAX_ASKERS)
        ask_trees(queue);
}

static void ask_for_changed(asking_queue *queue, uint32_t layers, uint32_t share, uint32_t shares)
{
    const hgi_bodies *store = &queue->world->store;
    hgi_bit_cursor cursor = hgi_bitset_start(&queue->world->index.unstepped.slots, share, shares);
    for (uint32_t slot; hgi_bit_cursor_next(&cursor, &slot);)
        if (layers >> store->bodies[slot].layer & 1 && hgi_slot_is_active(store, slot))
            queue_asker(queue, store->bodies[slot].place);
}

/* Goes through the layers' runs of the lineup, and takes only the changed bodies if so set. */
static void ask_from_lineup(asking_queue *queue, uint32_t layers, uint32_t share, uint32_t shares)
{
    const hgi_index *index = &queue->world->index;
    for (; layers; layers &= layers - 1) {
        const uint32_t *run = &index->starts[hgi_lowest_bit(layers)];
        hgi_range part = hgi_share_of(run[1] - run[0], share, shares);
        for (uint32_t place = run[0] + part.from; place < run[0] + part.to; place++)
            if (!queue->only_changed ||
                hgi_bitset_has(&index->unstepped.slots, hgi_tag_slot(index->tags[place])))
                queue_asker(queue, place);
    }
}

static void ask_share(void *job, uint32_t share)
{
    const search_plan *plan = job;
    const hgi_index *index = &plan->world->index;
    uint32_t all_changes = hgi_changes_count(&index->unstepped, UINT32_MAX);
    asking_queue queue;
    queue.world = plan->world;
    queue.stage = &index->grid.workers[share].stage;
    queue.count = 0;
    for (uint32_t rest = plan->changed_askers | plan->all_askers; rest; rest &= rest - 1) {
        uint32_t tree = hgi_lowest_bit(rest), layers = index->cohorts.layers_of[tree];
        for (int only_changed = 0; only_changed < 2; only_changed++) {
            queue.only_changed = only_changed;
            queue.targets = only_changed ? plan->changed_ask[tree] : plan->all_ask[tree];
            if (!queue.targets || (only_changed && !(layers & index->unstepped.layers)))
                continue;
            if (only_changed && all_changes < hgi_index_size(index, layers))
                ask_for_changed(&queue, layers, share, plan->shares);
            else
                ask_from_lineup(&queue, layers, share, plan->shares);
            ask_trees(&queue);
        }
    }
}

static void find_with_grid(hg_world *world)
{
    hgi_context *context = &world->context;
    hgi_grid *grid = &world->index.grid;
    hgi_found *found = &world->step.found;
    search_plan plan = {.world = world};
    hgi_index_spans(&world->index, &plan.sweeps);
    plan_search(&plan, hgi_index_catch_up(&world->index, context, &world->store, found));
    if (plan.has_sweeps)
        hgi_grid_find(grid, context, &plan.sweeps, found);

    plan.shares = hgi_tasks_shares(&context->tasks, plan.askings, ASKINGS_PER_THREAD);
    for (uint32_t share = 0; share < plan.shares; share++)
        hgi_stage_open(&grid->workers[share].stage, context, found);
    hgi_tasks_run(&context->tasks, ask_share, &plan, plan.shares);
    for (uint32_t share = 0; share < plan.shares; share++)
        hgi_stage_close(&grid->workers[share].stage);
    found->cells = world->index.bvh.leaves_taken;
}

static void find_with_other_method(hg_world *world)
{
    hgi_search search;
    hgi_world_catch_up(world);
    hgi_index_spans(&world->index, &search);
    HGI_COPY(search.meets, world->index.cohorts.meets, HGI_LAYERS);
    world->finder.method->find(world->finder.state, &world->context, &search, &world->step.found);
    memset(world->step.redone, 0xff, sizeof world->step.redone);
}

void hgi_find_candidates(hg_world *world)
{
    hgi_found_reset(&world->step.found, &world->context);
    memset(world->step.redone, 0, sizeof world->step.redone);
    if (world->finder.method)
        find_with_other_method(world);
    else
        find_with_grid(world);
}
