#include "saves.h"

#include "ledger.h"
#include "require.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_USED = 24 };

void *saved_bytes(const hg_world *world, size_t *size)
{
    REQUIRE(hg_world_save(world, NULL, 0, size) == HG_ERROR_CAPACITY);
    void *bytes = new_array(*size, 1);
    REQUIRE(hg_world_save(world, bytes, *size, size) == HG_OK);
    return bytes;
}

hg_status save_and_load(hg_world *to, const hg_world *from)
{
    size_t size;
    void *bytes = saved_bytes(from, &size);
    hg_status status = hg_world_load(to, bytes, size);
    free(bytes);
    return status;
}

void seal_save(void *bytes, size_t size)
{
    if (size < SAVE_HEADER_BYTES + SAVE_CHECKSUM_BYTES)
        return;
    uint8_t *at = bytes;
    uint64_t sums[2] = {0, 0}, stated = size;
    memcpy(at + 12, &stated, sizeof stated);
    for (size_t i = 0; i + 4 <= size - SAVE_CHECKSUM_BYTES; i += 4) {
        sums[0] += at[i] | at[i + 1] << 8 | at[i + 2] << 16 | (uint32_t)at[i + 3] << 24;
        sums[1] += sums[0];
    }
    memcpy(at + size - SAVE_CHECKSUM_BYTES, sums, sizeof sums);
}

static void use_body(hg_world *world, hg_body body, uint32_t turn)
{
    hg_body_def def;
    hg_hit hits[4];
    REQUIRE(hg_body_get(world, body, &def) == HG_OK);
    REQUIRE(hg_query_body(world, body, NULL, NULL, 0) >= 0);
    REQUIRE(hg_query_nearest(world, def.x, def.y, 50, NULL, hits, 4) >= 0);
    REQUIRE(hg_cast_ray_all(world, def.x, def.y, 30, 20, NULL, hits, 4) >= 0);
    hg_status status = hg_body_move(
        world, body, &(hg_move){3, 2, .up = {0, -1}, .hits = hits, .hit_capacity = 4}, NULL);
    REQUIRE(status == HG_OK || status == HG_ERROR_RANGE || status == HG_ERROR_UNSUPPORTED);
    if (turn % 5 == 0)
        REQUIRE(hg_body_remove(world, body) == HG_OK);
    else if (turn % 5 == 1)
        REQUIRE(hg_body_add(world, &def));
}

static void use_watches(hg_world *world)
{
    hg_watch_info watches[MOST_USED];
    int32_t count = hg_world_watches(world, watches, MOST_USED);
    for (int32_t i = 0; i < count && i < MOST_USED; i++)
        REQUIRE(hg_watch_separate(world, watches[i].watch, &(hg_separation){.fixed_layers = 2}) ==
                HG_OK);
    REQUIRE(hg_world_draw(world, HG_DRAW_CONTACTS | HG_DRAW_BOUNDS, NULL, NULL, 0) >= 0);
}

static void use_world(hg_world *world)
{
    hg_world *again = hg_world_create(NULL);
    for (uint32_t round = 0; round < 3; round++) {
        REQUIRE(save_and_load(again, world) == HG_OK &&
                hg_world_hash(again) == hg_world_hash(world));
        hg_body bodies[MOST_USED];
        int32_t count = hg_world_bodies(world, NULL, bodies, MOST_USED);
        use_watches(world);
        for (int32_t i = (int32_t)round; i < count && i < MOST_USED; i += 3)
            use_body(world, bodies[i], (uint32_t)i);
        hg_status status = hg_world_step(world);
        REQUIRE(status == HG_OK || status == HG_ERROR_TOO_MANY_PAIRS);
    }
    hg_world_destroy(again);
}

bool load_and_use(const void *bytes, size_t size)
{
    ledger book = {0};
    hg_world *world = hg_world_create(&(hg_config){.allocator = ledger_allocator(&book)});
    REQUIRE(hg_body_add(world, &(hg_body_def){.x = 1}));
    uint64_t hash = hg_world_hash(world), requests = book.requests;
    hg_status status = hg_world_load(world, bytes, size);
    if (status == HG_OK) {
        use_world(world);
    } else {
        REQUIRE((status == HG_ERROR_FORMAT || status == HG_ERROR_VERSION) &&
                hg_world_error_status(world) == status);
        REQUIRE(strstr(hg_world_error(world), "hg_world_load: bytes: "));
        REQUIRE(hg_world_hash(world) == hash && book.requests == requests);
    }
    hg_world_destroy(world);
    REQUIRE(book.bytes == 0);
    return status == HG_OK;
}
