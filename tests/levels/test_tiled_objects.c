/* Tiled's objects: every kind, turned or not, tiles among them, templates, and looking them up. */
#include "files.h"

#include <math.h>
#include <string.h>

#define SOLID_OBJECTS(objects) "<objectgroup name='things'>" SOLID objects "</objectgroup>"

static void each_kind_of_object_has_its_known_shape(void **state)
{
    static const struct {
        const char *attributes, *contents;
        uint32_t kind;
        hg_aabb bounds;
    } CASES[] = {
        {"width='8' height='4'", "", HG_BOX, {0, 0, 8, 4}},
        {"width='8' height='4' rotation='90'", "", HG_BOX, {-4, 0, 0, 8}},
        {"width='8' height='4' rotation='-180'", "", HG_BOX, {-8, -4, 0, 0}},
        {"width='8' height='4' rotation='30'", "", HG_POLYGON, {-2, 0, 6.928F, 7.464F}},
        {"width='8' rotation='30'", "", HG_POLYGON, {0, 0, 6.928F, 4}},
        {"width='8' height='4'", "<text>a <b/></text>", HG_BOX, {0, 0, 8, 4}},
        {"width='8' height='4'", "<point/>", HG_CIRCLE, {0, 0, 0, 0}},
        {"width='8' height='8' rotation='90'", "<ellipse/>", HG_CIRCLE, {-8, 0, 0, 8}},
        {"width='8' height='4'", "<ellipse/>", HG_POLYGON, {0.039F, 0.02F, 7.961F, 3.98F}},
        {"width='8'", "<ellipse/>", HG_BOX, {0, 0, 8, 0}},
        {"width='4' height='10' rotation='90'", "<capsule/>", HG_CAPSULE, {-10, 0, 0, 4}},
        {"", "<polygon points='0,0 4,0 0,2.5e0 0,0'/>", HG_POLYGON, {0, 0, 4, 2.5F}},
        {"rotation='90'", "<polygon points='0,0 4,0 1,1 0,2'/>", HG_OUTLINE, {-2, 0, 0, 4}},
        {"", "<polyline points='0,0 4,-1 1,1 3,-3'/>", HG_CHAIN, {0, -3, 4, 1}},
        {"width='-8' height='-8'", "<ellipse/>", HG_CIRCLE, {-8, -8, 0, 0}},
        {"", "<polyline points='2,3 2,3'/>", HG_CAPSULE, {2, 3, 2, 3}},
        {"", "<polyline points='2,3'/>", HG_CAPSULE, {2, 3, 2, 3}},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        put_file(*state, "a.tmx",
                 MAP(SOLID_OBJECTS("<object id='7' name='it' x='100' y='-50' %s>%s</object>")),
                 CASES[i].attributes, CASES[i].contents);
        load(*state, "a.tmx");
        hg_body_def def = body_named(*state, "it");
        hg_aabb box = CASES[i].bounds;
        assert_int_equal(def.shape.kind, CASES[i].kind);
        assert_true(def.x == 100 && def.y == -50 && def.user == 7);
        expect_body_bounds(*state, "it", 100 + box.min_x, box.min_y - 50, 100 + box.max_x,
                           box.max_y - 50);
    }
}

static void an_ellipse_is_within_a_hundredth_of_its_radius_all_round(void **state)
{
    put_file(*state, "a.tmx",
             MAP(SOLID_OBJECTS(
                 "<object id='1' x='-100' y='-30' width='200' height='60'><ellipse/></object>")));
    load(*state, "a.tmx");
    for (int i = 0; i < 628; i++) {
        float x = 100 * cosf((float)i / 100), y = 30 * sinf((float)i / 100);
        assert_true(is_solid(*state, 0.99F * x, 0.99F * y) &&
                    !is_solid(*state, 1.01F * x, 1.01F * y));
    }
}

static void a_tile_object_is_aligned_stretched_flipped_and_turned(void **state)
{
    static const struct {
        const char *tileset, *object;
        hg_aabb bounds;
    } CASES[] = {
        {"", "gid='1'", {0, -4, 1, -2}},
        {"", "gid='2'", {0, -4, 4, 0}},
        {"", "gid='1' width='8' height='40'", {0, -40, 2, -20}},
        {"", "gid='2147483649'", {3, -4, 4, -2}},
        {"", "gid='1073741825'", {0, -2, 1, 0}},
        {"", "gid='1' rotation='90'", {2, 0, 4, 1}},
        {"objectalignment='center'", "gid='1'", {-2, -2, -1, 0}},
        {"objectalignment='topright'", "gid='2' width='8' height='2'", {-8, 0, 0, 2}},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        put_file(
            *state, "a.tmx",
            MAP("<tileset firstgid='1' tilewidth='4' tileheight='4' %s>" SHAPED_TILE(
                "0", "<object id='1' width='1' height='2'/>") "</tileset>" SOLID_OBJECTS("<object "
                                                                                         "id='1' "
                                                                                         "name='it'"
                                                                                         " %s/>")),
            CASES[i].tileset, CASES[i].object);
        load(*state, "a.tmx");
        hg_aabb box = CASES[i].bounds;
        expect_body_bounds(*state, "it", box.min_x, box.min_y, box.max_x, box.max_y);
    }
}

static void objects_on_an_isometric_map_are_where_they_are_drawn(void **state)
{
    put_file(
        *state, "a.tmx",
        "<map orientation='isometric' width='4' height='2' tilewidth='32' tileheight='16'>" TILESET(
            "") SOLID_OBJECTS("<object id='1' name='cell' x='16' y='0' width='16' height='16'/>"
                              "<object id='2' name='tile' x='16' y='16' gid='1'/>") "</map>");
    load(*state, "a.tmx");
    expect_body_bounds(*state, "cell", 32, 8, 64, 24);
    expect_body_bounds(*state, "tile", 30, 12, 34, 16);
}

