/* The worlds' lives, the turns that they take, and the calls on a world as a whole. */
#include "driver.h"

#include "saves.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { UNWRITTEN = 0xA5, MOST_FOR_SLOW_METHODS = 3000 };

static void create_world(driven_world *one)
{
    one->config.allocator = ledger_allocator(&one->book);
    uint64_t refusals = one->book.refusals;
    one->world = hg_world_create(&one->config);
    if (one->book.refusals > refusals) {
        REQUIRE(!one->world && one->book.bytes == 0);
        one->world = hg_world_create(&one->config);
    }
    REQUIRE(one->world);
}

static void destroy_world(driven_world *one)
{
    hg_world_destroy(one->world);
    REQUIRE(one->book.bytes == 0);
}

void driver_start(driver *run, choices *stream, driver_scene scene, const hg_config *configs,
                  uint32_t config_count, uint64_t fail_at)
{
    *run = (driver){.stream = stream, .scene = scene, .world_count = config_count};
    run->state.touching = run->saved_state.touching = configs[0].flags & HG_TOUCHING_COUNTS;
    run->worlds[0].book.fail_at = fail_at;
    for (uint32_t i = 0; i < config_count; i++) {
        run->worlds[i].config = configs[i];
        create_world(&run->worlds[i]);
    }
    run->saved.config.flags = configs[0].flags;
    create_world(&run->saved);
    run->compounds = new_array(DRIVER_COMPOUNDS, sizeof *run->compounds);
    rng random = {scene.size + scene.layers};
    hg_aabb box = layout_box(scene.kind, &random, scene.size);
    bool on_lattice = scene.kind == LAYOUT_LATTICE;
    float size = on_lattice ? 2 : fmaxf(fminf(box.max_x - box.min_x, box.max_y - box.min_y), 1e-6F);
    for (uint32_t i = 0; i < DRIVER_COMPOUNDS; i++)
        random_compound(&random, &(sample_space){size, .on_lattice = on_lattice},
                        HG_OUTLINE + i % 3, &run->compounds[i]);
}

void driver_stop(driver *run)
{
    for (uint32_t i = 0; i < run->world_count; i++)
        destroy_world(&run->worlds[i]);
    destroy_world(&run->saved);
    free(run->compounds);
    model_free(&run->state);
    model_free(&run->saved_state);
}

static hg_world *begin_turn(driver *run)
{
    const driven_world *one = &run->worlds[run->turn];
    run->refusals_before = one->book.refusals;
    if (one->book.fail_at > one->book.requests)
        run->hash_before = hg_world_hash(one->world);
    if (run->output)
        memset(run->output, UNWRITTEN, run->output_bytes);
    return one->world;
}

hg_world *driver_first_turn(driver *run, void *output, size_t bytes, bool only_some)
{
    run->turn = only_some ? choose(run->stream, run->world_count) : 0;
    run->turns_left = only_some ? choose(run->stream, run->world_count) : run->world_count - 1;
    run->output = output;
    run->output_bytes = bytes;
    run->is_first_turn = true;
    return begin_turn(run);
}

hg_world *driver_next_turn(driver *run, int64_t result)
{
    const driven_world *one = &run->worlds[run->turn];
    if (one->book.refusals > run->refusals_before) {
        REQUIRE(result == HG_ERROR_MEMORY || result == 0);
        REQUIRE(hg_world_error_status(one->world) == HG_ERROR_MEMORY);
        REQUIRE(hg_world_hash(one->world) == run->hash_before);
        return begin_turn(run);
    }
    if (run->is_first_turn) {
        run->is_first_turn = false;
        run->result = result;
        run->first_output = run->output ? copy_of_array(run->output, run->output_bytes, 1) : NULL;
    }
    REQUIRE(result == run->result && same_bytes(run->output, run->first_output, run->output_bytes));
    if (run->turns_left-- == 0) {
        free(run->first_output);
        return NULL;
    }
    run->turn = (run->turn + 1) % run->world_count;
    return begin_turn(run);
}

