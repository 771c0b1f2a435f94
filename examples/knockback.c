/* A blast throws two enemies back. One flies free, and one is slammed into a thin wall. */
#include <hitgrid.h>
#include <math.h>
#include <stdio.h>

enum { ENEMY = 1 << 0, WALL = 1 << 1 };
enum { ENEMIES = 2 };

typedef struct {
    hg_body body;
    float knock_x, knock_y;
} enemy;

static const float drag = 0.5F;

static hg_world *world;
static enemy enemies[ENEMIES];

static void blast(float x, float y, float radius, float force)
{
    hg_filter filter = {.layers = ENEMY};
    hg_hit hits[ENEMIES];
    int32_t count = hg_query_nearest(world, x, y, radius, &filter, hits, ENEMIES);
    for (int32_t i = 0; i < count; i++) {
        enemy *victim = &enemies[hg_body_user(world, hits[i].body)];
        victim->knock_x -= force * hits[i].normal_x;
        victim->knock_y -= force * hits[i].normal_y;
    }
}

/* Returns the speed that walls took from it. */
static float fly(enemy *one)
{
    hg_move move = {.dx = one->knock_x, .dy = one->knock_y, .slide = WALL};
    hg_move_result result;
    if (hg_body_move(world, one->body, &move, &result) != HG_OK)
        return 0;
    one->knock_x = result.dx * drag;
    one->knock_y = result.dy * drag;
    return hypotf(move.dx - result.dx, move.dy - result.dy);
}

int main(void)
{
    world = hg_world_create(NULL);
    if (!world)
        return 1;
    for (uint32_t i = 0; i < ENEMIES; i++) {
        hg_body_def def = {.shape = {.kind = HG_CIRCLE, .radius = 4},
                           .x = i == 0 ? -10.0F : 10.0F,
                           .layer = ENEMY,
                           .user = i};
        enemies[i].body = hg_body_add(world, &def);
    }
    hg_body_def wall = {.shape = {.width = 2, .height = 100}, .x = 60, .layer = WALL};
    hg_body_add(world, &wall);

    blast(0, 0, 20, 40);
    for (int i = 0; i < ENEMIES; i++) {
        float slam = 0;
        for (int frame = 0; frame < 30; frame++)
            slam += fly(&enemies[i]);
        hg_pose pose;
        hg_body_get_pose(world, enemies[i].body, &pose);
        printf("enemy %d ends at %.1f, slammed by %.1f\n", i, pose.x, slam);
    }
    hg_world_destroy(world);
    return 0;
}

/* Output:
enemy 0 ends at -90.0, slammed by 0.0
enemy 1 ends at 55.0, slammed by 20.0
*/
