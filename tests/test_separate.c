/* hg_watch_separate: a few bodies exactly, and its promises on bits, copies and memory. */
#include "support/chase.h"
#include "support/check.h"
#include "support/configs.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void assert_at(const game *play, uint32_t enemy, float x, float y)
{
    assert_below(length_between(play->at[enemy], (point){x, y}), 1e-3);
}

static void two_bodies_of_any_shape_end_just_apart_each_moving_half(void **state)
{
    (void)state;
    const uint32_t watch_flags[] = {0, HG_WATCH_CONTACTS, HG_WATCH_SWEPT, HG_WATCH_FIRST};
    const float places[] = {0, -700, 65530, 16000000};
    rng random = {1};
    uint32_t overlapping = 0;
    for (uint32_t round = 0; round < 3000; round++) {
        hg_config config = {.flags = random_below(&random, 2) ? HG_TOUCHING_COUNTS : 0};
        game *play = new_game(&config, watch_flags[random_below(&random, 4)]);
        float place = places[random_below(&random, 4)], scatter = round % 10 ? 15 : 0;
        hg_body a = add_enemy(play, random_below(&random, SHAPE_COUNT), place, -place);
        float x = place + scatter * random_between(&random, -1, 1);
        float y = scatter * random_between(&random, -1, 1) - place;
        hg_body b = add_enemy(play, random_below(&random, SHAPE_COUNT), x, y);
        hg_contact contact = {.depth = 0};
        overlapping += (uint32_t)hg_body_collide(play->world, a, b, &contact);
        step_and_separate(play);
        double tolerance = 1e-3 + 4e-7 * fabsf(place);
        assert_int_equal(hg_body_collide(play->world, a, b, NULL), 0);
        assert_below(fabs(length_between(play->at[0], (point){place, -place}) - contact.depth / 2),
                     tolerance);
        assert_below(fabs(length_between(play->at[1], (point){x, y}) - contact.depth / 2),
                     tolerance);
        end_game(play);
    }
    assert_in_range(overlapping, 2500, 2999);
}

static void two_bodies_share_the_push_however_long_one_presses(void **state)
{
    (void)state;
    game *play = new_game(NULL, 0);
    hg_body pusher = add_enemy(play, CIRCLE, 0, 0);
    add_enemy(play, CIRCLE, 20, 0);
    for (int frame = 1; frame <= 10; frame++) {
        hg_body_set_position(play->world, pusher, play->at[0].x + 2, 0);
        step_and_separate(play);
        assert_at(play, 0, (float)frame, 0);
        assert_at(play, 1, (float)frame + 20, 0);
    }
    end_game(play);
}

static void two_bodies_share_the_push_by_their_weights(void **state)
{
    (void)state;
    const float weights[] = {1e-6F, 0.25F, 1, 3, 50, 1e6F};
    for (uint32_t i = 0; i < COUNT_OF(weights) * COUNT_OF(weights); i++) {
        float left = weights[i % COUNT_OF(weights)], right = weights[i / COUNT_OF(weights)];
        game *play = new_game(NULL, 0);
        hg_body a = add_enemy(play, i % 2, 0, 0), b = add_enemy(play, i / 2 % 2, 12, 0);
        assert_int_equal(hg_body_set_weight(play->world, a, left), HG_OK);
        assert_int_equal(hg_body_set_weight(play->world, b, right), HG_OK);
        step_and_separate(play);
        assert_at(play, 0, -8 * right / (left + right), 0);
        assert_at(play, 1, 12 + 8 * left / (left + right), 0);
        assert_int_equal(hg_body_collide(play->world, a, b, NULL), 0);
        end_game(play);
    }
}

static float weight_of(const hg_world *world, hg_body body)
{
    float weight = 0;
    assert_int_equal(hg_body_get_weight(world, body, &weight), HG_OK);
    return weight;
}

