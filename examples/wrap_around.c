/* A square world whose opposite edges are joined. Each pair of rocks is found once. */
#include <hitgrid.h>
#include <math.h>
#include <stdio.h>

enum { ROCK = 1 << 0 };
enum { ROCKS = 10 };

static const float side = 100, radius = 5;

static hg_world *world;
static hg_watch pairs_within;
static hg_body rocks[ROCKS];

static void meet(hg_body a, hg_body b)
{
    printf("%d meets %d\n", (int)hg_body_user(world, a), (int)hg_body_user(world, b));
}

static void place(hg_body body, float x, float y)
{
    if (x >= 0 && x < side && y >= 0 && y < side)
        hg_body_set_position(world, body, x, y);
    else
        hg_body_teleport(world, body, x - side * floorf(x / side), y - side * floorf(y / side));
}

static void meet_across_edges(hg_body body)
{
    static const float shifts[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    hg_body_def def;
    if (hg_body_get(world, body, &def) != HG_OK)
        return;
    hg_filter filter = {.layers = ROCK};
    for (int i = 0; i < 4; i++) {
        hg_pose copy = {def.x + side * shifts[i][0], def.y + side * shifts[i][1], def.angle};
        hg_body found[ROCKS];
        int32_t count = hg_query_shape(world, &def.shape, &copy, &filter, found, ROCKS);
        for (int32_t k = 0; k < count; k++)
            meet(body, found[k]);
    }
}

static void find_pairs(const char *title)
{
    puts(title);
    hg_world_step(world);
    uint32_t count;
    const hg_pair *pairs = hg_watch_pairs(world, pairs_within, &count);
    for (uint32_t i = 0; i < count; i++)
        meet(pairs[i].a, pairs[i].b);
    for (int i = 0; i < ROCKS; i++)
        meet_across_edges(rocks[i]);
}

int main(void)
{
    world = hg_world_create(NULL);
    if (!world)
        return 1;
    pairs_within = hg_watch_add(world, ROCK, ROCK, HG_WATCH_SWEPT);
    const float places[ROCKS][2] = {
        {50, 50}, {55, 50}, /* in the middle */
        {2, 50},  {97, 50}, /* across the sides */
        {30, 97}, {30, 2},  /* across the top and bottom */
        {98, 98}, {2, 2},   /* across a corner */
        {70, 20}, {70, 80}, /* alone */
    };
    for (uint32_t i = 0; i < ROCKS; i++) {
        hg_body_def def = {.shape = {.kind = HG_CIRCLE, .radius = radius},
                           .x = places[i][0],
                           .y = places[i][1],
                           .layer = ROCK,
                           .user = i};
        rocks[i] = hg_body_add(world, &def);
    }
    find_pairs("at the start:");

    place(rocks[3], 104, 50); /* It must not sweep back through the middle. */
    place(rocks[6], 102, 98);
    place(rocks[7], -2, 2);
    find_pairs("after three have wrapped:");
    hg_world_destroy(world);
    return 0;
}

/* Output:
at the start:
0 meets 1
2 meets 3
5 meets 4
7 meets 6
after three have wrapped:
0 meets 1
2 meets 3
5 meets 4
6 meets 7
*/
