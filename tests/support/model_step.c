/* What a step must report. */
#include "model.h"
#include "require.h"

#include <math.h>
#include <stdlib.h>

/* Above this many bodies, the broad phase's grid stands in for its brute force. */
enum { MOST_BY_BRUTE_FORCE = 500 };

typedef struct {
    const model_body *body;
    figure start, end;
    double dx, dy;
} traveller;

typedef struct {
    const model *state;
    const hg_world *world;
    traveller *travellers;
    const hg_pair *neighbours; /* indexes of travellers */
    uint32_t neighbour_count;
} step_check;

/* A pair that a watch gave, and where it stood. */
typedef struct {
    hg_pair pair;
    uint32_t place;
} claim;

static int compare_pairs(const void *first, const void *second)
{
    const hg_pair *p = first, *q = second;
    return p->a != q->a ? (p->a > q->a) - (p->a < q->a) : (p->b > q->b) - (p->b < q->b);
}

static traveller traveller_of(const model_body *body)
{
    traveller made = {body, model_figure(body), model_figure(body), 0, 0};
    if (body->has_moved) {
        hg_shape shape = model_shape(body);
        made.start = figure_of(&shape, (hg_pose){body->origin_x, body->origin_y, body->def.angle});
        made.dx = (double)body->def.x - body->origin_x;
        made.dy = (double)body->def.y - body->origin_y;
    }
    return made;
}

static hg_aabb ground_covered(const traveller *one)
{
    const hg_aabb *start = &one->start.bounds, *end = &one->end.bounds;
    float margin = (float)figure_tolerance(&one->start, &one->end, 0, 0);
    return (hg_aabb){
        fminf(start->min_x, end->min_x) - margin, fminf(start->min_y, end->min_y) - margin,
        fmaxf(start->max_x, end->max_x) + margin, fmaxf(start->max_y, end->max_y) + margin};
}

/* A flying point is a ray, which hits what it grazes. A point at rest is not. */
static int claim_to_be_cast(const traveller *one)
{
    return !one->start.is_point ? 1 : one->dx != 0 || one->dy != 0 ? 2 : 0;
}

static void check_swept_pair(const traveller *a, const traveller *b, bool touching,
                             const hg_contact *claimed)
{
    REQUIRE(claimed || overlap_is_right(&a->end, &b->end, touching, false));
    if (a->dx == b->dx && a->dy == b->dy) {
        bool from_the_start = claimed && claimed->t == 0;
        REQUIRE(overlap_is_right(&a->start, &b->start, touching, from_the_start));
        REQUIRE(!claimed || from_the_start ||
                (claimed->t == 1 && overlap_is_right(&a->end, &b->end, touching, true)));
        return;
    }
    bool swapped = claim_to_be_cast(b) > claim_to_be_cast(a);
    const traveller *cast = swapped ? b : a, *target = swapped ? a : b;
    journey way = {&cast->start, &target->start, cast->dx - target->dx, cast->dy - target->dy,
                   touching};
    REQUIRE(claimed ? hit_is_right(&way, claimed->t) : miss_is_right(&way));
    /* The normal leads from a to b, so a was closing on b along it. */
    if (claimed && claimed->t > 0 && claimed->t < 1)
        REQUIRE(claimed->normal_x * (a->dx - b->dx) + claimed->normal_y * (a->dy - b->dy) >=
                -1e-3 * hypot(way.dx, way.dy));
}

/* A body of many pieces is judged by the world's own test of two bodies, which makes no search. */
static void check_pair_of_many_pieces(const step_check *check, const model_watch *watch,
                                      const model_body *a, const model_body *b, bool claimed)
{
    bool overlaps = hg_body_collide(check->world, a->handle, b->handle, NULL) == 1;
    REQUIRE(claimed == overlaps || (claimed && watch->flags & HG_WATCH_SWEPT));
    REQUIRE(!(claimed && a->is_map && b->is_map));
}

static void check_pair(const step_check *check, const model_watch *watch, const traveller *a,
                       const traveller *b, const claim *claimed)
{
    bool touching = check->state->touching;
    const hg_contact *contacts = hg_watch_contacts(check->world, watch->handle, NULL);
    const hg_contact *contact = claimed && contacts ? &contacts[claimed->place] : NULL;
    if (!model_is_convex(a->body) || !model_is_convex(b->body)) {
        check_pair_of_many_pieces(check, watch, a->body, b->body, claimed);
    } else if (watch->flags & HG_WATCH_SWEPT) {
        check_swept_pair(a, b, touching, contact);
    } else {
        REQUIRE(overlap_is_right(&a->end, &b->end, touching, claimed));
        REQUIRE(!contact ||
                (contact->t == 0 && contact_is_right(&a->end, &b->end, touching, contact)));
    }
}

static bool watch_takes(const model_watch *watch, const model_body *a, const model_body *b)
{
    return watch->layers_a & model_layer(a) && watch->layers_b & model_layer(b) &&
           (a->def.group == 0 || a->def.group != b->def.group);
}

static void check_claims(const step_check *check, const model_watch *watch, const claim *claims,
                         uint32_t count)
{
    uint32_t accounted_for = 0;
    for (uint32_t i = 0; i < check->neighbour_count; i++) {
        const traveller *p = &check->travellers[check->neighbours[i].a];
        const traveller *q = &check->travellers[check->neighbours[i].b];
        bool forward = watch_takes(watch, p->body, q->body);
        bool backward = watch_takes(watch, q->body, p->body);
        if (!forward && !backward)
            continue;
        bool keeps_order = forward && (!backward || p->body->handle < q->body->handle);
        const traveller *a = keeps_order ? p : q, *b = keeps_order ? q : p;
        hg_pair pair = {a->body->handle, b->body->handle};
        const claim *claimed = bsearch(&pair, claims, count, sizeof *claims, compare_pairs);
        check_pair(check, watch, a, b, claimed);
        accounted_for += claimed != NULL;
    }
    REQUIRE(accounted_for == count);
}