static void compare_watch(const hg_world *world, const hg_world *other, hg_watch watch)
{
    const hg_pair *(*const readers[])(const hg_world *, hg_watch, uint32_t *) = {
        hg_watch_pairs, hg_watch_entered, hg_watch_exited};
    uint32_t count, other_count;
    for (int i = 0; i < 3; i++) {
        const hg_pair *pairs = readers[i](world, watch, &count);
        const hg_pair *others = readers[i](other, watch, &other_count);
        REQUIRE(count == other_count && same_bytes(pairs, others, count * sizeof *pairs));
    }
    const hg_contact *contacts = hg_watch_contacts(world, watch, &count);
    const hg_contact *others = hg_watch_contacts(other, watch, &other_count);
    REQUIRE(count == other_count && same_bytes(contacts, others, count * sizeof *contacts));
}

typedef struct {
    hg_pair pair;
    hg_contact contact;
} meeting;

static int compare_meetings(const void *first, const void *second)
{
    return memcmp(first, second, sizeof(hg_pair));
}

static meeting *sorted_meetings(const hg_world *world, hg_watch watch, uint32_t *count)
{
    const hg_pair *pairs = hg_watch_pairs(world, watch, count);
    const hg_contact *contacts = hg_watch_contacts(world, watch, NULL);
    meeting *meetings = new_array(*count, sizeof *meetings);
    for (uint32_t i = 0; i < *count; i++)
        meetings[i] = (meeting){pairs[i], contacts ? contacts[i] : (hg_contact){0}};
    qsort(meetings, *count, sizeof *meetings, compare_meetings);
    return meetings;
}

static void compare_unordered_watch(const hg_world *world, const hg_world *other, hg_watch watch)
{
    uint32_t count, other_count;
    meeting *meetings = sorted_meetings(world, watch, &count);
    meeting *others = sorted_meetings(other, watch, &other_count);
    REQUIRE(count == other_count && same_bytes(meetings, others, count * sizeof *meetings));
    free(meetings);
    free(others);
}

static void compare_worlds(const driver *run)
{
    const hg_world *first = run->worlds[0].world;
    uint64_t hash = hg_world_hash(first);
    for (const driven_world *one = run->worlds; one < run->worlds + run->world_count; one++) {
        hg_stats stats;
        REQUIRE(hg_world_stats(one->world, &stats) == HG_OK);
        REQUIRE(stats.count == run->state.living && stats.bytes <= one->book.bytes);
        if (one->world == first)
            continue;
        for (uint32_t i = 0; i < run->state.watch_count; i++) {
            const model_watch *watch = &run->state.watches[i];
            if (model_is_sorted(watch))
                compare_watch(first, one->world, watch->handle);
            else
                compare_unordered_watch(first, one->world, watch->handle);
        }
        REQUIRE(hg_world_hash(one->world) == hash);
    }
}

void drive_step(driver *run)
{
    SUCCEED_ON_EACH_WORLD(run, hg_world_step(world));
    model_step(&run->state, run->worlds[0].world);
    compare_worlds(run);
    uint64_t pairs = 0;
    for (uint32_t i = 0; i < run->state.watch_count; i++)
        pairs += run->state.watches[i].pair_count;
    hg_stats stats;
    ON_EACH_WORLD(run, (hg_world_stats(world, &stats), (int64_t)stats.pairs));
    REQUIRE((uint64_t)run->result == pairs);
}

/* Of every body that ever was, and of the handle 0. */
static void audit_users(const model *state, const hg_world *world)
{
    uint32_t count = state->count + 1;
    hg_body *handles = new_array(count, sizeof *handles);
    uint64_t *users = new_array(count, sizeof *users);
    for (uint32_t i = 0; i < state->count; i++)
        handles[i] = state->bodies[i].handle;
    memset(users, UNWRITTEN, count * sizeof *users);
    REQUIRE(hg_body_get_users(world, handles, users, count) == HG_OK);
    for (uint32_t i = 0; i < count; i++)
        REQUIRE(users[i] == hg_body_user(world, handles[i]));
    free(handles);
    free(users);
}

static void audit_list(const model *state, const hg_world *world)
{
    hg_body *listed = new_array(state->living, sizeof *listed);
    REQUIRE(hg_world_bodies(world, NULL, listed, state->living) == (int32_t)state->living);
    for (uint32_t i = 0; i < state->living; i++)
        REQUIRE(hg_body_exists(world, listed[i]) && (i == 0 || listed[i - 1] < listed[i]));
    free(listed);
    REQUIRE(hg_world_watches(world, NULL, 0) == (int32_t)state->watch_count);
}

