/* Usage: scripted_scene [METHOD [SIMD [THREADS]]]
 *
 * Plays one scene that uses every feature, and prints a hash of all that the library answered. The
 * arguments are numbers, as in hg_config. It exits with 77 if the processor lacks the SIMD.
 *
 * The bindings play the same scene, so it keeps to what any language can repeat exactly: inputs are
 * small integers over powers of two, results are hashed but never computed with, and no statement
 * draws twice, since C leaves the order open. */
#include <hitgrid.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WALKER = 1, BULLET = 2, PROP = 4, LEVEL = 8, PICKUP = 16 };
enum {
    ACTORS = 120,
    WALKERS = 12,
    WATCHES = 5,
    BATCH = 4,
    FRAMES = 24,
    REPLAYED_FRAMES = 4,
    CAPACITY = 16
};
enum { COLUMNS = 24, ROWS = 16, TILE = 8, TILE_TYPES = 5, SIDE = 128, SHAPE_KINDS = 10 };
/* Enough that the search, the exact tests and the sort are all shared between threads. */
enum { CROWD = 17000, CROWD_SIDE = 400 };
enum { EXIT_SKIPPED = 77 };

static const float triangle[] = {-4, 3, 4, 3, 1, -5};
static const float pentagon[] = {-3, -4, 3, -4, 5, 1, 0, 5, -5, 1};
static const float stick[] = {-4, -1, 3, 2};
static const float ramp[] = {0, TILE, TILE, TILE, TILE, 0};
static const float comb[] = {0, 0, 9, 0, 9, 6, 7, 6, 6, 2, 5, 7, 3, 3, 0, 8};
static const hg_shape parts[] = {{.kind = HG_CIRCLE, .radius = 2, .offset_x = -3},
                                 {.kind = HG_OUTLINE, .points = comb, .point_count = 8}};

typedef struct {
    hg_world *world;
    hg_body map, actors[ACTORS]; /* The first WALKERS actors use the mover. */
    hg_watch watches[WATCHES], unordered;
} scene;

/* ---- Choices ---- */

static uint32_t choices = 2463534242U;

static uint32_t xorshift(uint32_t word)
{
    word ^= word << 13;
    word ^= word >> 17;
    return word ^ word << 5;
}

static uint32_t below(uint32_t limit)
{
    choices = xorshift(choices);
    return (choices >> 8) % limit;
}

/* A multiple of 1/16, from `low` up to but not including `high`. */
static float between(int low, int high)
{
    return (float)low + (float)below((uint32_t)(high - low) * 16) / 16;
}

static hg_shape any_shape(void)
{
    float size = between(2, 6);
    switch (below(SHAPE_KINDS)) {
    case 0:
        return (hg_shape){.kind = HG_BOX, .width = size * 2, .height = size + 1};
    case 1:
        return (hg_shape){.kind = HG_CIRCLE, .radius = size, .offset_x = 1, .offset_y = -2};
    case 2:
        return (hg_shape){.kind = HG_CAPSULE, .radius = 2, .height = size + 4};
    case 3:
        return (hg_shape){
            .kind = HG_CAPSULE, .radius = size / 2, .points = stick, .point_count = 2};
    case 4:
        return (hg_shape){.kind = HG_POLYGON, .points = triangle, .point_count = 3};
    case 5:
        return (hg_shape){.kind = HG_POLYGON, .points = pentagon, .point_count = 5};
    case 6:
        return (hg_shape){.kind = HG_POLYGON, .points = stick, .point_count = 2};
    case 7:
        return parts[1];
    case 8:
        return (hg_shape){
            .kind = HG_CHAIN, .radius = size / 8, .points = pentagon, .point_count = 5};
    default:
        return (hg_shape){.kind = HG_COMPOUND, .offset_y = -size, .parts = parts, .part_count = 2};
    }
}