static void a_weight_is_hashed_copied_and_not_inherited(void **state)
{
    (void)state;
    const hg_body_def plain = {.shape = enemy_shapes[BOX]};
    hg_world *world = hg_world_create(NULL), *copy = hg_world_create(NULL);
    hg_body body = hg_body_add(world, &plain);
    uint64_t hashes[4];
    const float weights[] = {1, 2, 1, 3};
    for (uint32_t i = 0; i < COUNT_OF(weights); i++) {
        assert_int_equal(hg_body_set_weight(world, body, weights[i]), HG_OK);
        assert_int_equal(hg_world_copy(copy, world), HG_OK);
        assert_true(weight_of(copy, body) == weights[i]);
        hashes[i] = hg_world_hash(world);
        assert_int_equal(hg_world_hash(copy), hashes[i]);
    }
    assert_true(hashes[0] == hashes[2] && hashes[0] != hashes[1] && hashes[1] != hashes[3]);
    hg_body_def def;
    hg_body_get(world, body, &def);
    assert_int_equal(def.flags, 0);
    /* Enough for slots to be used again. */
    for (int round = 0; round < 5000; round++) {
        hg_body passing = hg_body_add(world, &plain);
        assert_true(weight_of(world, passing) == 1);
        assert_int_equal(hg_body_set_weight(world, passing, 7), HG_OK);
        hg_body_remove(world, passing);
        hg_world_step(world);
    }
    assert_true(weight_of(world, body) == 3);
    hg_world_destroy(world);
    hg_world_destroy(copy);
}

static void a_bad_weight_is_named_and_changes_nothing(void **state)
{
    (void)state;
    const float weights[] = {NAN, INFINITY, 0, -1, 9e-7F, 1.1e6F};
    game *play = new_game(NULL, 0);
    hg_body body = add_enemy(play, BOX, 0, 0);
    for (uint32_t i = 0; i < COUNT_OF(weights); i++) {
        assert_int_equal(hg_body_set_weight(play->world, body, weights[i]),
                         i < 2 ? HG_ERROR_NOT_FINITE : HG_ERROR_RANGE);
        assert_non_null(strstr(hg_world_error(play->world), "weight"));
    }
    float weight = weight_of(play->world, body);
    assert_true(weight == 1);
    assert_int_equal(hg_body_set_weight(NULL, body, 2), HG_ERROR_ARGUMENT);
    assert_int_equal(hg_body_set_weight(play->world, 0, 2), HG_ERROR_STALE);
    assert_int_equal(hg_body_get_weight(play->world, 0, &weight), HG_ERROR_STALE);
    assert_int_equal(hg_body_get_weight(play->world, body, NULL), HG_ERROR_ARGUMENT);
    end_game(play);
}

static void a_lower_strength_undoes_that_share(void **state)
{
    (void)state;
    game *play = new_game(NULL, 0);
    add_enemy(play, BOX, 0, 0);
    add_enemy(play, BOX, 12, 1);
    add_enemy(play, CIRCLE, 100, 0);
    add_fixed_wall(play, 112, 0, 20, 100);
    play->separation.strength = 0.25F;
    step_and_separate(play);
    assert_at(play, 0, -1, 0);
    assert_at(play, 1, 13, 1);
    assert_at(play, 2, 98, 0);
    end_game(play);
}

static void fixed_bodies_push_all_the_way_and_never_move(void **state)
{
    (void)state;
    game *play = new_game(NULL, 0);
    hg_body enemy = add_enemy(play, CIRCLE, 60, 0);
    hg_body rock =
        add_chaser(play, (hg_body_def){.shape = {HG_CIRCLE, .radius = 100}, .layer = WALL});
    step_and_separate(play);
    assert_at(play, 0, 110, 0);
    assert_int_equal(hg_body_collide(play->world, enemy, rock, NULL), 0);
    assert_true(play->at[1].x == 0 && play->at[1].y == 0);

    hg_body_set_position(play->world, enemy, 60, 0);
    play->separation.fixed_layers = ENEMY | WALL;
    step_and_separate(play);
    assert_at(play, 0, 60, 0);
    end_game(play);
}

static void a_push_passes_only_to_neighbours_that_the_watch_would_pair(void **state)
{
    (void)state;
    const hg_body_def thirds[] = {{.shape = enemy_shapes[BOX], .x = 35},
                                  {.shape = enemy_shapes[BOX], .x = 35, .layer = OTHER},
                                  {.shape = enemy_shapes[BOX], .x = 35, .group = 7},
                                  {.shape = enemy_shapes[BOX], .x = 35, .flags = HG_BODY_DISABLED}};
    for (uint32_t i = 0; i < COUNT_OF(thirds); i++) {
        game *play = new_game(NULL, 0);
        add_enemy(play, BOX, 0, 0);
        hg_body_set_group(play->world, add_enemy(play, BOX, 14, 0), 7);
        add_chaser(play, thirds[i]);
        step_and_separate(play);
        assert_below(fabs(play->at[2].x - (i == 0 ? 36 + 1 / 3.0 : 35)), 0.05);
        end_game(play);
    }
}

