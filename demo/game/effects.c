#include "effects.h"

void effects_burst(effects *all, vector at, uint32_t colour, uint32_t sparks, float speed)
{
    for (uint32_t i = 0; i < sparks; i++) {
        float angle = random_between(&all->random, 0, FULL_TURN);
        float vigour = random_between(&all->random, 0.3F, 1);
        all->sparks[all->sparks_made++ % MAX_SPARKS] =
            (spark){at, toward_angle(angle, speed * vigour), 0.5F + vigour / 2, colour};
    }
}

void effects_shock(effects *all, vector at, uint32_t colour, float radius)
{
    all->shocks[all->shocks_made++ % MAX_SHOCKS] = (shock){at, radius, 1, colour};
}

void effects_shake(effects *all, float distance)
{
    all->shake = fmaxf(all->shake, distance);
}

void effects_tick(effects *all)
{
    for (spark *one = all->sparks; one < all->sparks + MAX_SPARKS; one++) {
        if (one->life <= 0)
            continue;
        one->at = moved(one->at, one->velocity, 1);
        one->velocity = moved(one->velocity, one->velocity, -0.06F);
        one->life -= 0.03F;
    }
    for (shock *one = all->shocks; one < all->shocks + MAX_SHOCKS; one++)
        one->life = fmaxf(one->life - 0.045F, 0);
    all->shake = fmaxf(all->shake * 0.9F - 0.05F, 0);
}
