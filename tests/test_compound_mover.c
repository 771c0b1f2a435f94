/* Outlines, chains and compounds as the mover, and in its way. The y axis points up. */
#include "support/compounds.h"
#include "support/moves.h"
#include "support/require.h"

#include <float.h>
#include <math.h>

static const uint32_t KINDS[] = {HG_OUTLINE, HG_CHAIN, HG_COMPOUND, HG_BOX};

static hg_body add_posed(hg_world *world, const hg_shape *shape, hg_pose pose)
{
    hg_body body = hg_body_add(world, &(hg_body_def){*shape, pose.x, pose.y, .angle = pose.angle});
    REQUIRE(body);
    return body;
}

static sample_space any_space(rng *random)
{
    static const float units[] = {0.02F, 1, 40}, distances[] = {0, 0, 50, -3000};
    bool on_lattice = random_below(random, 3) == 0;
    float unit = on_lattice ? 2 : units[random_below(random, 3)],
          x = unit * distances[random_below(random, 4)];
    return (sample_space){unit, 6 * unit, x, unit * distances[random_below(random, 4)], on_lattice};
}

static float gap_to_others(const hg_world *world, hg_body own, const hg_shape *shape,
                           const hg_pose *pose)
{
    hg_body others[8];
    float least = INFINITY;
    for (int32_t i = hg_world_bodies(world, &(hg_filter){.ignore = own}, others, 8); i-- > 0;) {
        hg_body_def other;
        hg_gap gap;
        REQUIRE(hg_body_get(world, others[i], &other) == HG_OK &&
                hg_distance(shape, pose, &other.shape, &(hg_pose){other.x, other.y, other.angle},
                            &gap) == HG_OK);
        least = fminf(least, gap.distance);
    }
    return least;
}

/* No piece of the mover may come to overlap a piece of the scene, on the way or at the end. */
static void nothing_is_entered_or_crossed_whatever_moves(void **state)
{
    (void)state;
    static compound_sample made, mover;
    uint32_t stopped = 0;
    for (uint32_t seed = 0; seed < 400; seed++) {
        describe_trial("seed %u", seed);
        rng random = {seed};
        sample_space space = any_space(&random);
        double tolerance = 64 * FLT_EPSILON * (fabsf(space.x) + fabsf(space.y) + 30 * space.size);
        hg_world *world = hg_world_create(NULL), *apart = hg_world_create(NULL);
        for (int i = 0; i < 5; i++) {
            random_compound(&random, &space, KINDS[random_below(&random, 4)], &made);
            add_posed(world, &made.shape, made.pose);
            for (uint32_t k = 0; k < made.piece_count; k++)
                add_posed(apart, &made.pieces[k], made.pose);
        }
        random_compound(&random, &space, KINDS[seed % 4], &mover);
        hg_body body = add_posed(world, &mover.shape, mover.pose);
        bool is_free = hg_body_push_out(world, body, NULL, 30 * space.size) >= 0;
        for (int frame = 0; is_free && frame < 12; frame++) {
            REQUIRE(overlap_count(world, body) == 0);
            hg_pose from;
            hg_body_get_pose(world, body, &from);
            hg_move move = {.stop = frame % 2, .up = {0, (float)(frame % 4 == 0)}};
            move.dx = roundf((space.x - from.x) / space.size / 2) * space.size +
                      random_coordinate(&random, &space, 3 * space.size);
            move.dy = roundf((space.y - from.y) / space.size / 2) * space.size +
                      random_coordinate(&random, &space, 3 * space.size);
            hg_move_result result = moved(world, body, move);
            stopped += move.stop && result.hit_count;
            for (int step = 1; move.stop && step <= 8; step++) {
                hg_pose at = {from.x + (result.x - from.x) * (float)step / 8,
                              from.y + (result.y - from.y) * (float)step / 8, from.angle};
                for (uint32_t k = 0; k < mover.piece_count; k++) {
                    hg_body near[8];
                    hg_body_def other;
                    hg_contact contact;
                    for (int32_t n = hg_query_shape(apart, &mover.pieces[k], &at, NULL, near, 8);
                         n-- > 0;)
                        REQUIRE(n >= 8 || (hg_body_get(apart, near[n], &other) == HG_OK &&
                                           (!hg_collide(&mover.pieces[k], &at, &other.shape,
                                                        &(hg_pose){other.x, other.y, other.angle},
                                                        0, &contact) ||
                                            contact.depth <= tolerance)));
                }
            }
            hg_pose end = {result.x, result.y, from.angle};
            REQUIRE(!move.stop || !result.hit_count ||
                    gap_to_others(world, body, &mover.shape, &end) <= tolerance);
        }
        hg_world_destroy(world);
        hg_world_destroy(apart);
    }
    assert_true(stopped > 600);
}

