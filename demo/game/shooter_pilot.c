#include "shooter_pilot.h"

#include "shooter.h"

enum { THREATS = 12, THREAT_RANGE = 70, HEMMED_IN = 9 };

controls shooter_pilot(const game *play)
{
    const shooter *arena = play->state;
    vector at = arena->player.at;
    if (!arena->player.body)
        return (controls){.action = arena->round.ticks_dead > 3 * TICKS_PER_SECOND};

    hg_hit near[THREATS];
    vector goal = moved((vector){arena->side / 2, arena->side / 2},
                        toward_angle((float)play->ticks / 70, arena->side), 0.14F);
    if (hg_query_nearest(play->world, at.x, at.y, arena->side,
                         &(hg_filter){.layers = SHOOTER_PICKUP}, near, 1) == 1)
        goal = (vector){near->x, near->y};
    vector way = with_length(way_between(at, goal), 1);

    int32_t threats =
        hg_query_nearest(play->world, at.x, at.y, THREAT_RANGE,
                         &(hg_filter){.layers = SHOOTER_ENEMY | SHOOTER_PILLAR}, near, THREATS);
    for (int32_t i = 0; i < threats; i++) {
        float nearness = 1 - near[i].distance / THREAT_RANGE;
        vector away = with_length(way_between((vector){near[i].x, near[i].y}, at), 1);
        bool is_enemy = hg_body_layer(play->world, near[i].body) == SHOOTER_ENEMY;
        way = moved(way, away, nearness * nearness * (is_enemy ? 2.2F : 0.6F));
    }
    return (controls){.move_x = clamp(way.x, -1, 1),
                      .move_y = clamp(way.y, -1, 1),
                      .action = threats >= HEMMED_IN && arena->player.flash};
}
