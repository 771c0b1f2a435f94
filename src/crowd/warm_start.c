/* What a crowd remembers from one step to the next, so that pushes need not be found afresh. */
#include "base/digest.h"
#include "crowd/solver.h"

/* A game may step a few times for each time that it separates. */
enum { STEPS_REMEMBERED = 4 };

/* A crowd of n is about the square root of n across, and its centre would bear that many strides.
 * So much of each push is recalled that this many are left. The rest fades, which damps the crowd.
 */
enum { STRIDES_BORNE = 2 };

/* Limits on how much a stride may grow, and on a push, in strides. A body that walks against the
 * way that its crowd is going takes up to two. More comes of an overlap that will not recur. */
enum { MOST_STRIDES = 2 };

static const hgi_shove *recent_shove(const hgi_crowds *crowds, const hgi_store *store,
                                     uint32_t slot)
{
    if (slot >= crowds->shove_count)
        return NULL;
    const hgi_shove *shove = &crowds->shoves[slot];
    return shove->body == hgi_handle_of(store, slot) &&
                   store->steps - shove->step <= STEPS_REMEMBERED
               ? shove
               : NULL;
}

static hgi_point stride_since(const hgi_shove *shove, const hgi_member *member)
{
    return (hgi_point){member->at.x - shove->left_at.x, member->at.y - shove->left_at.y};
}

/* The last push, in so far as the member has repeated the stride that earned it. One that stops,
 * turns aside or flees gets none, and a long throw is hardly shortened. */
static hgi_point expected_push(const hgi_shove *shove, hgi_point new_stride, double share)
{
    hgi_vec stride = {shove->stride.x, shove->stride.y}, push = {shove->push.x, shove->push.y};
    double repeated = hgi_dot(stride, hgi_vec_of(new_stride.x, new_stride.y));
    if (repeated <= 0)
        return (hgi_point){0, 0};
    double squared_stride = hgi_dot(stride, stride), squared_push = hgi_dot(push, push);
    share *= HGI_MIN(repeated / squared_stride, MOST_STRIDES);
    if (squared_push > MOST_STRIDES * MOST_STRIDES * squared_stride)
        share *= MOST_STRIDES * hgi_sqrt(squared_stride / squared_push);
    return (hgi_point){(float)(push.x * share), (float)(push.y * share)};
}

void hgi_crowd_recall(const hgi_crowd *crowd)
{
    const hgi_crowds *room = &crowd->room;
    for (uint32_t number = 0; number < crowd->member_count; number++) {
        const hgi_member *member = &room->members[number];
        const hgi_shove *shove = recent_shove(crowd->kept, crowd->store, member->slot);
        hgi_point push = {0, 0};
        if (shove && shove->step != crowd->store->steps && hgi_crowd_is_large(crowd, number))
            push = expected_push(shove, stride_since(shove, member),
                                 1 - STRIDES_BORNE / hgi_sqrt(hgi_crowd_size(crowd, number)));
        room->shifts[number] = room->recalled[number] = push;
    }
}

void hgi_crowd_remember(const hgi_crowd *crowd)
{
    hgi_store *store = crowd->store;
    hgi_crowds *crowds = crowd->kept;
    for (uint32_t number = 0; number < crowd->member_count; number++) {
        const hgi_member *member = &crowd->room.members[number];
        const hgi_shove *earlier = recent_shove(crowd->kept, store, member->slot);
        hgi_point at = hgi_position_of(store, member->slot);
        hgi_shove shove = {.body = hgi_handle_of(store, member->slot),
                           .step = store->steps,
                           .left_at = at,
                           .push = {at.x - member->at.x, at.y - member->at.y}};
        if (earlier && earlier->step == store->steps) {
            /* The pushes of several calls after one step add up. */
            shove.stride = earlier->stride;
            shove.push =
                (hgi_point){shove.push.x + earlier->push.x, shove.push.y + earlier->push.y};
        } else if (!hgi_crowd_is_large(crowd, number)) {
            continue;
        } else if (earlier) {
            shove.stride = stride_since(earlier, member);
        }
        crowds->shoves[member->slot] = shove;
        crowds->shove_count = HGI_MAX(crowds->shove_count, member->slot + 1);
    }
}

bool hgi_crowds_reserve_copy(hgi_crowds *to, hgi_memory *memory, const hgi_crowds *from)
{
    return !from->shoves || HGI_GROW_ZEROED(memory, to->shoves, HGI_CAPACITY(from->shoves));
}

void hgi_crowds_copy(hgi_crowds *to, const hgi_crowds *from)
{
    HGI_COPY(to->shoves, from->shoves, from->shove_count);
    for (uint32_t slot = from->shove_count; slot < to->shove_count; slot++)
        to->shoves[slot].body = 0;
    to->shove_count = from->shove_count;
}

void hgi_crowds_digest(const hgi_crowds *crowds, const hgi_store *store, uint64_t *digest)
{
    for (uint32_t slot = 0; slot < crowds->shove_count; slot++) {
        const hgi_shove *shove = recent_shove(crowds, store, slot);
        if (!shove)
            continue;
        hgi_shove aged = *shove;
        aged.step = store->steps - shove->step;
        hgi_digest_words(digest, &aged, sizeof aged);
    }
}
