/* The game of docs/tutorial.md: walk through a room, shoot what chases you, and take the coins. */
#include <hitgrid.h>
#include <math.h>
#include <stdio.h>

enum { PLAYER = 1 << 0, ENEMY = 1 << 1, BULLET = 1 << 2, COIN = 1 << 3, WALL = 1 << 4 };
enum { COLUMNS = 20, ROWS = 12, ENEMIES = 12, BULLETS = 8 };

typedef struct {
    float x, y;
} vector;

static hg_world *world;
static hg_watch crowd, shots, touches;
static hg_body player, enemies[ENEMIES], bullets[BULLETS];
static vector player_at, enemy_at[ENEMIES], bullet_at[BULLETS], bullet_speed[BULLETS];
static int kills, coins, bites;

static void check(int ok)
{
    if (!ok)
        fprintf(stderr, "%s\n", hg_world_error(world));
}

static hg_body add_circle(uint32_t layer, vector at, float radius, uint64_t user)
{
    hg_body_def def = {.shape = {.kind = HG_CIRCLE, .radius = radius},
                       .x = at.x,
                       .y = at.y,
                       .layer = layer,
                       .user = user};
    hg_body body = hg_body_add(world, &def);
    check(body != 0);
    return body;
}

static void add_room(void)
{
    uint16_t tiles[ROWS * COLUMNS];
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            tiles[row * COLUMNS + column] =
                row == 0 || row == ROWS - 1 || column == 0 || column == COLUMNS - 1;
    hg_tilemap_def room = {
        .tiles = tiles, .columns = COLUMNS, .rows = ROWS, .tile_width = 32, .layer = WALL};
    check(hg_tilemap_add(world, &room) != 0);
}

static void add_actors(void)
{
    vector start = {100, 300}, nest = {500, 100};
    player_at = start;
    player = add_circle(PLAYER, start, 12, 0);
    for (int i = 0; i < ENEMIES; i++) {
        enemy_at[i] = nest;
        enemies[i] = add_circle(ENEMY, nest, 10, i);
    }
}

static void add_watches(void)
{
    crowd = hg_watch_add(world, ENEMY, ENEMY | WALL, 0);
    shots = hg_watch_add(world, BULLET, ENEMY | WALL, HG_WATCH_SWEPT | HG_WATCH_FIRST);
    touches = hg_watch_add(world, PLAYER, COIN | ENEMY, HG_WATCH_EVENTS);
    check(crowd && shots && touches);
}

static void move_player(float dx, float dy)
{
    hg_move move = {.dx = dx, .dy = dy, .slide = WALL};
    hg_move_result result;
    if (hg_body_move(world, player, &move, &result) == HG_OK) {
        player_at.x = result.x;
        player_at.y = result.y;
    }
}

static vector toward(vector from, vector to, float speed)
{
    float dx = to.x - from.x, dy = to.y - from.y, length = sqrtf(dx * dx + dy * dy);
    float scale = length > 0 ? speed / length : 0;
    vector step = {dx * scale, dy * scale};
    return step;
}

static void move_enemies(void)
{
    for (int i = 0; i < ENEMIES; i++) {
        vector step = toward(enemy_at[i], player_at, 2);
        enemy_at[i].x += step.x;
        enemy_at[i].y += step.y;
    }
    check(hg_body_set_positions(world, enemies, &enemy_at[0].x, sizeof(vector), ENEMIES) == HG_OK);
}

static void separate_enemies(void)
{
    hg_separation separation = {.fixed_layers = WALL};
    check(hg_watch_separate(world, crowd, &separation) == HG_OK);
    hg_body_get_positions(world, enemies, &enemy_at[0].x, sizeof(vector), ENEMIES);
}

static void shoot(int i)
{
    hg_filter only_enemies = {.layers = ENEMY};
    hg_hit target;
    if (bullets[i] ||
        hg_query_nearest(world, player_at.x, player_at.y, 250, &only_enemies, &target, 1) != 1)
        return;
    bullets[i] = add_circle(BULLET, player_at, 2, i);
    bullet_at[i] = player_at;
    bullet_speed[i] = toward(player_at, enemy_at[hg_body_user(world, target.body)], 50);
}

static void move_bullets(void)
{
    for (int i = 0; i < BULLETS; i++) {
        bullet_at[i].x += bullet_speed[i].x;
        bullet_at[i].y += bullet_speed[i].y;
    }
    check(hg_body_set_positions(world, bullets, &bullet_at[0].x, sizeof(vector), BULLETS) == HG_OK);
}

static void handle_shots(void)
{
    uint32_t count;
    const hg_pair *hits = hg_watch_pairs(world, shots, &count);
    for (uint32_t i = 0; i < count; i++) {
        hg_body bullet = hits[i].a, other = hits[i].b;
        bullets[hg_body_user(world, bullet)] = 0;
        hg_body_remove(world, bullet);
        if (hg_body_layer(world, other) == ENEMY && hg_body_exists(world, other)) {
            uint64_t enemy = hg_body_user(world, other);
            enemies[enemy] = 0;
            hg_body_remove(world, other);
            add_circle(COIN, enemy_at[enemy], 5, 0);
            kills++;
        }
    }
}

static void handle_touches(void)
{
    uint32_t count;
    const hg_pair *entered = hg_watch_entered(world, touches, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (hg_body_layer(world, entered[i].b) == COIN) {
            hg_body_remove(world, entered[i].b);
            coins++;
        } else {
            bites++;
        }
    }
}

static void play_frame(int frame, float dx, float dy)
{
    move_player(dx, dy);
    move_enemies();
    if (frame % 10 == 0)
        shoot(frame / 10 % BULLETS);
    move_bullets();
    check(hg_world_step(world) == HG_OK);
    handle_shots();
    handle_touches();
    separate_enemies();
}

int main(void)
{
    world = hg_world_create(NULL);
    if (!world)
        return 1;
    add_room();
    add_actors();
    add_watches();
    /* In place of a keyboard: wait, and then run up and to the right, into the far corner. */
    for (int frame = 0; frame < 500; frame++)
        play_frame(frame, frame < 200 ? 0 : 3, frame < 200 ? 0 : -1.5F);
    printf("%d kills, %d coins, %d bites\n", kills, coins, bites);
    printf("the player ends at (%.0f, %.0f)\n", player_at.x, player_at.y);
    hg_world_destroy(world);
    return 0;
}

/* Output:
12 kills, 8 coins, 0 bites
the player ends at (596, 44)
*/