/* Half of all poses are not turned. */
static hg_pose any_pose(int side)
{
    hg_pose pose = {0};
    pose.x = between(0, side);
    pose.y = between(0, side);
    if (below(2))
        pose.angle = between(-7, 7);
    return pose;
}

static hg_aabb any_box(int side)
{
    hg_aabb box;
    box.min_x = between(0, side);
    box.min_y = between(0, side);
    box.max_x = box.min_x + between(0, 6);
    box.max_y = box.min_y + between(0, 6);
    return box;
}

/* ---- The hash ---- */

static uint32_t hash;

static void fold(uint32_t word)
{
    hash = xorshift(hash ^ word) + 0x9e3779b9U;
}

static void fold_float(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    fold(bits);
}

static void fold_xy(float x, float y)
{
    fold_float(x);
    fold_float(y);
}

/* No call in the scene may fail. */
static uint32_t must(int32_t result)
{
    if (result < 0) {
        fprintf(stderr, "scripted_scene: %s\n", hg_status_text(result));
        exit(EXIT_FAILURE);
    }
    return (uint32_t)result;
}

/* Folds a verdict, a count or a handle, and returns it. */
static uint32_t folded(int32_t result)
{
    fold(must(result));
    return (uint32_t)result;
}

static uint32_t added(const hg_world *world, uint32_t handle)
{
    return folded(handle ? (int32_t)handle : hg_world_error_status(world));
}

static void fold_box(const hg_aabb *box)
{
    fold_xy(box->min_x, box->min_y);
    fold_xy(box->max_x, box->max_y);
}

static void fold_pairs(const hg_pair *pairs, uint32_t count)
{
    fold(count);
    for (uint32_t i = 0; i < count; i++) {
        fold(pairs[i].a);
        fold(pairs[i].b);
    }
}

static void fold_contact(const hg_contact *contact)
{
    fold_xy(contact->normal_x, contact->normal_y);
    fold_xy(contact->depth, contact->t);
    for (size_t i = 0; i < contact->point_count; i++)
        fold_xy(contact->points[2 * i], contact->points[2 * i + 1]);
    fold((uint32_t)contact->tile_column);
    fold((uint32_t)contact->tile_row);
    fold(contact->flags);
    fold(contact->part_a);
    fold(contact->part_b);
}

static void fold_hits(const hg_hit *hits, uint32_t count)
{
    for (uint32_t i = 0; i < count && i < CAPACITY; i++) {
        fold(hits[i].body);
        fold_xy(hits[i].t, hits[i].distance);
        fold_xy(hits[i].x, hits[i].y);
        fold_xy(hits[i].normal_x, hits[i].normal_y);
        fold(hits[i].started_inside);
        fold((uint32_t)hits[i].tile_column);
        fold((uint32_t)hits[i].tile_row);
        fold(hits[i].part);
    }
}

static void fold_bodies(const hg_body *bodies, uint32_t count)
{
    for (uint32_t i = 0; i < count && i < CAPACITY; i++)
        fold(bodies[i]);
}

static void fold_spans(const hg_span *spans, uint32_t count)
{
    for (uint32_t i = 0; i < count && i < CAPACITY; i++) {
        fold_hits(&spans[i].entry, 1);
        fold_hits(&spans[i].exit, 1);
        fold(spans[i].ended_inside);
    }
}

/* Sums do not depend on the order. */
static void fold_unordered_watch(const hg_world *world, hg_watch watch)
{
    uint32_t count, sum = 0;
    const hg_pair *pairs = hg_watch_pairs(world, watch, &count);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t users[2];
        must(hg_body_get_users(world, &pairs[i].a, users, 2));
        sum += (uint32_t)((users[0] + 1) * (users[1] + ACTORS));
    }
    fold(count);
    fold(sum);
}

