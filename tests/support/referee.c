#include "referee.h"

#include "require.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE_A = 1, SIDE_B = 2 };

referee referee_start(uint32_t config_flags)
{
    referee judge = {.world = hg_world_create(&(hg_config){.flags = config_flags}),
                     .broadphase = hg_broadphase_create(&(hg_config){.flags = HG_TOUCHING_COUNTS})};
    judge.in_place = hg_watch_add(judge.world, SIDE_A, SIDE_B, HG_WATCH_CONTACTS);
    judge.swept = hg_watch_add(judge.world, SIDE_A, SIDE_B, HG_WATCH_SWEPT);
    REQUIRE(judge.broadphase && judge.in_place && judge.swept);
    return judge;
}

void referee_stop(referee *judge)
{
    hg_world_destroy(judge->world);
    hg_broadphase_destroy(judge->broadphase);
}

/* A capsule with no straight part is a circle that takes none of the short ways for discs. */
hg_body referee_add_body(referee *judge, hg_body_def def)
{
    if (def.shape.kind == HG_CIRCLE && def.shape.radius > 0) {
        def.shape.kind = HG_CAPSULE;
        def.shape.width = 2 * def.shape.radius;
    }
    def.group = 0;
    def.flags |= HG_BODY_DISABLED;
    return hg_body_add(judge->world, &def);
}

hg_body referee_add_tilemap(referee *judge, hg_tilemap_def def)
{
    def.group = 0;
    def.flags |= HG_BODY_DISABLED;
    return hg_tilemap_add(judge->world, &def);
}

/* ---- Who meets whom ---- */

static double trip_on(const player *one, int axis)
{
    return (double)one->at[axis] - one->from[axis];
}

/* Where it ends its trip, and far more than any rounding on the way. */
static hg_aabb generous_bounds(const referee *judge, const player *one)
{
    hg_aabb box;
    REQUIRE(hg_body_set_position(judge->world, one->stand_in, one->at[0], one->at[1]) == HG_OK);
    REQUIRE(hg_body_get_bounds(judge->world, one->stand_in, &box) == HG_OK);
    float size = box.max_x - box.min_x + box.max_y - box.min_y;
    size += (float)(fabs(trip_on(one, 0)) + fabs(trip_on(one, 1)));
    float x = 16 * FLT_EPSILON * (size + fabsf(box.min_x) + fabsf(one->at[0]));
    float y = 16 * FLT_EPSILON * (size + fabsf(box.min_y) + fabsf(one->at[1]));
    return (hg_aabb){box.min_x - x, box.min_y - y, box.max_x + x, box.max_y + y};
}

static hg_aabb ground_covered(const player *one, hg_aabb end)
{
    float x = (float)trip_on(one, 0), y = (float)trip_on(one, 1);
    return (hg_aabb){end.min_x - fmaxf(x, 0), end.min_y - fmaxf(y, 0), end.max_x - fminf(x, 0),
                     end.max_y - fminf(y, 0)};
}

/* Takes the boxes back from the ends of their trips. */
static bool boxes_cross(const player *p, const hg_aabb *end_p, const player *q,
                        const hg_aabb *end_q)
{
    const double low[] = {(double)end_p->min_x - end_q->max_x, (double)end_p->min_y - end_q->max_y};
    const double high[] = {(double)end_p->max_x - end_q->min_x,
                           (double)end_p->max_y - end_q->min_y};
    double first = 0, last = 1;
    for (int axis = 0; axis < 2; axis++) {
        double speed = trip_on(p, axis) - trip_on(q, axis);
        if (speed == 0 && (low[axis] > 0 || high[axis] < 0))
            return false;
        if (speed == 0)
            continue;
        first = fmax(first, fmin(low[axis] / speed, high[axis] / speed));
        last = fmin(last, fmax(low[axis] / speed, high[axis] / speed));
    }
    return first <= last;
}

