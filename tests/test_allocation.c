/* When memory is asked for, and when it is not. */
#include "support/driver.h"
#include "support/fixtures.h"

#include <stdlib.h>

/* Runs `check` for every config, with a ledger for its allocator. */
static void with_every_config(void (*check)(const hg_config *config, ledger *book))
{
    hg_config configs[MAX_CONFIGS];
    for (uint32_t i = all_configs(0, configs); i-- > 0;) {
        ledger book = {0};
        configs[i].allocator = ledger_allocator(&book);
        check(&configs[i], &book);
        assert_int_equal(book.bytes, 0);
    }
}

static void a_reserved_world_never_allocates_whatever_is_done_to_it(void **state)
{
    (void)state;
    const hg_capacity capacity = {.bodies = 400, .polygons = 400, .watches = 16, .pairs = 20000};
    for (uint32_t seed = 0; seed < 6; seed++) {
        choices stream = {.random = {seed}};
        hg_config configs[MAX_CONFIGS];
        uint32_t count = all_configs(seed % 2, configs);
        driver run;
        driver_start(&run, &stream, choose_scene(&stream, 80), configs, count, 0);
        run.scene.has_compounds = false;
        SUCCEED_ON_EACH_WORLD(&run, hg_world_reserve(world, &capacity));
        for (uint32_t i = 0; i < count; i++)
            run.worlds[i].book.requests = 0;
        for (uint32_t frame = 0; frame < 60; frame++) {
            drive_add(&run, 80 - run.state.living);
            drive_watches(&run);
            drive_positions(&run, frame % 2 ? 3 : 80);
            drive_poses(&run, 20);
            drive_shift(&run);
            drive_change(&run);
            drive_query(&run);
            drive_move(&run);
            drive_moves(&run, 3);
            drive_platform(&run);
            drive_push_out(&run);
            drive_step(&run);
            drive_separation(&run);
            drive_remove(&run, 60);
        }
        for (uint32_t i = 0; i < count; i++)
            assert_int_equal(run.worlds[i].book.requests, 0);
        driver_stop(&run);
    }
}

/* Each frame, every pair of a pile ends and as many begin: the most that events can need. */
static void check_exact_reserve(const hg_config *config, ledger *book)
{
    enum { PILE = 80, PAIRS = PILE * (PILE - 1) / 2 };
    hg_world *world = hg_world_create(config);
    hg_world_reserve(world, &(hg_capacity){.bodies = 3 * PILE, .watches = 1, .pairs = PAIRS});
    uint64_t requests = book->requests;
    hg_watch_add(world, 1, 1, HG_WATCH_SWEPT | HG_WATCH_EVENTS);
    hg_body pile[PILE] = {0};
    for (uint32_t frame = 0; frame < 40; frame++) {
        hg_body_remove_many(world, pile, PILE);
        for (uint32_t i = 0; i < PILE; i++)
            pile[i] = add_box(world, 0, 1, 0, 1, 1);
        assert_int_equal(step_world(world).pairs, PAIRS);
    }
    assert_int_equal(book->requests, requests);
    hg_world_destroy(world);
}

static void a_reserve_of_exactly_what_is_used_is_enough(void **state)
{
    (void)state;
    with_every_config(check_exact_reserve);
}

static hg_aabb *boxes_of_layout(layout kind, uint32_t count)
{
    rng random = {kind};
    hg_aabb *boxes = new_array(count, sizeof *boxes);
    for (uint32_t i = 0; i < count; i++)
        boxes[i] = layout_box(kind, &random, count);
    return boxes;
}

static void check_reserved_searches(const hg_config *config, ledger *book)
{
    uint32_t most = config->method == HG_METHOD_GRID ? 20000 : 2000, found;
    hg_broadphase *search = hg_broadphase_create(config);
    assert_int_equal(hg_broadphase_reserve(search, most, 3000000), HG_OK);
    uint64_t requests = book->requests;
    for (uint32_t kind = 0; kind < LAYOUT_ANY_FLOATS; kind++) {
        hg_aabb *boxes = boxes_of_layout(kind, most);
        const hg_pair *pairs;
        assert_int_equal(hg_broadphase_pairs(search, boxes, most >> kind % 2, &pairs, &found),
                         HG_OK);
        assert_int_equal(
            hg_broadphase_pairs_between(search, boxes, 99, boxes + 99, most - 99, &pairs, &found),
            HG_OK);
        free(boxes);
    }
    assert_int_equal(book->requests, requests);
    hg_broadphase_destroy(search);
}

static void a_reserved_broad_phase_never_allocates_on_any_layout(void **state)
{
    (void)state;
    with_every_config(check_reserved_searches);
}