/* A watch without events or contacts has none to fold. */
static void fold_watch(const hg_world *world, hg_watch watch)
{
    uint32_t count;
    const hg_pair *pairs = hg_watch_pairs(world, watch, &count);
    fold_pairs(pairs, count);
    pairs = hg_watch_entered(world, watch, &count);
    fold_pairs(pairs, count);
    pairs = hg_watch_exited(world, watch, &count);
    fold_pairs(pairs, count);
    const hg_contact *contacts = hg_watch_contacts(world, watch, &count);
    for (uint32_t i = 0; i < count; i++)
        fold_contact(&contacts[i]);
}

static void fold_world(const hg_world *world)
{
    uint64_t state = hg_world_hash(world);
    fold((uint32_t)state);
    fold((uint32_t)(state >> 32));
}

/* ---- Without a world ---- */

static void test_two_shapes(void)
{
    hg_shape a = any_shape();
    hg_shape b = any_shape();
    hg_pose pose_a = any_pose(16);
    hg_pose pose_b = any_pose(16);
    hg_pose way = any_pose(24);
    uint32_t flags = below(2) ? HG_TOUCHING_COUNTS : 0;
    hg_contact contact;
    hg_gap gap;
    hg_hit hit;
    hg_aabb bounds;
    folded(hg_overlap(&a, &pose_a, &b, &pose_b, flags));
    if (folded(hg_collide(&a, &pose_a, &b, &pose_b, flags, &contact)))
        fold_contact(&contact);
    must(hg_distance(&a, &pose_a, &b, &pose_b, &gap));
    fold_float(gap.distance);
    fold_xy(gap.a_x, gap.a_y);
    fold_xy(gap.b_x, gap.b_y);
    fold_hits(&hit, folded(hg_cast(&a, &pose_a, way.x, way.y, &b, &pose_b, flags, &hit)));
    must(hg_shape_bounds(&a, &pose_a, &bounds));
    fold_box(&bounds);
}

static void split_an_outline(void)
{
    enum { POINTS = sizeof comb / sizeof *comb / 2 };
    hg_shape pieces[POINTS];
    float piece_points[6 * POINTS];
    uint32_t count = folded(hg_outline_split(comb, POINTS, pieces, piece_points));
    for (uint32_t piece = 0; piece < count; piece++)
        for (uint32_t i = 0; i < 2 * pieces[piece].point_count; i++)
            fold_float(pieces[piece].points[i]);
}

static void search_boxes(hg_config config)
{
    static hg_aabb boxes[CROWD];
    for (uint32_t i = 0; i < CROWD; i++)
        boxes[i] = any_box(CROWD_SIDE);
    config.flags = HG_TOUCHING_COUNTS;
    hg_broadphase *broadphase = hg_broadphase_create(&config);
    const hg_pair *pairs;
    uint32_t count;
    must(hg_broadphase_pairs(broadphase, boxes, CROWD, &pairs, &count));
    fold_pairs(pairs, count);
    must(hg_broadphase_pairs_between(broadphase, boxes, 300, boxes + 300, 2000, &pairs, &count));
    fold_pairs(pairs, count);
    hg_broadphase_destroy(broadphase);
}

/* ---- A small game ---- */

/* A floor, and above it scattered solids, one-way platforms, ramps and combs. */
static hg_body add_level(hg_world *world)
{
    const hg_tile_type types[TILE_TYPES] = {
        {.kind = HG_TILE_EMPTY},
        {.kind = HG_TILE_SOLID},
        {.kind = HG_TILE_ONE_WAY},
        {.kind = HG_TILE_SOLID, .shape = {.kind = HG_POLYGON, .points = ramp, .point_count = 3}},
        {.kind = HG_TILE_SOLID, .shape = parts[1]}};
    uint16_t tiles[COLUMNS * ROWS];
    for (uint32_t i = 0; i < COLUMNS * ROWS; i++) {
        uint32_t tile = i < COLUMNS * (ROWS - 1) ? below(24) : 1;
        tiles[i] = (uint16_t)(tile < TILE_TYPES ? tile : 0);
    }
    hg_tilemap_def def = {.tiles = tiles,
                          .types = types,
                          .type_count = TILE_TYPES,
                          .columns = COLUMNS,
                          .rows = ROWS,
                          .tile_width = TILE,
                          .x = -32,
                          .y = 4,
                          .layer = LEVEL,
                          .overhang = 1};
    return added(world, hg_tilemap_add(world, &def));
}

