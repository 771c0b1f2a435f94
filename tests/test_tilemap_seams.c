/* Where tiles meet, nothing slips through and nothing finds a surface. y points down. */
#include "support/check.h"
#include "support/random.h"
#include "world/world.h"

#include <math.h>

enum { SIDE = 8 };

/* `rows` are strings of SIDE characters, up to a NULL: a space, # for solid, _ for a low half,
 * / for a slope or - for one-way. */
static hg_body add_picture(hg_world *world, const char *const *rows, float size, float corner)
{
    static const char keys[] = " #_/-";
    const float slope[] = {0, size, size, size, size, 0};
    const hg_tile_type types[] = {
        {.kind = HG_TILE_EMPTY},
        {.kind = HG_TILE_SOLID},
        {HG_TILE_SOLID, .shape = {.width = size,
                                  .height = size / 2,
                                  .offset_x = size / 2,
                                  .offset_y = size * 0.75F}},
        {HG_TILE_SOLID, .shape = {HG_POLYGON, .points = slope, .point_count = 3}},
        {.kind = HG_TILE_ONE_WAY}};
    uint16_t tiles[SIDE * SIDE] = {0};
    for (int row = 0; rows[row]; row++)
        for (int column = 0; column < SIDE; column++)
            tiles[row * SIDE + column] = (uint16_t)(strchr(keys, rows[row][column]) - keys);
    hg_body map = hg_tilemap_add(world, &(hg_tilemap_def){tiles, types, COUNT_OF(types), SIDE, SIDE,
                                                          size, .x = corner, .y = corner});
    assert_int_not_equal(map, 0);
    return map;
}

#define PICTURE(...) ((const char *const[]){__VA_ARGS__, NULL})
#define BLOCK PICTURE("########", "########", "########", "########")

static int open_world(void **state)
{
    *state = hg_world_create(NULL);
    return !*state;
}

static int close_world(void **state)
{
    hg_world_destroy(*state);
    return 0;
}

static bool meets_map(hg_world *world, hg_body map, hg_body_def def, hg_contact *contact)
{
    hg_body body = hg_body_add(world, &def);
    int32_t verdict = hg_body_collide(world, body, map, contact);
    assert_int_equal(hg_body_collide(world, body, map, NULL), verdict);
    assert_int_equal(hg_body_remove(world, body), HG_OK);
    return verdict == 1;
}

static void a_point_on_a_seam_is_in_the_later_tile_alone(void **state)
{
    hg_body map = add_picture(*state, PICTURE("#       "), 16, 0);
    assert_int_equal(hg_query_point(*state, 0, 0, NULL, NULL, 0), 1);
    assert_int_equal(hg_query_point(*state, 16, 8, NULL, NULL, 0), 0);
    assert_int_equal(hg_query_point(*state, 8, 16, NULL, NULL, 0), 0);
    hg_tilemap_set_tile(*state, map, 1, 0, 1);
    assert_int_equal(hg_query_point(*state, 16, 8, NULL, NULL, 0), 1);
}

static void a_ray_down_a_seam_hits_the_surface(void **state)
{
    add_picture(*state, BLOCK, 16, 0);
    hg_hit hit;
    assert_int_equal(hg_cast_ray(*state, 16, -8, 0, 32, NULL, &hit), 1);
    assert_true(hit.t == 0.25F && hit.normal_x == 0 && hit.normal_y == -1 && !hit.started_inside);
    assert_true(hit.tile_column == 0 && hit.tile_row == 0);
}

static void a_cast_that_lands_on_a_seam_gets_the_normal_of_the_wall(void **state)
{
    add_picture(*state, BLOCK, 16, 0);
    const hg_shape shapes[] = {
        {0}, {.width = 4, .height = 4}, {HG_CIRCLE, .radius = 2}, {.width = 4}};
    for (uint32_t i = 0; i < COUNT_OF(shapes); i++) {
        for (int y = 12; y <= 20; y++) {
            for (int slant = -1; slant <= 1; slant++) {
                hg_hit hit;
                hg_pose from = {-10, (float)(y - 8 * slant), 0};
                assert_int_equal(
                    hg_cast_shape(*state, &shapes[i], &from, 16, 16 * (float)slant, NULL, &hit), 1);
                assert_true(hit.normal_x == -1 && hit.normal_y == 0);
            }
        }
    }
}

