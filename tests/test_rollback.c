/* Copies and hashes of worlds. */
#include "support/configs.h"
#include "support/fixtures.h"
#include "support/ledger.h"

enum { BULLETS = 400, FRAMES = 40, REPLAYED = 8 };

/* All that a game keeps outside its world. */
typedef struct {
    hg_body bullets[BULLETS], map;
    hg_watch watch;
    rng random;
} game;

static game start_game(hg_world *world)
{
    game play = {.random = {1}};
    play.map =
        hg_tilemap_add(world, &(hg_tilemap_def){.columns = 16, .rows = 16, .tile_width = 32});
    play.watch = hg_watch_add(world, 1, 1, HG_WATCH_EVENTS | HG_WATCH_SWEPT);
    return play;
}

static uint64_t fold_pairs(uint64_t sum, pair_reader read, const hg_world *world, hg_watch watch)
{
    uint32_t count;
    const hg_pair *pairs = read(world, watch, &count);
    for (uint32_t i = 0; i < count; i++)
        sum = (sum * 31 + pairs[i].a) * 31 + pairs[i].b + hg_body_user(world, pairs[i].b);
    return sum;
}

/* It steps first, so that a copy made between frames has moves and removals pending. Returns a sum
 * of the handles, pairs and events. */
static uint64_t play_frame(hg_world *world, game *play)
{
    static const float wedge[] = {0, 0, 9, 0, 0, 6};
    step_world(world);
    uint64_t sum = fold_pairs(0, hg_watch_pairs, world, play->watch);
    sum = fold_pairs(sum, hg_watch_entered, world, play->watch);
    sum = fold_pairs(sum, hg_watch_exited, world, play->watch);
    rng *random = &play->random;
    for (uint32_t i = 0; i < BULLETS; i++) {
        hg_pose at;
        if (hg_body_get_pose(world, play->bullets[i], &at) == HG_OK && random_below(random, 3)) {
            hg_body_set_position(world, play->bullets[i], at.x + 20, at.y - 5);
            continue;
        }
        hg_body_remove(world, play->bullets[i]);
        hg_body_def def = {.shape = {.width = 6, .height = 6}, .user = i};
        if (i % 4 == 0)
            def.shape = (hg_shape){.kind = HG_POLYGON, .points = wedge, .point_count = 3};
        def.x = random_between(random, 0, 512);
        def.y = random_between(random, 0, 512);
        sum = sum * 31 + (play->bullets[i] = hg_body_add(world, &def));
    }
    int32_t column = (int32_t)random_below(random, 16), row = (int32_t)random_below(random, 16);
    assert_int_equal(hg_tilemap_set_tile(world, play->map, column, row, 1), HG_OK);
    return sum;
}

static void replayed_frames_give_the_same_handles_pairs_and_events(void **state)
{
    hg_world *saved = *state;
    hg_config configs[MAX_CONFIGS];
    for (uint32_t i = all_configs(0, configs); i-- > 0;) {
        hg_world *world = hg_world_create(&configs[i]);
        game play = start_game(world);
        for (uint32_t frame = 0; frame < FRAMES; frame += REPLAYED) {
            assert_int_equal(hg_world_copy(saved, world), HG_OK);
            game saved_play = play;
            uint64_t sums[REPLAYED];
            for (uint32_t k = 0; k < REPLAYED; k++)
                sums[k] = play_frame(world, &play);
            uint64_t hash = hg_world_hash(world);
            assert_int_equal(hg_world_copy(world, saved), HG_OK);
            play = saved_play;
            for (uint32_t k = 0; k < REPLAYED; k++)
                assert_int_equal(play_frame(world, &play), sums[k]);
            assert_int_equal(hg_world_hash(world), hash);
        }
        hg_world_destroy(world);
    }
}

static void a_warm_copy_allocates_nothing_in_either_direction(void **state)
{
    (void)state;
    ledger book = {0};
    hg_config config = {.allocator = ledger_allocator(&book)};
    hg_world *world = hg_world_create(&config), *saved = hg_world_create(&config);
    game play = start_game(world);
    for (uint32_t frame = 0; frame < FRAMES; frame++)
        play_frame(world, &play);
    assert_int_equal(hg_world_copy(saved, world), HG_OK);
    uint64_t requests = book.requests;
    for (uint32_t round = 0; round < 5; round++) {
        assert_int_equal(hg_world_copy(world, saved), HG_OK);
        assert_int_equal(hg_world_copy(saved, world), HG_OK);
    }
    assert_int_equal(book.requests, requests);
    hg_world_destroy(world);
    hg_world_destroy(saved);
}

static void a_copy_takes_the_rules_but_keeps_its_own_means(void **state)
{
    hg_world *to = *state;
    hg_world *from =
        hg_world_create(&(hg_config){.flags = HG_TOUCHING_COUNTS, .method = HG_METHOD_BRUTE});
    hg_watch_add(from, 1, 1, 0);
    add_box(from, 0, 1, 0, 1, 1);
    add_box(from, 1, 2, 0, 1, 1);
    assert_int_equal(hg_world_copy(to, from), HG_OK);
    assert_int_equal(hg_world_copy(to, to), HG_OK);
    hg_world_destroy(from);
    hg_stats stats = step_world(to);
    assert_true(stats.pairs == 1 && stats.cells > 0);
}

static hg_status make_change(hg_world *world, const game *play, uint32_t kind)
{
    hg_body body = play->bullets[1];
    hg_pose at;
    hg_body_get_pose(world, body, &at);
    switch (kind) {
    case 0:
        return hg_body_set_position(world, body, at.x + 0.001F, at.y);
    case 1:
        return hg_body_teleport(world, body, at.x, at.y);
    case 2:
        return hg_body_set_angle(world, body, 1);
    case 3:
        return hg_body_set_shape(world, body, &(hg_shape){.width = 6, .height = 7});
    case 4:
        return hg_body_set_layer(world, body, 2);
    case 5:
        return hg_body_set_group(world, body, 2);
    case 6:
        return hg_body_set_enabled(world, body, 0);
    case 7:
        return hg_body_set_one_way(world, body, 1);
    case 8:
        return hg_body_remove(world, body);
    case 9:
        return hg_watch_remove(world, play->watch);
    case 10:
        return hg_tilemap_set_tile(world, play->map, 15, 15,
                                   !hg_tilemap_get_tile(world, play->map, 15, 15));
    default:
        return hg_world_step(world);
    }
}

static void the_hash_sees_every_change_but_that_of_a_user_value(void **state)
{
    hg_world *world = *state, *changed = hg_world_create(NULL);
    game play = start_game(world);
    play_frame(world, &play);
    play_frame(world, &play);
    hg_body_set_position(world, play.bullets[1], -50, -50);
    for (uint32_t kind = 0; kind < 12; kind++) {
        hg_world_copy(changed, world);
        hg_body_set_user(changed, play.bullets[1], 99);
        assert_int_equal(hg_world_hash(changed), hg_world_hash(world));
        assert_int_equal(make_change(changed, &play, kind), HG_OK);
        assert_int_not_equal(hg_world_hash(changed), hg_world_hash(world));
    }
    hg_world_destroy(changed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(replayed_frames_give_the_same_handles_pairs_and_events),
        cmocka_unit_test(a_warm_copy_allocates_nothing_in_either_direction),
        WORLD_TEST(a_copy_takes_the_rules_but_keeps_its_own_means),
        WORLD_TEST(the_hash_sees_every_change_but_that_of_a_user_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