static hg_body add_actor(hg_world *world, uint32_t number)
{
    const uint32_t layers[] = {BULLET, PROP, PICKUP};
    hg_body_def def = {.shape = any_shape(), .group = number % 5, .user = number};
    hg_pose pose = any_pose(SIDE);
    def.x = pose.x;
    def.y = pose.y;
    def.angle = pose.angle;
    def.layer = number < WALKERS ? WALKER : layers[number % 3];
    return added(world, hg_body_add(world, &def));
}

static void set_up(scene *game)
{
    const uint32_t watches[WATCHES][3] = {
        {WALKER | PICKUP, WALKER | PICKUP | PROP, HG_WATCH_CONTACTS},
        {WALKER, PICKUP | LEVEL, HG_WATCH_EVENTS},
        {BULLET, PROP | LEVEL, HG_WATCH_SWEPT | HG_WATCH_FIRST},
        {BULLET, BULLET | WALKER, HG_WATCH_SWEPT | HG_WATCH_EVENTS},
        {PROP, PROP | LEVEL, HG_WATCH_CONTACTS | HG_WATCH_FIRST}};
    hg_world *world = game->world;
    game->map = add_level(world);
    for (uint32_t i = 0; i < ACTORS; i++)
        game->actors[i] = add_actor(world, i);
    for (uint32_t i = 0; i < WATCHES; i++)
        game->watches[i] =
            added(world, hg_watch_add(world, watches[i][0], watches[i][1], watches[i][2]));
    game->unordered =
        added(world, hg_watch_add(world, BULLET | PROP, PROP | PICKUP, HG_WATCH_UNORDERED));
}

static void change_an_actor(scene *game)
{
    hg_world *world = game->world;
    uint32_t number = WALKERS + below(ACTORS - WALKERS);
    hg_body body = game->actors[number];
    hg_shape shape = any_shape();
    hg_pose pose = any_pose(SIDE);
    switch (below(12)) {
    case 0:
        must(hg_body_remove(world, body));
        game->actors[number] = add_actor(world, number);
        break;
    case 1:
        must(hg_body_teleport(world, body, pose.x, pose.y));
        break;
    case 2:
        must(hg_body_set_angle(world, body, pose.angle));
        break;
    case 3:
        must(hg_body_set_shape(world, body, &shape));
        break;
    case 4:
        must(hg_body_set_layer(world, body, below(2) ? PROP : PICKUP));
        break;
    case 5:
        must(hg_body_set_group(world, body, below(5)));
        break;
    case 6:
        must(hg_body_set_enabled(world, body, below(3) != 0));
        break;
    case 7:
        must(hg_body_set_one_way(world, body, (int32_t)below(2)));
        break;
    case 8:
        must(hg_body_set_weight(world, body, between(1, 9)));
        break;
    default:
        must(hg_body_set_position(world, body, pose.x, pose.y));
    }
}

static void change_in_batches(const scene *game)
{
    hg_pose poses[2 * BATCH];
    const hg_body *bodies = game->actors + WALKERS + below(ACTORS - WALKERS - 2 * BATCH);
    for (int i = 0; i < 2 * BATCH; i++)
        poses[i] = any_pose(SIDE);
    must(hg_body_set_poses(game->world, bodies, poses, 0, BATCH));
    must(hg_body_teleport_many(game->world, bodies + BATCH, &poses[BATCH].x, sizeof *poses, BATCH));
    float dx = between(-1, 1);
    must(hg_world_shift(game->world, dx, between(-1, 1)));
}

