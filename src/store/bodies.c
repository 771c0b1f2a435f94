#include "store/bodies.h"

bool hgi_bodies_reserve(hgi_bodies *store, hgi_memory *memory, uint32_t slots)
{
    return HGI_GROW(memory, store->handles, slots) && HGI_GROW(memory, store->bodies, slots) &&
           HGI_GROW(memory, store->labels, slots) &&
           hgi_bitset_reserve(&store->newborn, memory, slots);
}

void hgi_bodies_release(hgi_bodies *store, hgi_memory *memory)
{
    hgi_release(memory, store->handles);
    hgi_release(memory, store->bodies);
    hgi_release(memory, store->labels);
    hgi_bitset_release(&store->newborn, memory);
}

void hgi_bodies_copy(hgi_bodies *to, const hgi_bodies *from)
{
    to->used = from->used;
    HGI_COPY(to->handles, from->handles, from->used.slots);
    HGI_COPY(to->bodies, from->bodies, from->used.slots);
    HGI_COPY(to->labels, from->labels, from->used.slots);
    hgi_bitset_copy(&to->newborn, &from->newborn);
}

static void enqueue_slot(hgi_bodies *store, hgi_slot_queue *queue, uint32_t slot)
{
    if (queue->count++ == 0)
        queue->first = slot;
    else
        store->bodies[queue->last].next_in_queue = slot;
    queue->last = slot;
}

static uint32_t dequeue_slot(hgi_bodies *store, hgi_slot_queue *queue)
{
    uint32_t slot = queue->first;
    queue->first = store->bodies[slot].next_in_queue;
    queue->count--;
    return slot;
}

uint32_t hgi_bodies_slots_after(const hgi_bodies *store, uint32_t more)
{
    uint32_t reusable =
        HGI_MAX(store->used.vacant.count, HGI_SLOTS_IN_WAITING) - HGI_SLOTS_IN_WAITING;
    return store->used.slots + more - HGI_MIN(more, reusable);
}

uint32_t hgi_bodies_take_slot(hgi_bodies *store)
{
    const uint32_t last_generation = (1U << HGI_GENERATION_BITS) - 1;
    uint32_t slot, generation = 1;
    if (store->used.vacant.count > HGI_SLOTS_IN_WAITING) {
        slot = dequeue_slot(store, &store->used.vacant);
        generation += (store->handles[slot] & last_generation) % last_generation;
    } else {
        slot = store->used.slots++;
    }
    store->labels[slot].handle = store->handles[slot] = slot << HGI_GENERATION_BITS | generation;
    store->used.bodies++;
    hgi_bitset_add(&store->newborn, slot);
    return slot;
}

void hgi_bodies_vacate_slot(hgi_bodies *store, uint32_t slot, uint32_t steps)
{
    store->labels[slot].handle = store->handles[slot] |= HGI_REMOVED;
    store->bodies[slot].next_in_queue = 0;
    store->bodies[slot].removed_at_step = steps;
    store->used.bodies--;
    /* A body that no step saw need not wait for one, which a world for queries alone never makes.
     */
    bool never_named = hgi_bitset_has(&store->newborn, slot);
    enqueue_slot(store, never_named ? &store->used.vacant : &store->used.named, slot);
}

void hgi_bodies_end_step(hgi_bodies *store, uint32_t steps)
{
    hgi_slot_queue *named = &store->used.named;
    while (named->count > 0 && !hgi_may_be_named(&store->bodies[named->first], steps))
        enqueue_slot(store, &store->used.vacant, dequeue_slot(store, named));
    hgi_bitset_clear(&store->newborn);
}
