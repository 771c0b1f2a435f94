/* A hash of what decides a world's future, and of nothing that only decides its speed. */
#include "base/digest.h"
#include "world/world.h"

static void digest_slot(uint64_t *digest, const hg_world *world, uint32_t slot)
{
    const hgi_bodies *store = &world->store;
    const hgi_body *body = &store->bodies[slot];
    hgi_digest_word(digest, store->handles[slot]);
    if (store->handles[slot] & HGI_REMOVED)
        return;
    hgi_point way[] = {hgi_origin_of(world, slot), hgi_position_of(world, slot)};
    hgi_digest_words(digest, way, sizeof way);
    hgi_digest_words(digest, &world->shapes.records[slot].angle, sizeof(float));
    hgi_digest_word(digest, body->group);
    hgi_digest_word(digest, (uint32_t)body->layer << 16 | (uint32_t)body->flags << 8 |
                                hgi_bitset_has(&store->newborn, slot));
    hgi_shapes_digest(&world->shapes, slot, digest);
}

static void digest_queue(uint64_t *digest, const hg_world *world, const hgi_slot_queue *queue)
{
    hgi_digest_word(digest, queue->count);
    for (uint32_t i = 0, slot = queue->first; i < queue->count; i++) {
        const hgi_body *body = &world->store.bodies[slot];
        hgi_digest_word(digest, slot << 2 | HGI_MIN(world->steps - body->removed_at_step, 2));
        slot = body->next_in_queue;
    }
}

static void digest_watch(uint64_t *digest, const hgi_watch *watch, const hgi_report *report)
{
    uint32_t settings[] = {watch->handle, watch->layers_a, watch->layers_b, watch->flags};
    hgi_digest_words(digest, settings, sizeof settings);
    hgi_section sections[] = {watch->now.shown, watch->now.entered, watch->now.exited};
    for (int i = 0; i < 3; i++) {
        hgi_digest_word(digest, sections[i].count);
        hgi_digest_words(digest, report->pairs + sections[i].first_pair,
                         sections[i].count * sizeof(hg_pair));
    }
    if (hgi_watch_keeps_contacts(watch))
        hgi_digest_words(digest, report->contacts + watch->now.shown.first_contact,
                         watch->now.shown.count * sizeof(hg_contact));
}

uint64_t hg_world_hash(const hg_world *world)
{
    if (!world)
        return 0;
    uint64_t digest = 1;
    hgi_digest_word(&digest, hgi_touching_counts(&world->context));
    hgi_digest_word(&digest, world->store.used.slots);
    for (uint32_t slot = 0; slot < world->store.used.slots; slot++)
        digest_slot(&digest, world, slot);
    hgi_crowds_digest(&world->crowds, world, &digest);
    digest_queue(&digest, world, &world->store.used.named);
    digest_queue(&digest, world, &world->store.used.vacant);
    for (uint32_t number = 0; number < world->watches.count; number++)
        digest_watch(&digest, &world->watches.list[number], &world->watches.front);
    return digest;
}
