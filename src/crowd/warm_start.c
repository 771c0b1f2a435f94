/* What a crowd remembers from one step to the next: its pushes, and who has waited at a wall. */
#include "crowd/solver.h"

/* A crowd of n is about the root of n across, and its centre would bear that many strides. So much
 * of each push is recalled that this many are left. The rest fades, which damps the crowd. */
enum { STRIDES_BORNE = 2 };

/* Limits on how much a stride may grow, and on a push, in strides. A body that walks against the
 * way that its crowd is going takes up to two. More comes of an overlap that will not recur. */
enum { MOST_STRIDES = 2 };

/* An arch across a doorway bears any even load. So one of its feet, stalled at a wall with nobody
 * ahead, gets a turn with the right of way, in which it outweighs a crowd until it is past the
 * wall. Turns are drawn by lot, so that the other foot's does not begin and end with it. */
enum { ODDS_OF_A_TURN = 16, LONGEST_TURN = 128, WEIGHT_IN_TURN = 1024 };

HGI_INLINE hgi_point stride_since(const hgi_warm_start *kept, const hgi_store *store, hgi_point at)
{
    return !kept ? (hgi_point){0, 0}
           : kept->step == store->steps
               ? kept->stride
               : (hgi_point){at.x - kept->left_at.x, at.y - kept->left_at.y};
}

hgi_point hgi_crowd_stride(const hgi_crowd *crowd, uint32_t slot)
{
    return stride_since(hgi_warm_start_of(crowd->kept, crowd->store, slot), crowd->store,
                        hgi_position_of(crowd->store, slot));
}

/* The last push, in so far as the member has repeated the stride that earned it. One that stops,
 * turns aside or flees gets none, and a long throw is hardly shortened. */
static hgi_point expected_push(const hgi_warm_start *kept, hgi_point new_stride, double share)
{
    hgi_vec stride = hgi_wide(kept->stride), push = hgi_wide(kept->push);
    double repeated = hgi_dot(stride, hgi_wide(new_stride));
    if (repeated <= 0 || share <= 0)
        return (hgi_point){0, 0};
    double squared_stride = hgi_dot(stride, stride), squared_push = hgi_dot(push, push);
    share *= HGI_MIN(repeated / squared_stride, MOST_STRIDES);
    if (squared_push > MOST_STRIDES * MOST_STRIDES * squared_stride)
        share *= MOST_STRIDES * hgi_sqrt(squared_stride / squared_push);
    return hgi_narrow(hgi_times(push, share));
}

/* A turn ends when a neighbour is within 45 degrees of straight ahead, or has an older one. */
static void yield_turn(hgi_member *member, const hgi_member *other)
{
    hgi_vec stride = hgi_wide(member->stride),
            apart = hgi_minus(hgi_wide(other->middle), hgi_wide(member->middle));
    if (member->wait < 0 && (hgi_dot(stride, apart) >= fabs(hgi_cross(stride, apart)) ||
                             (other->wait < 0 && other->wait >= member->wait)))
        member->wait = 1 - member->wait;
}

/* A body bears more of its own stride the more it outweighs the average, and so wades through. */
void hgi_crowd_recall(hgi_crowd *crowd)
{
    const hgi_store *store = crowd->store;
    hgi_member *members = crowd->members;
    uint32_t size = 0, turns = 0;
    double borne = 0, per_weight = crowd->count / HGI_MAX(crowd->total_weight, DBL_MIN);
    for (uint32_t number = 0; number < crowd->count; number++) {
        hgi_member *member = &members[number];
        const hgi_warm_start *kept = hgi_warm_start_of(crowd->kept, store, crowd->slots[number]);
        member->stride = stride_since(kept, store, member->at);
        member->wait = kept ? kept->wait : 0;
        member->recalled = (hgi_point){0, 0};
        turns += member->wait < 0;
        if (!kept || kept->step == store->steps || member->island_size <= HGI_SMALL_ISLAND)
            continue;
        if (size != member->island_size)
            borne = STRIDES_BORNE / hgi_sqrt(size = member->island_size);
        member->recalled = expected_push(kept, member->stride,
                                         1 - borne * HGI_MAX(member->weight * per_weight, 1));
    }
    for (const hg_pair *pair = crowd->neighbours;
         turns && pair < crowd->neighbours + crowd->neighbour_count; pair++) {
        yield_turn(&members[pair->a], &members[pair->b]);
        yield_turn(&members[pair->b], &members[pair->a]);
    }
    for (hgi_member *member = members; turns && member < members + crowd->count; member++)
        if (member->wait < 0)
            member->weight *= WEIGHT_IN_TURN, member->recalled = (hgi_point){0, 0};
}