static void change_a_tile(const scene *game)
{
    int32_t column = (int32_t)below(COLUMNS);
    int32_t row = (int32_t)below(ROWS - 1);
    folded(hg_tilemap_get_tile(game->world, game->map, column, row));
    must(hg_tilemap_set_tile(game->world, game->map, column, row, below(TILE_TYPES)));
}

static void fold_move(const hg_move_result *result, const hg_hit *hits)
{
    fold_xy(result->x, result->y);
    fold_xy(result->dx, result->dy);
    fold(result->ground);
    fold(result->ceiling);
    fold(result->wall);
    fold(result->ground_part);
    fold_xy(result->ground_normal_x, result->ground_normal_y);
    fold_xy(result->wall_normal_x, result->wall_normal_y);
    fold(result->hit_count);
    fold_hits(hits, result->hit_count);
    for (uint32_t i = 0; i < result->hit_count && i < CAPACITY; i++) {
        fold_xy(hits[i].mover_x, hits[i].mover_y);
        fold(hits[i].response);
    }
}

static void walk(const scene *game, hg_body body)
{
    const uint32_t flags[] = {0,
                              HG_MOVE_STOP_AT_CEILING,
                              HG_MOVE_CREASE_IS_GROUND,
                              HG_MOVE_PUSH_OUT,
                              HG_MOVE_DRY_RUN,
                              HG_MOVE_DROP_THROUGH};
    hg_world *world = game->world;
    int32_t freed = hg_body_push_out(world, body, &(hg_filter){.layers = LEVEL | PROP}, 6);
    folded(freed == HG_ERROR_CRUSHED ? 2 : freed);

    hg_hit hits[CAPACITY];
    hg_move move = {.slide = LEVEL | PROP,
                    .stop = WALKER,
                    .bounce = BULLET,
                    .cross = PICKUP,
                    .up = {0, -1},
                    .snap = 2,
                    .hits = hits,
                    .hit_capacity = CAPACITY};
    move.dx = between(-10, 10);
    move.dy = between(-6, 12);
    move.flags = flags[below(6)];
    move.step_height = between(0, 5);
    move.corner_nudge = between(0, 3);
    hg_body_response response = {game->map, below(HG_RESPONSE_IGNORE + 1)};
    move.responses = &response;
    move.response_count = below(4) == 0;
    hg_move_result result;
    must(hg_body_move(world, body, &move, &result));
    fold_move(&result, hits);
}

static void walk_in_a_batch(const scene *game)
{
    hg_move moves[BATCH];
    hg_move_result results[BATCH];
    hg_hit hits[BATCH][CAPACITY];
    for (int i = 0; i < BATCH; i++) {
        moves[i] = (hg_move){
            .slide = LEVEL | WALKER, .cross = PICKUP, .hits = hits[i], .hit_capacity = CAPACITY};
        moves[i].dx = between(-10, 10);
        moves[i].dy = between(-10, 10);
    }
    must(hg_body_move_many(game->world, game->actors, moves, results, BATCH));
    for (int i = 0; i < BATCH; i++)
        fold_move(&results[i], hits[i]);
}

static void move_a_platform(const scene *game)
{
    hg_body platform = game->actors[below(ACTORS)], crushed[CAPACITY];
    hg_platform_move move = {
        .riders = WALKER | PICKUP, .walls = LEVEL, .up = {0, -1}, .squeeze = 1};
    move.dx = between(-6, 6);
    move.dy = between(-6, 6);
    move.turn = below(2) ? between(-1, 1) : 0;
    move.flags = below(2) ? HG_PLATFORM_STACKS : 0;
    fold_bodies(crushed,
                folded(hg_body_move_platform(game->world, platform, &move, crushed, CAPACITY)));
}