static void a_ray_along_a_floor_from_a_seam_meets_no_wall(void **state)
{
    add_picture(*state, BLOCK, 16, 0);
    hg_hit hit;
    assert_int_equal(hg_cast_ray(*state, 32, 0, 40, 0, NULL, &hit), 1);
    assert_true(hit.t == 0 && hit.normal_y == -1 && !hit.started_inside);
}

static void no_ray_slips_between_tiles_that_share_a_corner(void **state)
{
    const float size = 0.32F, corner = 100.7F;
    add_picture(*state,
                PICTURE("       #", "      # ", "     /  ", "    #   ", "   /    ", "  /     ",
                        " #      ", "#       "),
                size, corner);
    rng random = {1};
    for (int i = 0; i < 20000; i++) {
        float column = (float)(1 + random_below(&random, SIDE - 1));
        float x = corner + size * column, y = corner + size * (SIDE - column);
        float dx = random_between(&random, 0.01F, 1), dy = random_between(&random, 0.01F, 1);
        assert_int_equal(hg_cast_ray_any(*state, x - dx, y - dy, 2 * dx, 2 * dy, NULL), 1);
    }
}

static void what_has_no_width_is_inside_a_block_on_its_seams_too(void **state)
{
    hg_body map = add_picture(*state, BLOCK, 16, 0);
    hg_contact contact;
    assert_true(meets_map(*state, map, (hg_body_def){.x = 32, .y = 32}, &contact));
    assert_true(meets_map(*state, map, (hg_body_def){{.width = 40}, .x = 50, .y = 16}, &contact));
    assert_true(meets_map(*state, map, (hg_body_def){{.height = 8}, .x = 32, .y = -1}, &contact));
    assert_true(contact.normal_y == 1 && contact.depth == 3);
    assert_false(meets_map(*state, map, (hg_body_def){.x = 32}, &contact));
    assert_false(meets_map(*state, map, (hg_body_def){{.width = 40}, .x = 50}, &contact));
    assert_false(meets_map(*state, map, (hg_body_def){{.height = 8}, .x = 32, .y = -4}, &contact));

    hg_hit hit;
    assert_int_equal(hg_cast_ray(*state, 32, 4, 5, 0, NULL, &hit), 1);
    assert_true(hit.started_inside && hit.normal_y == -1);
    assert_int_equal(hg_query_nearest(*state, 32, 4, 1, NULL, &hit, 1), 1);
    assert_true(hit.started_inside && hit.x == 32 && hit.y == 0);
}

static void a_segment_does_not_slide_into_a_seam(void **state)
{
    add_picture(*state, BLOCK, 16, 0);
    hg_hit hit;
    hg_shape needle = {.height = 4};
    assert_int_equal(hg_cast_shape(*state, &needle, &(hg_pose){32, -10, 0}, 0, 16, NULL, &hit), 1);
    assert_true(hit.t == 0.5F && hit.normal_y == -1);
    assert_int_equal(hg_cast_shape(*state, &needle, &(hg_pose){0, -10, 0}, 0, 16, NULL, &hit), 0);
    assert_int_equal(hg_cast_shape(*state, &needle, &(hg_pose){32, -2, 0}, 0, -9, NULL, &hit), 0);
}

/* Sinks random shapes a little into a straight surface through (x, y), whose inward normal is
 * (normal_x, normal_y), anywhere within two tiles of that point. */
static void check_sunk_shapes(hg_world *world, hg_body map, float size, hg_pose surface,
                              float normal_x, float normal_y)
{
    rng random = {7};
    for (int i = 0; i < 3000; i++) {
        float girth = size * random_between(&random, 0.1F, 0.6F);
        const hg_shape shapes[] = {{.width = girth, .height = size},
                                   {.width = girth / 20, .height = size},
                                   {HG_CIRCLE, .radius = girth},
                                   {HG_CAPSULE, .height = 3 * girth, .radius = girth}};
        hg_body_def def = {.shape = shapes[i % 4],
                           .angle = i % 3 ? 0 : random_between(&random, 0, 6)};
        hg_hit landing;
        float along =
            size * ((float)random_below(&random, 3) - 1 + random_between(&random, -0.3F, 0.3F));
        hg_pose from = {surface.x + along * normal_y - 2 * size * normal_x,
                        surface.y - along * normal_x - 2 * size * normal_y, def.angle};
        assert_int_equal(hg_cast_shape(world, &def.shape, &from, 3 * size * normal_x,
                                       3 * size * normal_y, NULL, &landing),
                         1);
        assert_float_equal(landing.normal_x, -normal_x, 1e-4);
        float depth = size * random_between(&random, 0.005F, 0.08F);
        def.x = from.x + (landing.distance + depth) * normal_x;
        def.y = from.y + (landing.distance + depth) * normal_y;
        hg_contact contact;
        assert_true(meets_map(world, map, def, &contact));
        assert_float_equal(contact.normal_x, normal_x, 1e-4);
        assert_float_equal(contact.normal_y, normal_y, 1e-4);
        assert_float_equal(contact.depth, depth, 1e-3 * size);
    }
    hg_body_remove(world, map);
}