static void check_order(const hg_pair *pairs, const hg_contact *contacts, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        if (contacts && pairs[i - 1].a == pairs[i].a && contacts[i - 1].t != contacts[i].t)
            REQUIRE(contacts[i - 1].t < contacts[i].t);
        else
            REQUIRE(compare_pairs(&pairs[i - 1], &pairs[i]) < 0);
    }
}

static void check_firsts(const hg_world *world, const model_watch *watch)
{
    uint32_t count, twin_count, kept = 0;
    const hg_pair *pairs = hg_watch_pairs(world, watch->handle, &count);
    const hg_pair *all = hg_watch_pairs(world, watch->twin, &twin_count);
    const hg_contact *contacts = hg_watch_contacts(world, watch->handle, NULL);
    const hg_contact *all_contacts = hg_watch_contacts(world, watch->twin, NULL);
    for (uint32_t i = 0; i < twin_count; i++) {
        if (i > 0 && all[i - 1].a == all[i].a)
            continue;
        REQUIRE(kept < count && compare_pairs(&pairs[kept], &all[i]) == 0);
        REQUIRE(!contacts || same_bytes(&contacts[kept], &all_contacts[i], sizeof *contacts));
        kept++;
    }
    REQUIRE(kept == count);
}

/* `events` must be those of `some` that are not among `others`. */
static void check_difference(const hg_pair *events, uint32_t event_count, const model_watch *some,
                             const model_watch *others)
{
    uint32_t found = 0;
    for (uint32_t i = 0; i < some->pair_count; i++) {
        const hg_pair *pair = &some->pairs[i];
        if (!bsearch(pair, others->pairs, others->pair_count, sizeof *pair, compare_pairs))
            REQUIRE(found < event_count && compare_pairs(&events[found++], pair) == 0);
    }
    REQUIRE(found == event_count);
}

static void check_events(const hg_world *world, const model_watch *before, const model_watch *now)
{
    uint32_t entries, exits;
    const hg_pair *entered = hg_watch_entered(world, now->handle, &entries);
    const hg_pair *exited = hg_watch_exited(world, now->handle, &exits);
    if (!(now->flags & HG_WATCH_EVENTS)) {
        REQUIRE(!entered && !exited && entries == 0 && exits == 0);
        return;
    }
    check_difference(entered, entries, now, before);
    check_difference(exited, exits, before, now);
}

/* `watch` still holds the pairs of the step before. */
static void check_beginnings(const model_watch *watch, const hg_pair *pairs,
                             const hg_contact *contacts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        bool began =
            watch->flags & HG_WATCH_EVENTS &&
            !bsearch(&pairs[i], watch->pairs, watch->pair_count, sizeof *pairs, compare_pairs);
        REQUIRE(contacts[i].flags == (began ? HG_CONTACT_BEGAN : 0));
    }
}

static void step_watch(const step_check *check, model_watch *watch)
{
    uint32_t count, contact_count;
    const hg_pair *pairs = hg_watch_pairs(check->world, watch->handle, &count);
    const hg_contact *contacts = hg_watch_contacts(check->world, watch->handle, &contact_count);
    bool keeps_contacts = watch->flags & (HG_WATCH_CONTACTS | HG_WATCH_SWEPT);
    REQUIRE(keeps_contacts ? contact_count == count : !contacts && contact_count == 0);
    if (model_is_sorted(watch))
        check_order(pairs, contacts, count);
    if (contacts && !(watch->flags & HG_WATCH_FIRST))
        check_beginnings(watch, pairs, contacts, count);

    claim *claims = new_array(count, sizeof *claims);
    for (uint32_t i = 0; i < count; i++)
        claims[i] = (claim){pairs[i], i};
    qsort(claims, count, sizeof *claims, compare_pairs);
    if (watch->flags & HG_WATCH_FIRST)
        check_firsts(check->world, watch);
    else
        check_claims(check, watch, claims, count);

    model_watch before = *watch;
    watch->pairs = new_array(count, sizeof *pairs);
    watch->pair_count = count;
    for (uint32_t i = 0; i < count; i++)
        watch->pairs[i] = claims[i].pair;
    check_events(check->world, &before, watch);
    free(before.pairs);
    free(claims);
}

void model_step(model *state, const hg_world *world)
{
    step_check check = {state, world, new_array(state->living, sizeof(traveller)), NULL, 0};
    hg_aabb *boxes = new_array(state->living, sizeof *boxes);
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->count; i++) {
        if (model_is_active(&state->bodies[i])) {
            check.travellers[count] = traveller_of(&state->bodies[i]);
            boxes[count] = ground_covered(&check.travellers[count]);
            count++;
        }
    }
    hg_broadphase *search = hg_broadphase_create(
        &(hg_config){.method = count > MOST_BY_BRUTE_FORCE ? HG_METHOD_GRID : HG_METHOD_BRUTE,
                     .flags = HG_TOUCHING_COUNTS});
    REQUIRE(hg_broadphase_pairs(search, boxes, count, &check.neighbours, &check.neighbour_count) ==
            HG_OK);
    for (uint32_t i = 0; i < state->watch_count; i++)
        step_watch(&check, &state->watches[i]);
    hg_broadphase_destroy(search);
    free(boxes);
    free(check.travellers);

    for (uint32_t i = 0; i < state->count; i++) {
        model_body *body = &state->bodies[i];
        body->has_moved = false;
        body->was_stepped |= !body->is_removed;
    }
    state->steps++;
}
