/* Three shapes, and which of them overlap. */
#include <hitgrid.h>
#include <stdio.h>

enum { THING = 1 << 0 };

int main(void)
{
    hg_world *world = hg_world_create(NULL);
    if (!world)
        return 1;
    hg_watch overlaps = hg_watch_add(world, THING, THING, HG_WATCH_CONTACTS);

    /* A position is the centre of the shape. `user` is yours: here, an index into `names`. */
    const char *names[] = {"crate", "ball", "pole"};
    hg_body_def defs[] = {
        {.shape = {.width = 20, .height = 20}, .x = 0, .layer = THING, .user = 0},
        {.shape = {.kind = HG_CIRCLE, .radius = 8}, .x = 15, .layer = THING, .user = 1},
        {.shape = {.kind = HG_CAPSULE, .height = 40, .radius = 2},
         .x = 24,
         .layer = THING,
         .user = 2},
    };
    hg_body bodies[3];
    if (hg_body_add_many(world, defs, bodies, 3) != HG_OK || hg_world_step(world) != HG_OK) {
        fprintf(stderr, "%s\n", hg_world_error(world));
        hg_world_destroy(world);
        return 1;
    }

    uint32_t count;
    const hg_pair *pairs = hg_watch_pairs(world, overlaps, &count);
    const hg_contact *contacts = hg_watch_contacts(world, overlaps, NULL);
    for (uint32_t i = 0; i < count; i++)
        printf("%s and %s overlap by %g, along (%g, %g)\n", names[hg_body_user(world, pairs[i].a)],
               names[hg_body_user(world, pairs[i].b)], contacts[i].depth, contacts[i].normal_x,
               contacts[i].normal_y);
    hg_world_destroy(world);
    return 0;
}

/* Output:
crate and ball overlap by 3, along (1, 0)
ball and pole overlap by 1, along (1, 0)
*/