static void a_shape_sunk_into_a_floor_or_slope_gets_its_normal(void **state)
{
    const float sizes[] = {16, 0.32F}, corner = 3.3F, diagonal = sqrtf(0.5F);
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        float size = sizes[i], middle = corner + 4 * size;
        hg_body map = add_picture(*state, BLOCK, size, corner);
        check_sunk_shapes(*state, map, size, (hg_pose){middle, corner, 0}, 0, 1);
        map = add_picture(*state, PICTURE("##--#-##"), size, corner);
        check_sunk_shapes(*state, map, size, (hg_pose){middle, corner, 0}, 0, 1);
        map = add_picture(*state, PICTURE("________"), size, corner);
        check_sunk_shapes(*state, map, size, (hg_pose){middle, corner + size / 2, 0}, 0, 1);
        map = add_picture(*state,
                          PICTURE("       /", "      /#", "     /##", "    /###", "   /####",
                                  "  /#####", " /######", "/#######"),
                          size, corner);
        check_sunk_shapes(*state, map, size, (hg_pose){middle, middle, 0}, diagonal, diagonal);
    }
}

static void a_contact_names_the_deepest_tile(void **state)
{
    hg_body map = add_picture(*state, PICTURE("  #     ", "###     "), 16, 0);
    hg_body_def box = {{.width = 8, .height = 8}, .x = 29, .y = 14};
    hg_contact contact;
    assert_true(meets_map(*state, map, box, &contact));
    assert_true(contact.tile_column == 1 && contact.tile_row == 1 && contact.depth == 2);
    box.x = 31;
    assert_true(meets_map(*state, map, box, &contact));
    assert_true(contact.tile_column == 2 && contact.tile_row == 0 && contact.depth == 3);
}

static bool count_one_way(void *context, const hgi_piece *piece)
{
    *(int *)context += piece->one_way;
    return true;
}

static void a_one_way_map_makes_all_its_pieces_one_way(void **state)
{
    hg_body map = add_picture(*state, PICTURE("#- /    "), 16, 0);
    for (int one_way = 0; one_way < 2; one_way++) {
        int count = 0;
        hg_body_set_one_way(*state, map, one_way);
        hgi_collider_visit(hgi_collider_of(hgi_store_of(*state), hgi_slot_of(map)),
                           &(hg_aabb){0, 0, 64, 8}, count_one_way, &count);
        assert_int_equal(count, one_way ? 3 : 1);
    }
}

#define IN_A_WORLD(test) cmocka_unit_test_setup_teardown(test, open_world, close_world)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(a_point_on_a_seam_is_in_the_later_tile_alone),
        IN_A_WORLD(a_ray_down_a_seam_hits_the_surface),
        IN_A_WORLD(a_cast_that_lands_on_a_seam_gets_the_normal_of_the_wall),
        IN_A_WORLD(a_ray_along_a_floor_from_a_seam_meets_no_wall),
        IN_A_WORLD(no_ray_slips_between_tiles_that_share_a_corner),
        IN_A_WORLD(what_has_no_width_is_inside_a_block_on_its_seams_too),
        IN_A_WORLD(a_segment_does_not_slide_into_a_seam),
        IN_A_WORLD(a_shape_sunk_into_a_floor_or_slope_gets_its_normal),
        IN_A_WORLD(a_contact_names_the_deepest_tile),
        IN_A_WORLD(a_one_way_map_makes_all_its_pieces_one_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
