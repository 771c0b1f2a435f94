/* Swing a sword through half a turn in three frames, and hit each enemy in its way once. */
#include <hitgrid.h>
#include <math.h>
#include <stdio.h>

enum { ENEMY = 1 << 0 };
enum { ENEMIES = 5, ARC_POINTS = 6, SWING_FRAMES = 3 };

static const float reach = 40, half_turn = 3.14159265F;

static hg_world *world;
static int last_hit_by[ENEMIES]; /* the number of a swing, from 1 */

static void cut(int swing, const hg_pose *blade, float turn)
{
    float points[1 + ARC_POINTS][2] = {{0, 0}};
    for (int i = 0; i < ARC_POINTS; i++) {
        float angle = turn * (float)i / (ARC_POINTS - 1);
        points[1 + i][0] = reach * cosf(angle);
        points[1 + i][1] = reach * sinf(angle);
    }
    hg_shape wedge = {.kind = HG_POLYGON, .points = &points[0][0], .point_count = 1 + ARC_POINTS};
    hg_filter filter = {.layers = ENEMY};
    hg_body found[ENEMIES];
    int32_t count = hg_query_shape(world, &wedge, blade, &filter, found, ENEMIES);
    for (int32_t i = 0; i < count; i++) {
        uint64_t enemy = hg_body_user(world, found[i]);
        if (last_hit_by[enemy] != swing)
            printf("swing %d hits enemy %d\n", swing, (int)enemy);
        last_hit_by[enemy] = swing;
    }
}

int main(void)
{
    world = hg_world_create(NULL);
    if (!world)
        return 1;
    const float places[ENEMIES][2] = {
        {130, 115}, /* between the blade's places in two frames */
        {110, 117}, /* in two frames' wedges */
        {70, 115},  /* late in the swing */
        {100, 145}, /* out of reach */
        {100, 80},  /* behind */
    };
    for (uint32_t i = 0; i < ENEMIES; i++) {
        hg_body_def def = {.shape = {.kind = HG_CIRCLE, .radius = 3},
                           .x = places[i][0],
                           .y = places[i][1],
                           .layer = ENEMY,
                           .user = i};
        hg_body_add(world, &def);
    }

    hg_pose blade = {.x = 100, .y = 100};
    for (int swing = 1; swing <= 2; swing++) {
        float turn = (swing == 1 ? half_turn : -half_turn) / (float)SWING_FRAMES;
        for (int frame = 0; frame < SWING_FRAMES; frame++) {
            cut(swing, &blade, turn);
            blade.angle += turn;
        }
    }
    hg_world_destroy(world);
    return 0;
}

/* Output:
swing 1 hits enemy 0
swing 1 hits enemy 1
swing 1 hits enemy 2
swing 2 hits enemy 2
swing 2 hits enemy 1
swing 2 hits enemy 0
*/