static void a_walker_goes_over_a_chain_as_over_its_segments(void **state)
{
    (void)state;
    enum { POINTS = 60 };
    for (uint32_t seed = 0; seed < 600; seed++) {
        rng random = {seed};
        float points[2 * POINTS] = {0}, radius = seed % 2 ? 0 : 0.5F;
        for (size_t i = 1; i < POINTS; i++) {
            points[2 * i] = points[2 * i - 2] + random_between(&random, 2, 9);
            points[2 * i + 1] = points[2 * i - 1] + random_between(&random, -1.5F, 1.5F);
        }
        hg_world *worlds[] = {hg_world_create(NULL), hg_world_create(NULL)};
        put_shape(worlds[0],
                  (hg_shape){HG_CHAIN, .radius = radius, .points = points, .point_count = POINTS},
                  0, 0);
        for (size_t i = 0; i + 1 < POINTS; i++)
            put_shape(worlds[1],
                      (hg_shape){HG_CAPSULE, .radius = radius, .points = points + 2 * i,
                                 .point_count = 2},
                      0, 0);
        hg_body walkers[] = {put_walker(worlds[0], seed / 2 % WALKER_KINDS, 6, 5, 9),
                             put_walker(worlds[1], seed / 2 % WALKER_KINDS, 6, 5, 9)};
        hg_move_result results[2];
        for (int frame = 0; frame < 100; frame++) {
            for (int i = 0; i < 2; i++)
                results[i] = walked(worlds[i], walkers[i], frame ? 1.5F : 0, frame ? -1 : -30, 2);
            assert_true(results[0].on_ground && results[0].x == results[1].x &&
                        results[0].y == results[1].y);
            assert_in_range(results[0].ground_part, 0, POINTS - 2);
            assert_true(points[2 * results[0].ground_part] < results[0].x + 4 &&
                        points[2 * results[0].ground_part + 2] > results[0].x - 4);
        }
        assert_true(results[0].x > 130);
        hg_world_destroy(worlds[0]);
        hg_world_destroy(worlds[1]);
    }
}

/* It ends within a few floats of where its edge is over the crest. */
static void a_walker_that_just_tops_a_crest_is_on_the_ground(void **state)
{
    const float hill[] = {1080, 9.52F, 1092, 9.25F, 1104, 7.5F};
    put_shape(*state, (hg_shape){HG_CHAIN, .points = hill, .point_count = 3}, 0, 0);
    hg_body box = put_walker(*state, 0, 12, 0, 0);
    for (int i = -20; i <= 20; i++) {
        hg_body_teleport(*state, box, 1099.979F + 0.0001F * (float)i, 40);
        walked(*state, box, 0, -80, 0);
        assert_true(walked(*state, box, -2, -1, 3).on_ground);
    }
}

static void a_walker_that_overhangs_a_crest_by_a_rounding_is_on_the_ground(void **state)
{
    const float hill[] = {294000, 9.4119F, 294012, 9.40535F, 294024, 7.9139F};
    put_shape(*state, (hg_shape){HG_CHAIN, .points = hill, .point_count = 3}, 0, 0);
    hg_body box = put_walker(*state, 0, 12, 0, 0);
    hg_body_teleport(*state, box, 294015.875F, 40);
    walked(*state, box, 0, -80, 0);
    assert_true(walked(*state, box, 2, -1, 3).on_ground);
}

