/* An entity system that owns its data. One call a frame hands over all the positions. */
#include <hitgrid.h>
#include <stdio.h>

enum { SHIP = 1 << 0, MINE = 1 << 1 };
enum { MOST_ENTITIES = 64 };

typedef struct {
    const char *name;
    float x, y; /* side by side, for hg_body_set_positions */
    float speed;
} entity;

/* bodies[i] belongs to entities[i], and has i as its user value. */
static entity entities[MOST_ENTITIES];
static hg_body bodies[MOST_ENTITIES];
static uint32_t entity_count;

static void spawn(hg_world *world, uint32_t layer, const char *name, float x, float speed)
{
    hg_body_def def = {
        .shape = {.kind = HG_CIRCLE, .radius = 4}, .x = x, .layer = layer, .user = entity_count};
    hg_body body = entity_count < MOST_ENTITIES ? hg_body_add(world, &def) : 0;
    if (!body)
        return;
    entity spawned = {name, x, 0, speed};
    entities[entity_count] = spawned;
    bodies[entity_count++] = body;
}

/* The last entity fills the gap, and its body is told the new index. */
static void despawn(hg_world *world, hg_body body)
{
    uint64_t index = hg_body_user(world, body);
    entities[index] = entities[--entity_count];
    bodies[index] = bodies[entity_count];
    hg_body_set_user(world, bodies[index], index);
    hg_body_remove(world, body);
}

int main(void)
{
    hg_world *world = hg_world_create(NULL);
    if (!world)
        return 1;
    hg_watch blasts = hg_watch_add(world, SHIP, MINE, 0);
    spawn(world, MINE, "the west mine", -30, 0);
    spawn(world, MINE, "the east mine", 50, 0);
    spawn(world, SHIP, "Heron", 0, -5);
    spawn(world, SHIP, "Otter", 0, 5);

    for (int frame = 1; frame <= 10; frame++) {
        for (uint32_t i = 0; i < entity_count; i++)
            entities[i].x += entities[i].speed;
        if (hg_body_set_positions(world, bodies, &entities[0].x, sizeof(entity), entity_count) !=
                HG_OK ||
            hg_world_step(world) != HG_OK)
            break;

        uint32_t count;
        const hg_pair *pairs = hg_watch_pairs(world, blasts, &count);
        for (uint32_t i = 0; i < count; i++) {
            hg_body ship = pairs[i].a, mine = pairs[i].b;
            if (!hg_body_exists(world, ship) || !hg_body_exists(world, mine))
                continue; /* an earlier pair removed it */
            printf("frame %d: %s hits %s\n", frame, entities[hg_body_user(world, ship)].name,
                   entities[hg_body_user(world, mine)].name);
            despawn(world, ship);
            despawn(world, mine);
        }
    }
    hg_world_destroy(world);
    return 0;
}

/* Output:
frame 5: Heron hits the west mine
frame 9: Otter hits the east mine
*/