static void play_wave(hg_world *world, layout kind, uint32_t count)
{
    swarm crowd = add_swarm(world, kind, count, 1);
    for (uint32_t frame = 0; frame < 3; frame++) {
        stir_swarm(world, &crowd, frame == 1 ? 3 : count);
        step_world(world);
    }
    hg_body_remove_many(world, crowd.bodies, count);
    step_world(world);
    step_world(world);
    free_swarm(&crowd);
}

static void check_below_peak(const hg_config *config, ledger *book)
{
    hg_world *world = hg_world_create(config);
    hg_watch_add(world, 1, 1, HG_WATCH_EVENTS | HG_WATCH_CONTACTS);
    play_wave(world, LAYOUT_LINE, 1500);
    uint64_t requests = book->requests;
    for (uint32_t wave = 0; wave < 8; wave++)
        play_wave(world, wave % 2 ? LAYOUT_STRAYS : LAYOUT_SCATTERED, 1400 - 100 * wave);
    assert_int_equal(book->requests, requests);
    hg_world_destroy(world);
}

static void nothing_is_allocated_below_an_earlier_peak(void **state)
{
    (void)state;
    with_every_config(check_below_peak);
}

static void check_calls_that_never_allocate(const hg_config *config, ledger *book)
{
    hg_world *world = hg_world_create(config);
    for (uint32_t layer = 0; layer < 32; layer++) {
        swarm crowd = add_swarm(world, LAYOUT_SCATTERED, 1 + 7 * layer, 1U << layer);
        uint64_t requests = book->requests;
        ask_everything(world, crowd.bodies[0]);
        stir_swarm(world, &crowd, crowd.count);
        assert_int_equal(hg_body_remove_many(world, crowd.bodies, layer), HG_OK);
        assert_int_equal(hg_world_refresh(world), HG_OK);
        assert_int_equal(book->requests, requests);
        free_swarm(&crowd);
    }
    hg_world_destroy(world);
}

static void queries_removals_and_refreshes_never_allocate(void **state)
{
    (void)state;
    with_every_config(check_calls_that_never_allocate);
}

enum { PILE_SIZE = 100000, MEMORY_CAP = 64 << 20 };

/* Five billion pairs. A search that went on past the limit would take minutes. */
static void check_pile(const hg_config *config, ledger *book)
{
    book->cap = MEMORY_CAP;
    hg_world *world = hg_world_create(config);
    hg_watch watch = hg_watch_add(world, 1, 1, HG_WATCH_CONTACTS);
    for (uint32_t i = 0; i < PILE_SIZE; i++)
        add_box(world, 0, 1, 0, 1, 1);
    assert_int_equal(hg_world_step(world), HG_ERROR_TOO_MANY_PAIRS);
    assert_int_equal(book->refusals, 0);
    hg_watch_remove(world, watch);
    assert_int_equal(step_world(world).pairs, 0);
    hg_world_destroy(world);
}

static void a_pile_of_billions_of_pairs_is_refused_within_a_memory_cap(void **state)
{
    (void)state;
    with_every_config(check_pile);
}

static void a_pile_that_many_watches_multiply_is_refused_within_a_memory_cap(void **state)
{
    (void)state;
    ledger book = {.cap = 8 * MEMORY_CAP};
    hg_world *world = hg_world_create(&(hg_config){.allocator = ledger_allocator(&book)});
    for (uint32_t i = 0; i < HG_MAX_WATCHES; i++)
        hg_watch_add(world, 1, 1, 0);
    for (uint32_t i = 0; i < 4000; i++)
        add_box(world, 0, 1, 0, 1, 1);
    assert_int_equal(hg_world_step(world), HG_ERROR_TOO_MANY_PAIRS);
    hg_world_destroy(world);
}

static void a_pile_within_the_limit_but_past_the_cap_is_a_status(void **state)
{
    (void)state;
    ledger book = {.cap = 4 << 20};
    hg_world *world = hg_world_create(&(hg_config){.allocator = ledger_allocator(&book)});
    hg_watch_add(world, 1, 1, 0);
    for (uint32_t i = 0; i < 1000; i++)
        add_box(world, 0, 1, 0, 1, 1);
    assert_int_equal(hg_world_step(world), HG_ERROR_MEMORY);
    book.cap = 0;
    assert_int_equal(step_world(world).pairs, 1000 * 999 / 2);
    hg_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reserved_world_never_allocates_whatever_is_done_to_it),
        cmocka_unit_test(a_reserve_of_exactly_what_is_used_is_enough),
        cmocka_unit_test(a_reserved_broad_phase_never_allocates_on_any_layout),
        cmocka_unit_test(nothing_is_allocated_below_an_earlier_peak),
        cmocka_unit_test(queries_removals_and_refreshes_never_allocate),
        cmocka_unit_test(a_pile_of_billions_of_pairs_is_refused_within_a_memory_cap),
        cmocka_unit_test(a_pile_that_many_watches_multiply_is_refused_within_a_memory_cap),
        cmocka_unit_test(a_pile_within_the_limit_but_past_the_cap_is_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