static void ask(const scene *game)
{
    hg_world *world = game->world;
    hg_body body = game->actors[below(ACTORS)];
    hg_filter filter = {.layers = below(32), .ignore = body};
    filter.group = below(5);
    hg_shape shape = any_shape();
    hg_pose at = any_pose(SIDE);
    hg_aabb box = any_box(SIDE);
    float dx = between(-40, 40);
    float dy = between(1, 40);
    hg_body found[CAPACITY];
    hg_hit hits[CAPACITY];
    fold_bodies(found, folded(hg_query_point(world, at.x, at.y, &filter, found, CAPACITY)));
    fold_bodies(found, folded(hg_query_aabb(world, &box, &filter, found, CAPACITY)));
    fold_bodies(found, folded(hg_query_shape(world, &shape, &at, &filter, found, CAPACITY)));
    fold_bodies(found, folded(hg_query_body(world, body, &filter, found, CAPACITY)));
    fold_hits(hits, folded(hg_query_nearest(world, at.x, at.y, 20, &filter, hits, CAPACITY)));
    fold_hits(hits, folded(hg_cast_ray(world, at.x, at.y, dx, dy, &filter, hits)));
    folded(hg_cast_ray_any(world, at.x, at.y, dx, dy, &filter));
    fold_hits(hits, folded(hg_cast_ray_all(world, at.x, at.y, dx, dy, &filter, hits, CAPACITY)));
    fold_hits(hits, folded(hg_cast_shape(world, &shape, &at, dx, dy, &filter, hits)));
    fold_hits(hits, folded(hg_cast_shape_all(world, &shape, &at, dx, dy, &filter, hits, CAPACITY)));
    hg_span spans[CAPACITY];
    fold_spans(spans,
               folded(hg_cast_ray_spans(world, at.x, at.y, dx, dy, &filter, spans, CAPACITY)));

    hg_contact contact;
    if (folded(hg_body_collide(world, body, game->map, &contact)))
        fold_contact(&contact);
    must(hg_body_get_bounds(world, body, &box));
    fold_box(&box);
    float weight;
    must(hg_body_get_weight(world, body, &weight));
    fold_float(weight);
    fold(hg_body_layer(world, body));
    fold((uint32_t)hg_body_user(world, body));
}

/* The first ray has no length. */
static void cast_a_batch(const scene *game)
{
    hg_ray rays[BATCH];
    for (uint32_t i = 0; i < BATCH; i++) {
        hg_pose from = any_pose(SIDE);
        rays[i] = (hg_ray){from.x, from.y, .ignore = game->actors[below(ACTORS)], .group = i};
        rays[i].dx = (float)i * between(-9, 9);
        rays[i].dy = (float)i * between(-9, 9);
    }
    hg_filter filter = {.layers = PROP | LEVEL | PICKUP};
    hg_hit hits[BATCH];
    uint32_t blocked[BATCH];
    must(hg_cast_ray_many(game->world, rays, &filter, hits, BATCH));
    must(hg_cast_ray_any_many(game->world, rays, &filter, blocked, BATCH));
    for (uint32_t i = 0; i < BATCH; i++) {
        fold_hits(&hits[i], folded(hits[i].body != 0));
        fold(blocked[i]);
    }
}

static void play_a_frame(scene *game)
{
    for (int i = 0; i < 20; i++)
        change_an_actor(game);
    change_in_batches(game);
    change_a_tile(game);
    for (int i = 0; i < 4; i++)
        move_a_platform(game);
    for (int i = 0; i < WALKERS; i++)
        walk(game, game->actors[i]);
    walk_in_a_batch(game);
    must(hg_world_step(game->world));
    for (int i = 0; i < WATCHES; i++)
        fold_watch(game->world, game->watches[i]);
    fold_unordered_watch(game->world, game->unordered);
    hg_separation separation = {.strength = 0.5F, .fixed_layers = PROP};
    must(hg_watch_separate(game->world, game->watches[0], &separation));
    for (int i = 0; i < 8; i++)
        ask(game);
    cast_a_batch(game);
    fold_world(game->world);
}