/* Whether the wall that a member slides along ends within its length, and leaves its way open. */
static bool is_at_opening(const hgi_crowd *crowd, uint32_t number)
{
    const hgi_member *member = &crowd->members[number];
    double size =
        HGI_MAX(member->box.max_x - member->box.min_x, member->box.max_y - member->box.min_y);
    hgi_vec ahead = hgi_times(hgi_unit(hgi_wide(member->stride)), size);
    hgi_vec out = hgi_times(hgi_wide(crowd->walls[number].planes[0].normal), size);
    hgi_vec along = hgi_cross(out, ahead) * hgi_cross(out, hgi_left_of(out)) > 0
                        ? hgi_left_of(out)
                        : hgi_right_of(out);
    hgi_vec middle = hgi_plus(hgi_wide(member->middle), hgi_wide(crowd->shifts[number]));
    hgi_impact hit;
    return !hgi_crowd_cast(
               crowd, number,
               (hgi_segment){middle,
                             hgi_along(hgi_times(along, 0.5 * (1 + member->wait % 3)), out, -0.75)},
               0, &hit) &&
           !hgi_crowd_cast(crowd, number,
                           (hgi_segment){hgi_along(middle, along, 0.25), hgi_times(ahead, 1.5)}, 0,
                           &hit);
}

/* For a member at a wall. It is stalled if it kept under a quarter of its stride. */
static int32_t next_wait(const hgi_crowd *crowd, uint32_t number)
{
    const hgi_member *member = &crowd->members[number];
    hgi_vec stride = hgi_wide(member->stride),
            kept = hgi_plus(stride, hgi_wide(crowd->shifts[number]));
    if (member->wait < 0 || hgi_dot(stride, kept) >= hgi_dot(stride, stride) / 4)
        return HGI_MIN(member->wait + 1, 0);
    return hgi_by_lot(crowd->slots[number], (uint32_t)member->wait, ODDS_OF_A_TURN) &&
                   is_at_opening(crowd, number)
               ? -LONGEST_TURN
               : member->wait % INT16_MAX + 1;
}

/* The pushes of several calls after one step add up. */
HGI_INLINE void remember(hgi_crowds *crowds, const hgi_store *store, uint32_t slot,
                         hgi_point stride, hgi_point push, int32_t wait)
{
    const hgi_warm_start *kept = hgi_warm_start_of(crowds, store, slot);
    if (kept && kept->step == store->steps)
        push = (hgi_point){push.x + kept->push.x, push.y + kept->push.y};
    crowds->warm_starts[slot] = (hgi_warm_start){
        hgi_handle_of(store, slot), store->steps, stride, push, hgi_position_of(store, slot), wait};
    hgi_bitset_add(&crowds->held, slot);
}

/* Walls are remembered to tell which move, unless they have a push from a crowd of their own. */
static void remember_wall(const hgi_crowd *crowd, uint32_t slot)
{
    const hgi_warm_start *kept = hgi_warm_start_of(crowd->kept, crowd->store, slot);
    if (!kept || (kept->push.x == 0 && kept->push.y == 0))
        remember(crowd->kept, crowd->store, slot, hgi_crowd_stride(crowd, slot), (hgi_point){0, 0},
                 0);
}

/* A recalled push is given in full whatever the strength, or a soft crowd would stack. */
void hgi_crowd_move(hgi_crowd *crowd)
{
    hgi_store *store = crowd->store;
    hgi_crowds *crowds = crowd->kept;
    float strength = crowd->strength, rest = 1 - strength;
    for (uint32_t number = 0; number < crowd->count; number++) {
        const hgi_member *member = &crowd->members[number];
        uint32_t slot = crowd->slots[number],
                 planes = member->is_near_wall ? crowd->walls[number].count : 0;
        int32_t wait = planes ? next_wait(crowd, number) : 0;
        for (uint32_t i = 0; i < planes; i++)
            remember_wall(crowd, crowd->walls[number].planes[i].slot);
        hgi_point shift = {crowd->shifts[number].x * strength + member->recalled.x * rest,
                           crowd->shifts[number].y * strength + member->recalled.y * rest};
        hgi_point at = member->at, to = member->island_size && (shift.x != 0 || shift.y != 0)
                                            ? hgi_shifted(at, shift)
                                            : at;
        hgi_store_move(store, slot, to);
        if (member->island_size > HGI_SMALL_ISLAND || planes)
            remember(crowds, store, slot, member->stride, (hgi_point){to.x - at.x, to.y - at.y},
                     wait);
        crowds->member_of[slot] = 0;
    }
    if (crowds->last_step / HGI_STEPS_REMEMBERED != store->steps / HGI_STEPS_REMEMBERED) {
        hgi_bit_cursor cursor = hgi_bitset_start(&crowds->held, 0, 1);
        for (uint32_t slot; hgi_bit_cursor_next(&cursor, &slot);)
            if (!hgi_is_recent(store, crowds->warm_starts[slot].step))
                hgi_bitset_remove(&crowds->held, slot);
    }
    crowds->last_step = store->steps;
}