void drive_audit(driver *run)
{
    const hg_world *world = run->worlds[choose(run->stream, run->world_count)].world;
    for (uint32_t i = 0; i < run->state.count; i++)
        model_check_body(&run->state, &run->state.bodies[i], world);
    audit_users(&run->state, world);
    audit_list(&run->state, world);
    for (uint32_t i = 0; i < run->state.watch_count; i++) {
        uint32_t count;
        REQUIRE(hg_watch_pairs(world, run->state.watches[i].handle, &count));
        REQUIRE(count == run->state.watches[i].pair_count);
    }
    compare_worlds(run);
}

static void save_world(driver *run, uint32_t number)
{
    REQUIRE(hg_world_copy(run->saved.world, run->worlds[number].world) == HG_OK);
    model_copy(&run->saved_state, &run->state);
}

static void restore_worlds(driver *run)
{
    size_t size;
    void *bytes = saved_bytes(run->saved.world, &size);
    uint32_t loaders = choose(run->stream, 4); /* none, every other world, or all */
    SUCCEED_ON_EACH_WORLD(run, loaders >> run->turn % 2 & 1
                                   ? hg_world_load(world, bytes, size)
                                   : hg_world_copy(world, run->saved.world));
    REQUIRE(hg_world_hash(run->worlds[0].world) == hg_world_hash(run->saved.world));
    free(bytes);
    model_copy(&run->state, &run->saved_state);
    run->stale_watch = 0;
    compare_worlds(run);
}

void drive_rebirth(driver *run, uint32_t number)
{
    save_world(run, number);
    destroy_world(&run->worlds[number]);
    create_world(&run->worlds[number]);
    restore_worlds(run);
}

void drive_copy(driver *run)
{
    uint32_t number = choose(run->stream, run->world_count), kind = choose(run->stream, 4);
    if (kind == 0)
        drive_rebirth(run, number);
    else if (kind == 1 && run->saved_state.count > 0)
        restore_worlds(run);
    else
        save_world(run, number);
}

void drive_settings(driver *run)
{
    uint32_t kind = choose(run->stream, 3);
    if (kind == 0) {
        ON_SOME_WORLDS(run, NULL, 0, hg_world_refresh(world));
    } else if (kind == 1) {
        uint32_t more = choose(run->stream, 200);
        hg_capacity capacity = {.bodies = run->state.living + more,
                                .polygons = more / 2,
                                .watches = more / 3,
                                .pairs = 2 * more};
        ON_SOME_WORLDS(run, NULL, 0, hg_world_reserve(world, &capacity));
    } else {
        /* Each world has its own method for most of the time. */
        uint32_t method = choose(run->stream, 16);
        bool switches = method <= HG_METHOD_BRUTE && run->scene.size <= MOST_FOR_SLOW_METHODS;
        ON_SOME_WORLDS(
            run, NULL, 0,
            hg_world_set_method(world, switches ? method : run->worlds[run->turn].config.method));
    }
    REQUIRE(run->result == HG_OK);
}

/* One, a few, a tenth or all. */
static uint32_t choose_count(driver *run, uint32_t all)
{
    uint32_t counts[] = {1, 1, 1 + choose(run->stream, 6), all / 10 + 1, all};
    return counts[choose(run->stream, 5)];
}

void driver_act(driver *run)
{
    uint32_t living = run->state.living, size = run->scene.size;
    uint32_t die = choose(run->stream, 84);
    if (die < 10)
        drive_step(run);
    else if (die < 17)
        drive_add(run, choose_count(run, living < size ? size - living : 0));
    else if (die < 21)
        drive_remove(run, choose_count(run, living / (living > size ? 2 : 4)));
    else if (die < 30)
        drive_positions(run, choose_count(run, living));
    else if (die < 42)
        drive_change(run);
    else if (die < 45)
        drive_watches(run);
    else if (die < 47)
        drive_copy(run);
    else if (die < 49)
        drive_settings(run);
    else if (die < 50)
        drive_audit(run);
    else if (die < 52)
        drive_tilemap(run);
    else if (die < 56)
        drive_move(run);
    else if (die < 57)
        drive_platform(run);
    else if (die < 59)
        drive_push_out(run);
    else if (die < 60)
        drive_separation(run);
    else if (die < 62)
        drive_bad_input(run);
    else if (die < 65)
        drive_poses(run, choose_count(run, living));
    else if (die < 66)
        drive_shift(run);
    else if (die < 68)
        drive_weight(run);
    else if (die < 70)
        drive_moves(run, choose_count(run, living));
    else
        drive_query(run);
}