/* Cells are left out, since each method has its own. */
static void draw(hg_world *world)
{
    enum { LINES = 512 };
    static hg_line lines[LINES];
    uint32_t what = HG_DRAW_SHAPES | HG_DRAW_BOUNDS | HG_DRAW_CONTACTS;
    uint32_t count = folded(hg_world_draw(world, what, &(hg_aabb){40, 40, 80, 80}, lines, LINES));
    for (uint32_t i = 0; i < count && i < LINES; i++) {
        fold_xy(lines[i].x1, lines[i].y1);
        fold_xy(lines[i].x2, lines[i].y2);
        fold(lines[i].kind);
        fold(lines[i].body);
    }
}

/* The last frames are played in a copy, which has been saved and loaded. */
static void play_the_game(hg_config config)
{
    config.flags = HG_ZERO_LENGTH_CASTS;
    hg_world *first = hg_world_create(&config), *copy = hg_world_create(&config);
    scene game = {.world = first};
    set_up(&game);
    for (int frame = 0; frame < FRAMES; frame++)
        play_a_frame(&game);
    must(hg_world_copy(copy, first));
    hg_world_destroy(first);
    static uint32_t bytes[1 << 15];
    size_t size;
    must(hg_world_save(copy, bytes, sizeof bytes, &size));
    fold((uint32_t)size);
    must(hg_world_load(copy, bytes, size));
    hg_body found[CAPACITY];
    fold_bodies(found,
                folded(hg_world_bodies(copy, &(hg_filter){.layers = PROP}, found, CAPACITY)));
    folded(hg_world_watches(copy, NULL, 0));
    game.world = copy;
    for (int frame = 0; frame < REPLAYED_FRAMES; frame++)
        play_a_frame(&game);
    draw(copy);
    hg_world_destroy(copy);
}

/* ---- A crowd ---- */

static void play_the_crowd(const hg_config *config)
{
    static hg_body bodies[CROWD];
    static float xy[2 * CROWD];
    hg_world *world = hg_world_create(config);
    hg_watch watch = added(world, hg_watch_add(world, WALKER, WALKER, HG_WATCH_CONTACTS));
    hg_body_def box = {.shape = {.kind = HG_BOX, .width = 3, .height = 4}};
    hg_body_def circle = {.shape = {.kind = HG_CIRCLE, .radius = 2}};
    for (uint32_t i = 0; i < CROWD; i++)
        bodies[i] = added(world, hg_body_add(world, i % 2 ? &circle : &box));
    for (uint32_t i = 0; i < 2 * CROWD; i++)
        xy[i] = between(0, CROWD_SIDE);
    must(hg_body_set_positions(world, bodies, xy, 0, CROWD));
    must(hg_world_step(world));
    fold_watch(world, watch);
    must(hg_watch_separate(world, watch, NULL));
    must(hg_body_get_positions(world, bodies, xy, 0, CROWD));
    for (uint32_t i = 0; i < 2 * CROWD; i++)
        fold_float(xy[i]);
    fold_world(world);
    hg_world_destroy(world);
}

int main(int argc, char **argv)
{
    uint32_t settings[3] = {0};
    for (int i = 1; i < argc && i <= 3; i++)
        settings[i - 1] = (uint32_t)strtoul(argv[i], NULL, 10);
    hg_config config = {.method = settings[0], .simd = settings[1], .threads = settings[2]};
    if (hg_config_check(&config) == HG_ERROR_UNSUPPORTED)
        return EXIT_SKIPPED;
    must(hg_config_check(&config));

    for (int i = 0; i < 400; i++)
        test_two_shapes();
    split_an_outline();
    search_boxes(config);
    play_the_game(config);
    play_the_crowd(&config);
    printf("%08lx\n", (unsigned long)hash);
    return EXIT_SUCCESS;
}