static void pairs_are_taken_as_they_stand_after_the_step(void **state)
{
    (void)state;
    game *play = new_game(NULL, 0);
    for (int pair = 0; pair < 6; pair++) {
        add_enemy(play, CIRCLE, 0, (float)pair * 100);
        add_enemy(play, CIRCLE, 10, (float)pair * 100);
    }
    assert_int_equal(hg_world_step(play->world), HG_OK);
    hg_body_remove(play->world, play->bodies[1]);
    play->bodies[1] = 0;
    hg_body_set_enabled(play->world, play->bodies[3], 0);
    hg_body_set_layer(play->world, play->bodies[5], OTHER);
    hg_body_set_position(play->world, play->bodies[7], 21, 300);
    hg_body_set_position(play->world, play->bodies[9], 0, 416);
    hg_body_set_layer(play->world, play->bodies[11], WALL);
    separate_enemies(play);
    for (uint32_t pair = 0; pair < 4; pair++)
        assert_at(play, 2 * pair, 0, (float)pair * 100);
    assert_at(play, 3, 10, 100);
    assert_at(play, 5, 10, 200);
    assert_at(play, 7, 21, 300);
    assert_at(play, 8, 0, 398);
    assert_at(play, 10, -10, 500);
    end_game(play);
}

static void bodies_that_only_crossed_on_a_swept_watch_stay_put(void **state)
{
    (void)state;
    game *play = new_game(NULL, HG_WATCH_SWEPT);
    add_enemy(play, CIRCLE, 0, 0);
    hg_body_set_position(play->world, add_enemy(play, CIRCLE, -50, 0), 50, 0);
    step_and_separate(play);
    uint32_t count;
    hg_watch_pairs(play->world, play->watch, &count);
    assert_int_equal(count, 1);
    assert_at(play, 0, 0, 0);
    assert_at(play, 1, 50, 0);
    end_game(play);
}

static void add_busy_scene(game *play)
{
    add_room(play, false);
    add_enemies(play, 100, MIXED, (point){60, 50}, 0);
    add_enemies(play, 60, CIRCLE, (point){200, 200}, 60);
}

static void every_method_gives_the_same_bits(void **state)
{
    (void)state;
    hg_config configs[MAX_CONFIGS];
    uint64_t first = 0;
    for (uint32_t i = 0, count = all_configs(0, configs); i < count; i++) {
        game *play = new_game(&configs[i], 0);
        add_busy_scene(play);
        /* A query between frames leaves the trees in another order. */
        for (uint32_t frame = 0; frame < 20; frame++) {
            play_frames(play, 1);
            if ((frame + i) % 3 == 0)
                hg_world_refresh(play->world);
        }
        first = i == 0 ? hg_world_hash(play->world) : first;
        assert_int_equal(hg_world_hash(play->world), first);
        end_game(play);
    }
}

static void a_copy_carries_what_the_crowd_remembers(void **state)
{
    (void)state;
    for (int frames_before = 0; frames_before <= 10; frames_before += 10) {
        game *play = new_game(NULL, 0);
        hg_world *saved = hg_world_create(NULL);
        add_busy_scene(play);
        play_frames(play, frames_before);
        assert_int_equal(hg_world_copy(saved, play->world), HG_OK);
        play_frames(play, 3);
        uint64_t first_time = hg_world_hash(play->world);

        assert_int_equal(hg_world_copy(play->world, saved), HG_OK);
        assert_int_equal(hg_world_hash(play->world), hg_world_hash(saved));
        hg_body_get_positions(play->world, play->bodies, &play->at->x, 0, play->count);
        play_frames(play, 3);
        assert_int_equal(hg_world_hash(play->world), first_time);
        hg_world_destroy(saved);
        end_game(play);
    }
}

static void the_hash_covers_what_the_crowd_remembers_until_it_forgets(void **state)
{
    (void)state;
    game *pushed = new_game(NULL, 0), *placed = new_game(NULL, 0);
    add_enemies(pushed, 30, CIRCLE, pushed->goal, 0);
    add_enemies(placed, 30, CIRCLE, placed->goal, 0);
    step_and_separate(pushed);
    hg_world_step(placed->world);
    hg_body_set_positions(placed->world, placed->bodies, &pushed->at->x, 0, placed->count);
    assert_int_not_equal(hg_world_hash(pushed->world), hg_world_hash(placed->world));
    for (int i = 0; i < 5; i++) {
        hg_world_step(pushed->world);
        hg_world_step(placed->world);
    }
    assert_int_equal(hg_world_hash(pushed->world), hg_world_hash(placed->world));
    end_game(pushed);
    end_game(placed);
}