static void send_on_trip(hg_world *world, const player *one, uint32_t side)
{
    REQUIRE(hg_body_set_layer(world, one->stand_in, side) == HG_OK);
    REQUIRE(hg_body_set_position(world, one->stand_in, one->from[0], one->from[1]) == HG_OK);
    REQUIRE(hg_body_set_enabled(world, one->stand_in, 1) == HG_OK);
    REQUIRE(hg_body_set_position(world, one->stand_in, one->at[0], one->at[1]) == HG_OK);
}

/* NULL if they do not meet. */
static const hg_contact *step_alone(const referee *judge, const player *a, const player *b,
                                    bool is_swept)
{
    send_on_trip(judge->world, a, SIDE_A);
    send_on_trip(judge->world, b, SIDE_B);
    REQUIRE(hg_world_step(judge->world) == HG_OK);
    REQUIRE(hg_body_set_enabled(judge->world, a->stand_in, 0) == HG_OK);
    REQUIRE(hg_body_set_enabled(judge->world, b->stand_in, 0) == HG_OK);
    uint32_t count;
    const hg_contact *contact =
        hg_watch_contacts(judge->world, is_swept ? judge->swept : judge->in_place, &count);
    return count ? contact : NULL;
}

static bool takes_in_order(const judged_watch *watch, const player *a, const player *b)
{
    return a->is_active && b->is_active && watch->layers_a & a->layer &&
           watch->layers_b & b->layer && (a->group == 0 || a->group != b->group);
}

static void judge_pair(const referee *judge, judged_watch *watch, const player *p, const player *q)
{
    const player *lower = p->handle < q->handle ? p : q, *higher = lower == p ? q : p;
    const player *a = takes_in_order(watch, lower, higher) ? lower : higher;
    const player *b = a == p ? q : p;
    const hg_contact *contact =
        takes_in_order(watch, a, b) ? step_alone(judge, a, b, watch->flags & HG_WATCH_SWEPT) : NULL;
    if (!contact)
        return;
    meeting_list *list = &watch->now;
    if ((list->count & (list->count + 1)) == 0) {
        meeting *larger = realloc(list->items, (2 * (size_t)list->count + 1) * sizeof *larger);
        REQUIRE(larger);
        list->items = larger;
    }
    list->items[list->count++] = (meeting){{a->handle, b->handle}, *contact};
}

static int by_handles(const void *first, const void *second)
{
    const hg_pair *p = first, *q = second;
    return p->a != q->a ? (p->a > q->a) - (p->a < q->a) : (p->b > q->b) - (p->b < q->b);
}

static int by_time(const void *first, const void *second)
{
    const meeting *p = first, *q = second;
    return p->pair.a != q->pair.a || p->contact.t == q->contact.t ? by_handles(p, q)
           : p->contact.t < q->contact.t                          ? -1
                                                                  : 1;
}

void referee_judge(referee *judge, const player *players, uint32_t count, judged_watch *watches,
                   uint32_t watch_count)
{
    hg_aabb *ends = new_array(count, sizeof *ends), *covered = new_array(count, sizeof *covered);
    for (uint32_t i = 0; i < count; i++) {
        ends[i] = generous_bounds(judge, &players[i]);
        covered[i] = ground_covered(&players[i], ends[i]);
    }
    const hg_pair *near;
    uint32_t near_count;
    REQUIRE(hg_broadphase_pairs(judge->broadphase, covered, count, &near, &near_count) == HG_OK);
    for (judged_watch *watch = watches; watch < watches + watch_count; watch++) {
        free(watch->now.items);
        watch->now = (meeting_list){new_array(0, sizeof(meeting)), 0};
    }
    for (uint32_t i = 0; i < near_count; i++) {
        const player *p = &players[near[i].a], *q = &players[near[i].b];
        if (boxes_cross(p, &ends[near[i].a], q, &ends[near[i].b]))
            for (uint32_t number = 0; number < watch_count; number++)
                judge_pair(judge, &watches[number], p, q);
    }
    for (judged_watch *watch = watches; watch < watches + watch_count; watch++)
        qsort(watch->now.items, watch->now.count, sizeof(meeting), by_handles);
    free(ends);
    free(covered);
}

/* ---- What a watch makes of that ---- */

static bool has_pair(meeting_list list, hg_pair pair)
{
    return list.count > 0 && bsearch(&pair, list.items, list.count, sizeof(meeting), by_handles);
}