/* A U that opens downward, 30 wide and 20 high, with legs 5 thick. */
static const float ARCH[] = {0, 0, 5, 0, 5, 15, 25, 15, 25, 0, 30, 0, 30, 20, 0, 20};
#define ARCH_SHAPE ((hg_shape){HG_OUTLINE, .points = ARCH, .point_count = 8})

static void an_arch_comes_down_over_a_post_and_is_held_by_it(void **state)
{
    hg_body post = put_block(*state, 10, 14, -50, 0), arch = put_shape(*state, ARCH_SHAPE, 0, 10);
    hg_move_result result = walked(*state, arch, 0, -40, 0);
    assert_true(result.y == -15 && result.ground == post);
    result = walked(*state, arch, 20, -1, 0);
    assert_true(result.x == 5 && result.on_wall && result.wall_normal_x == -1 && result.on_ground);
}

static void a_compound_climbs_a_step_and_rides_a_platform(void **state)
{
    put_block(*state, -50, 40, -10, 0);
    hg_body lift = put_block(*state, 40, 140, -10, 3), arch = put_shape(*state, ARCH_SHAPE, 0, 0);
    hg_body_set_layer(*state, arch, 2);
    for (int frame = 0; frame < 20; frame++)
        moved(*state, arch, (hg_move){3, -1, .up = {0, 1}, .step_height = 4});
    hg_pose pose;
    assert_int_equal(hg_body_move_platform(*state, lift,
                                           &(hg_platform_move){2, 5, .riders = 2, .up = {0, 1}},
                                           NULL, 0),
                     0);
    hg_body_get_pose(*state, arch, &pose);
    assert_true(pose.x == 62 && pose.y == 8);
}

static void a_one_way_chain_is_jumped_through_and_landed_on(void **state)
{
    const float hill[] = {-20, 0, 0, 4, 20, 0};
    hg_body chain = put_shape(*state, (hg_shape){HG_CHAIN, .points = hill, .point_count = 3}, 0, 0);
    hg_body_set_one_way(*state, chain, 1);
    const hg_body movers[] = {put_walker(*state, 0, 4, 10, -40),
                              put_shape(*state, ARCH_SHAPE, -15, -70)};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(walked(*state, movers[i], 0, 100, 0).hit_count, 0);
        hg_move_result result = walked(*state, movers[i], 0, -100, 0);
        assert_int_equal(result.ground, chain);
        assert_near(result.y, i ? 2 : 2.4, 1e-4);
        hg_body_remove(*state, movers[i]);
    }
}

static void a_move_crosses_a_compound_once_and_names_the_first_part(void **state)
{
    const hg_shape parts[] = {{HG_CIRCLE, .radius = 2, .offset_x = 60},
                              {HG_CIRCLE, .radius = 2, .offset_x = 50},
                              ARCH_SHAPE};
    hg_body crossed =
        put_shape(*state, (hg_shape){HG_COMPOUND, .parts = parts, .part_count = 3}, 100, 0);
    const hg_body movers[] = {put_block(*state, 0, 30, 0, 20),
                              put_shape(*state, ARCH_SHAPE, 300, 0)};
    for (uint32_t i = 0; i < 2; i++) {
        hg_hit hits[4];
        hg_move move = {i ? -250 : 250, .cross = 1, .flags = HG_MOVE_DRY_RUN, .hits = hits,
                        .hit_capacity = 4};
        assert_int_equal(moved(*state, movers[i], move).hit_count, 1);
        assert_true(hits->body == crossed && hits->part == (i ? 0 : 2) &&
                    hits->mover_x == (i ? 162 : 70));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_entered_or_crossed_whatever_moves),
        cmocka_unit_test(a_walker_goes_over_a_chain_as_over_its_segments),
        WORLD_TEST(a_walker_that_just_tops_a_crest_is_on_the_ground),
        WORLD_TEST(a_walker_that_overhangs_a_crest_by_a_rounding_is_on_the_ground),
        WORLD_TEST(an_arch_comes_down_over_a_post_and_is_held_by_it),
        WORLD_TEST(a_compound_climbs_a_step_and_rides_a_platform),
        WORLD_TEST(a_one_way_chain_is_jumped_through_and_landed_on),
        WORLD_TEST(a_move_crosses_a_compound_once_and_names_the_first_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