/* The context is how many more allocations may succeed. */
static void *allocate_while_allowed(void *context, size_t bytes)
{
    int *allowed = context;
    return (*allowed)-- > 0 ? malloc(bytes) : NULL;
}

static void release_block(void *context, void *memory, size_t bytes)
{
    (void)context;
    (void)bytes;
    free(memory);
}

static void a_lack_of_memory_moves_nothing(void **state)
{
    (void)state;
    int allowed, failures = 0;
    hg_config config = {.allocator = {allocate_while_allowed, release_block, &allowed, NULL}};
    for (hg_status status = HG_ERROR_MEMORY; status != HG_OK; failures += status != HG_OK) {
        allowed = 100000;
        game *play = new_game(&config, 0);
        add_busy_scene(play);
        hg_world_step(play->world);
        uint64_t before = hg_world_hash(play->world);
        allowed = failures;
        status = hg_watch_separate(play->world, play->watch, NULL);
        assert_true(status == HG_OK || status == HG_ERROR_MEMORY);
        assert_int_equal(hg_world_hash(play->world) == before, status != HG_OK);
        allowed = 100000;
        separate_enemies(play);
        end_game(play);
    }
    assert_int_not_equal(failures, 0);
}

static void a_reserved_world_separates_without_allocating(void **state)
{
    (void)state;
    int allowed = 100000;
    hg_config config = {.allocator = {allocate_while_allowed, release_block, &allowed, NULL}};
    game *play = new_game(&config, 0);
    hg_capacity capacity = {.bodies = 240, .polygons = 20, .watches = 1, .pairs = 6000};
    assert_int_equal(hg_world_reserve(play->world, &capacity), HG_OK);
    allowed = 0;
    add_busy_scene(play);
    assert_int_equal(hg_body_set_weight(play->world, play->bodies[0], 5), HG_OK);
    play_frames(play, 10);
    assert_int_equal(allowed, 0);
    end_game(play);
}

static void bad_arguments_are_named_and_move_nothing(void **state)
{
    (void)state;
    const struct {
        hg_separation separation;
        hg_status status;
        const char *name;
    } cases[] = {{{.strength = NAN}, HG_ERROR_NOT_FINITE, "strength"},
                 {{.strength = -0.5F}, HG_ERROR_RANGE, "strength"},
                 {{.strength = 1.5F}, HG_ERROR_RANGE, "strength"},
                 {{.reserved = {[5] = 1}}, HG_ERROR_ARGUMENT, "reserved"}};
    game *play = new_game(NULL, 0);
    add_enemies(play, 2, CIRCLE, play->goal, 0);
    hg_world_step(play->world);
    uint64_t before = hg_world_hash(play->world);
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(hg_watch_separate(play->world, play->watch, &cases[i].separation),
                         cases[i].status);
        assert_non_null(strstr(hg_world_error(play->world), cases[i].name));
    }
    assert_int_equal(hg_watch_separate(NULL, play->watch, NULL), HG_ERROR_ARGUMENT);
    assert_int_equal(hg_watch_separate(play->world, 0, NULL), HG_ERROR_STALE);
    assert_int_equal(hg_world_hash(play->world), before);
    end_game(play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_bodies_of_any_shape_end_just_apart_each_moving_half),
        cmocka_unit_test(two_bodies_share_the_push_however_long_one_presses),
        cmocka_unit_test(two_bodies_share_the_push_by_their_weights),
        cmocka_unit_test(a_weight_is_hashed_copied_and_not_inherited),
        cmocka_unit_test(a_bad_weight_is_named_and_changes_nothing),
        cmocka_unit_test(a_lower_strength_undoes_that_share),
        cmocka_unit_test(fixed_bodies_push_all_the_way_and_never_move),
        cmocka_unit_test(a_push_passes_only_to_neighbours_that_the_watch_would_pair),
        cmocka_unit_test(pairs_are_taken_as_they_stand_after_the_step),
        cmocka_unit_test(bodies_that_only_crossed_on_a_swept_watch_stay_put),
        cmocka_unit_test(every_method_gives_the_same_bits),
        cmocka_unit_test(a_copy_carries_what_the_crowd_remembers),
        cmocka_unit_test(the_hash_covers_what_the_crowd_remembers_until_it_forgets),
        cmocka_unit_test(a_lack_of_memory_moves_nothing),
        cmocka_unit_test(a_reserved_world_separates_without_allocating),
        cmocka_unit_test(bad_arguments_are_named_and_move_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