static void templates_and_tilesets_are_found_from_their_own_files(void **state)
{
    put_file(*state, "art/tiles.tsj",
             "{'type':'tileset','tilewidth':4,'tileheight':4,'tiles':[{'id':2,'type':'crate',"
             "'properties':[{'name':'solid','value':true}],"
             "'objectgroup':{'objects':[{'id':1,'template':'parts/half.tx','x':0,'y':2}]}}]}");
    put_file(*state, "art/parts/half.tx", "<template><object width='4' height='2'/></template>");
    put_file(*state, "things/crate.tx",
             "<template><tileset firstgid='11' source='..\\art\\tiles.tsj'/>"
             "<object name='plain' gid='13' width='8' height='8'/></template>");
    put_file(*state, "things/ball.tj",
             "{'type':'template','object':{'class':'ball','ellipse':true,'point':false,'width':2,"
             "'height':2,'properties':[{'name':'collides','value':true}]}}");
    put_file(*state, "maps/a.tmx",
             MAP(TILESET(
                 "") "<objectgroup>"
                     "<object id='4' template='../things/crate.tx' x='10'/>"
                     "<object id='3' template='../things/crate.tx' name='wide' width='16'/>"
                     "<object id='2' template='../things/ball.tj' y='20'/>"
                     "<object id='1' template='../things/ball.tj' name='ghost'><properties>"
                     "<property name='collides' type='bool' value='false'/></properties></object>"
                     "</objectgroup>"));
    load(*state, "maps/a.tmx");
    expect_body_bounds(*state, "plain", 10, -4, 18, 0);
    expect_body_bounds(*state, "wide", 0, -4, 16, 0);
    assert_string_equal(object_named(*state, "wide")->class_name, "crate");
    const bench *at = *state;
    assert_true(is_solid(at, 1, 21) && !is_solid(at, 0.1F, 20.1F));
    assert_true(object_named(at, "ghost")->body == 0);
}

static void objects_are_listed_and_found_though_not_solid(void **state)
{
    bench *at = *state;
    put_file(
        at, "a.tmx",
        MAP(TILESET(SHAPED_TILE(
            "0", "<object id='1' width='1' height='1'/>")) "<objectgroup name='\xC3\xA9tage'>"
                                                           "<object id='9' name='door' type='exit' "
                                                           "x='5' y='6' width='2' height='1' "
                                                           "rotation='90'/>"
                                                           "<object id='3' class='door' x='1' "
                                                           "y='2'><point/></object>"
                                                           "<object id='5' type='coin' gid='1'/>"
                                                           "<object id='6' type='route'><polygon "
                                                           "points='0,0 2,2 2,0 "
                                                           "0,2'/></object></objectgroup>"));
    USE_RULES(at, {.name = "exit", .layer = 4});
    load(at, "a.tmx");
    uint32_t count;
    const hg_level_object *all = hg_level_objects(at->level, &count),
                          *door = object_named(at, "door");
    assert_true(count == 4 && all[0].id == 3 && all[0].x == 1 && all[0].y == 2 && door == &all[3]);
    assert_true(!all[0].body && !all[1].body && !all[2].body && body_named(at, "exit").layer == 4);
    assert_true(fabsf(door->angle - 1.5708F) < 1e-4F && door->kind == HG_OBJECT_PLACED);
    assert_string_equal(door->layer_name, "\xC3\xA9tage");
    expect_box(door->bounds, 4, 6, 5, 8);
    expect_box(object_named(at, "coin")->bounds, 0, -4, 4, 0);
    assert_ptr_equal(hg_level_find_id(at->level, hg_body_user(at->world, door->body)), door);
    assert_true(!hg_level_find_id(at->level, 4) && !hg_level_find_id(at->level, 0));
    assert_true(!hg_level_find(at->level, "") && !hg_level_find(at->level, "window"));
    assert_true(!hg_level_find(NULL, "door") && !hg_level_names(NULL, &count) && count == 0);
}

static void a_level_joins_what_the_world_holds(void **state)
{
    bench *at = *state;
    hg_body hero = hg_body_add(
        at->world, &(hg_body_def){.shape = {.width = 2, .height = 2}, .layer = 2, .user = 77});
    hg_watch watch = hg_watch_add(at->world, 2, 1, HG_WATCH_EVENTS);
    hg_world_step(at->world);
    put_file(at, "a.tmx", MAP(SOLID_OBJECTS("<object id='1' name='wall' width='4' height='4'/>")));
    at->level = hg_level_load(at->world, "a.tmx", &at->options, NULL);
    hg_world_step(at->world);
    uint32_t count;
    const hg_pair *entered = hg_watch_entered(at->world, watch, &count);
    assert_true(count == 1 && entered->a == hero && entered->b == object_named(at, "wall")->body);
    assert_int_equal(hg_body_user(at->world, hero), 77);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_TEST(each_kind_of_object_has_its_known_shape),
        LEVEL_TEST(an_ellipse_is_within_a_hundredth_of_its_radius_all_round),
        LEVEL_TEST(a_tile_object_is_aligned_stretched_flipped_and_turned),
        LEVEL_TEST(objects_on_an_isometric_map_are_where_they_are_drawn),
        LEVEL_TEST(templates_and_tilesets_are_found_from_their_own_files),
        LEVEL_TEST(objects_are_listed_and_found_though_not_solid),
        LEVEL_TEST(a_level_joins_what_the_world_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