/* A new list, in the order that `compare` gives. */
static meeting_list shown_of(const judged_watch *watch, meeting_list all,
                             int (*compare)(const void *, const void *))
{
    meeting_list shown = {copy_of_array(all.items, all.count, sizeof(meeting)), 0};
    qsort(shown.items, all.count, sizeof(meeting), by_time);
    for (uint32_t i = 0; i < all.count; i++)
        if (!(watch->flags & HG_WATCH_FIRST) || shown.count == 0 ||
            shown.items[shown.count - 1].pair.a != shown.items[i].pair.a)
            shown.items[shown.count++] = shown.items[i];
    qsort(shown.items, shown.count, sizeof(meeting), compare);
    return shown;
}

uint32_t count_shown(const judged_watch *watch)
{
    meeting_list shown = shown_of(watch, watch->now, by_time);
    free(shown.items);
    return shown.count;
}

static void print_meeting(const char *title, meeting_list list, uint32_t i)
{
    if (i >= list.count)
        return;
    const hg_contact *contact = &list.items[i].contact;
    (void)fprintf(stderr, "%s: %u and %u at t = %.9g, normal (%.9g, %.9g), depth %.9g\n", title,
                  list.items[i].pair.a, list.items[i].pair.b, contact->t, contact->normal_x,
                  contact->normal_y, contact->depth);
}

static void require_same_meetings(meeting_list reported, meeting_list expected)
{
    uint32_t same = 0;
    while (same < reported.count && same < expected.count &&
           same_bytes(&reported.items[same], &expected.items[same], sizeof(meeting)))
        same++;
    print_meeting("Reported", reported, same);
    print_meeting("Expected", expected, same);
    REQUIRE(same == reported.count && same == expected.count);
}

static void require_pairs(const hg_world *world, const judged_watch *watch)
{
    meeting_list expected = shown_of(watch, watch->now, by_time), reported;
    const hg_pair *pairs = hg_watch_pairs(world, watch->handle, &reported.count);
    const hg_contact *contacts = hg_watch_contacts(world, watch->handle, NULL);
    reported.items = new_array(reported.count, sizeof(meeting));
    for (uint32_t i = 0; i < reported.count; i++)
        reported.items[i] = (meeting){pairs[i], contacts ? contacts[i] : (hg_contact){0}};
    if ((watch->flags & (HG_WATCH_UNORDERED | HG_WATCH_EVENTS | HG_WATCH_FIRST)) ==
        HG_WATCH_UNORDERED)
        qsort(reported.items, reported.count, sizeof(meeting), by_time);
    for (meeting *one = expected.items; one < expected.items + expected.count; one++) {
        if (watch->flags & HG_WATCH_EVENTS && !has_pair(watch->before, one->pair))
            one->contact.flags |= HG_CONTACT_BEGAN;
        if (!(watch->flags & (HG_WATCH_CONTACTS | HG_WATCH_SWEPT)))
            one->contact = (hg_contact){0};
    }
    require_same_meetings(reported, expected);
    free(reported.items);
    free(expected.items);
}

static void require_events(const hg_pair *events, uint32_t count, meeting_list some,
                           meeting_list but_not)
{
    uint32_t found = 0;
    for (uint32_t i = 0; i < some.count; i++)
        if (!has_pair(but_not, some.items[i].pair))
            REQUIRE(found < count && by_handles(&events[found++], &some.items[i].pair) == 0);
    REQUIRE(found == count);
}

void require_report(const hg_world *world, const judged_watch *watch)
{
    require_pairs(world, watch);
    if (!(watch->flags & HG_WATCH_EVENTS))
        return;
    meeting_list before = shown_of(watch, watch->before, by_handles);
    meeting_list now = shown_of(watch, watch->now, by_handles);
    uint32_t entries, exits;
    const hg_pair *entered = hg_watch_entered(world, watch->handle, &entries);
    const hg_pair *exited = hg_watch_exited(world, watch->handle, &exits);
    require_events(entered, entries, now, before);
    require_events(exited, exits, before, now);
    free(before.items);
    free(now.items);
}
