/* The Nth request for memory is refused, for every N. The call must give a status, change nothing,
 * leak nothing, and work when it is tried again. */
#include "support/check.h"
#include "support/driver.h"

/* Every kind of call, in a world that keeps outgrowing its memory. */
static void run_script(driver *run)
{
    for (uint32_t round = 0; round < 3; round++) {
        drive_new_watch(run, UINT32_MAX, round + 1, round * 7 + HG_WATCH_EVENTS * (round == 0));
        drive_new_watch(run, UINT32_MAX, 1, HG_WATCH_UNORDERED | HG_WATCH_CONTACTS * (round % 2));
        drive_add(run, 2 + 9 * round);
        drive_tilemap(run);
        for (uint32_t i = 0; i < 8; i++)
            drive_change(run);
        drive_positions(run, run->state.living);
        drive_poses(run, run->state.living);
        drive_shift(run);
        drive_weight(run);
        drive_step(run);
        drive_query(run);
        drive_move(run);
        drive_moves(run, 3);
        drive_platform(run);
        drive_push_out(run);
        drive_separation(run);
        drive_remove(run, 2);
    }
    uint32_t other_method = (run->worlds[0].config.method + 1) % 4;
    SUCCEED_ON_EACH_WORLD(run, hg_world_set_method(world, other_method));
    hg_capacity capacity = {.bodies = 60, .polygons = 60, .watches = 70, .pairs = 900};
    SUCCEED_ON_EACH_WORLD(run, hg_world_reserve(world, &capacity));
    drive_step(run);
    drive_rebirth(run, 0);
    drive_positions(run, 2);
    drive_step(run);
    drive_audit(run);
}

static void a_world_survives_the_failure_of_any_one_allocation(void **state)
{
    (void)state;
    hg_config configs[MAX_CONFIGS];
    for (uint32_t i = all_configs(0, configs); i-- > 0;) {
        uint64_t fail_at = 0;
        for (bool was_refused = true; was_refused;) {
            describe_trial("Config %u, allocation %u.", i, (unsigned)++fail_at);
            choices stream = {.random = {i}};
            driver run;
            driver_start(&run, &stream, (driver_scene){LAYOUT_LATTICE, 30, 2, 5, 0, true},
                         (hg_config[]){configs[i], {0}}, 2, fail_at);
            run_script(&run);
            was_refused = run.worlds[0].book.refusals > 0;
            driver_stop(&run);
        }
        assert_true(fail_at > 100);
    }
}

/* Searches more boxes each time, and returns a sum of all the pairs. */
static uint64_t search_growing_scenes(const hg_config *config, const ledger *book,
                                      const hg_aabb *boxes, uint32_t most)
{
    hg_broadphase *search = hg_broadphase_create(config);
    assert_int_equal(!search, book->refusals);
    search = search ? search : hg_broadphase_create(config);
    uint64_t sum = 0;
    for (uint32_t count = most / 64, round = 0; count <= most;) {
        const hg_pair *pairs = NULL;
        uint32_t found = 0;
        uint64_t refusals = book->refusals;
        hg_status status =
            round % 3 == 0 ? hg_broadphase_pairs(search, boxes, count, &pairs, &found)
            : round % 3 == 1
                ? hg_broadphase_reserve(search, count, count)
                : hg_broadphase_pairs_between(search, boxes, count / 2, boxes + count / 2,
                                              count / 2, &pairs, &found);
        assert_int_equal(status, book->refusals > refusals ? HG_ERROR_MEMORY : HG_OK);
        for (uint32_t i = 0; i < found; i++)
            sum = (sum * 31 + pairs[i].a) * 31 + pairs[i].b;
        round += status == HG_OK;
        count <<= status == HG_OK;
    }
    hg_broadphase_destroy(search);
    assert_int_equal(book->bytes, 0);
    return sum;
}

static void a_broad_phase_survives_the_failure_of_any_one_allocation(void **state)
{
    (void)state;
    enum { BOXES = 1024 };
    hg_aabb boxes[BOXES];
    rng random = {1};
    for (uint32_t i = 0; i < BOXES; i++)
        boxes[i] = layout_box(LAYOUT_LATTICE, &random, BOXES / 8);
    hg_config configs[MAX_CONFIGS];
    for (uint32_t i = all_configs(0, configs); i-- > 0;) {
        ledger book = {0};
        configs[i].allocator = ledger_allocator(&book);
        uint64_t expected = search_growing_scenes(&configs[i], &book, boxes, BOXES);
        for (uint64_t fail_at = book.requests; fail_at > 0; fail_at--) {
            book = (ledger){.fail_at = fail_at};
            assert_int_equal(search_growing_scenes(&configs[i], &book, boxes, BOXES), expected);
            assert_int_equal(book.refusals, 1);
        }
    }
}

/* A call that is never tried again leaves some arrays larger than others. */
static void a_world_plays_on_after_a_reserve_that_failed_halfway(void **state)
{
    (void)state;
    const hg_capacity capacity = {.bodies = 5000, .polygons = 500, .watches = 200, .pairs = 5000};
    for (uint32_t allowed = 0;; allowed++) {
        describe_trial("After %u allocations.", allowed);
        choices stream = {.random = {allowed}};
        driver run;
        driver_start(&run, &stream, (driver_scene){LAYOUT_LATTICE, 60, 32, 2, 0, true},
                     (hg_config[]){{.method = allowed % 2}, {0}}, 2, 0);
        drive_watches(&run);
        drive_add(&run, 20);
        drive_step(&run);
        driven_world *first = &run.worlds[0];
        first->book.fail_at = first->book.requests + allowed + 1;
        hg_status status = hg_world_reserve(first->world, &capacity);
        first->book.fail_at = 0;
        for (uint32_t action = 0; action < 60; action++)
            driver_act(&run);
        driver_stop(&run);
        if (status == HG_OK)
            break;
        assert_int_equal(status, HG_ERROR_MEMORY);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_survives_the_failure_of_any_one_allocation),
        cmocka_unit_test(a_broad_phase_survives_the_failure_of_any_one_allocation),
        cmocka_unit_test(a_world_plays_on_after_a_reserve_that_failed_halfway),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
