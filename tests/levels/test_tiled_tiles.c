/* Tiled's tile layers: encodings, flips, offsets, sizes, grids, and what is solid. */
#include "files.h"

#include <stdio.h>
#include <string.h>

/* An L with a long stem and a short foot, which no flip maps onto itself. */
#define ELL "<object id='1' x='0' y='0'><polygon points='0,0 1,0 1,3 2,3 2,4 0,4'/></object>"
#define ELL_AS_JSON                                                                                \
    "{'id':1,'x':0,'y':0,'polygon':[{'x':0,'y':0},{'x':1,'y':0},{'x':1,'y':3},{'x':2,'y':3},"      \
    "{'x':2,'y':4},{'x':0,'y':4}]}"

static void every_encoding_in_xml_and_json_gives_one_world(void **state)
{
    static const struct {
        const char *encoding, *compression, *data;
    } WAYS[] = {
        {"csv", "", "\r\n1,0,2,\r\n0,2147483650,1\r\n"},
        {"", "",
         "<tile gid='1'/><tile/><tile gid='2'/><tile gid='0'/><tile gid='2147483650'/><tile "
         "gid='1'/>"},
        {"base64", "", "AQAAAAAAAAACAAAAAAAAAAIAAIABAAAA"},
        {"base64", "zlib", "eJxjZIAAJgTdwAikAQLkAIc="},
        {"base64", "gzip", "H4sIAAAAAAACA2NkgAAmBN3ACKQB7lo77hgAAAA="},
        {"base64", "zstd", "KLUv/QRYpQAAYAEAAgACAACAAQAAAAIAYOABYAHcuzIs"},
    };
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        put_file(*state, "a.tmx",
                 MAP(TILESET(SHAPED_TILE(
                     "1", ELL)) "<layer width='3' height='2'>" SOLID
                                "<data encoding='%s' compression='%s'>\n  %s\n</data></layer>"),
                 WAYS[i].encoding, WAYS[i].compression, WAYS[i].data);
        hash = i == 0 ? load(*state, "a.tmx") : hash;
        assert_true(load(*state, "a.tmx") == hash);
        char data[128];
        snprintf(data, sizeof data, i < 2 ? "[1,0,2,0,2147483650,1]%.0s" : "'%s'", WAYS[i].data);
        put_file(
            *state, "a.tmj",
            "\xEF\xBB\xBF{'type':'map','orientation':'orthogonal','tilewidth':4,'tileheight':4,"
            "'tilesets':[{'firstgid':1,'tilewidth':4,'tileheight':4,'tiles':[{'id':1,"
            "'objectgroup':{'objects':[" ELL_AS_JSON "]}}]}],'layers':[{'type':'tilelayer',"
            "'width':3,'height':2,'properties':[{'name':'solid','value':true}],"
            "'encoding':'%s','compression':'%s','data':%s}]}",
            WAYS[i].encoding, WAYS[i].compression, data);
        assert_true(load(*state, "a.tmj") == hash);
    }
    expect_solids(*state, 0, 2, 1, "####....#... ####....##.. .......##### ");
}

static void each_flip_has_its_known_answer(void **state)
{
    static const char *const BY_BITS[] = {
        "#... #... #... ##.. ", "#### ...# .... .... ", "##.. #... #... #... ",
        ".... .... ...# #### ", "...# ...# ...# ..## ", "#### #... .... .... ",
        "..## ...# ...# ...# ", ".... .... #... #### ",
    };
    /* The fourth bit is for hexagonal maps, and other maps may have it too. */
    for (uint32_t bits = 0; bits < 16; bits++) {
        put_file(*state, "a.tmx",
                 MAP(TILESET(SHAPED_TILE("0", ELL)) CSV_LAYER("width='1' height='1'", "", "%u")),
                 1 | bits << 28);
        load(*state, "a.tmx");
        expect_solids(*state, 0, 0, 1, BY_BITS[bits / 2]);
    }
}

static void offsets_of_groups_layers_and_tilesets_add_up(void **state)
{
    put_file(
        *state, "a.tmx",
        MAP(TILESET(
            "<tileoffset x='1' y='-1'/>") "<group offsetx='100' offsety='-200'>" SOLID
                                          "<group offsetx='10' offsety='20'>" CSV_LAYER(
                                              "name='deep' width='2' height='1' offsetx='0.5' "
                                              "visible='0'",
                                              "",
                                              "0,1") "<objectgroup offsety='3'><object id='1' "
                                                     "name='box' x='1' y='1' width='2' height='2'/>"
                                                     "</objectgroup></group></group>"));
    load(*state, "a.tmx");
    expect_box(object_named(*state, "deep")->bounds, 110.5F, -180, 118.5F, -176);
    expect_solids(*state, 114.5F, -182, 1, "...... .####. .####. .####. .####. ...... ");
    expect_body_bounds(*state, "box", 111, -176, 113, -174);
}

static void a_large_tile_stands_on_its_cell_unless_it_is_fitted_to_it(void **state)
{
    static const struct {
        const char *attributes;
        uint32_t id;
        const char *solids;
    } CASES[] = {
        {"", 1, "##.. ##.. ##.. ##.. "},
        {"", 1 | 1U << 29, ".... .... #### #### "},
        {"tilerendersize='grid'", 1, ".... .... ##.. ##.. "},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        put_file(*state, "a.tmx",
                 MAP("<tileset firstgid='1' tilewidth='99' tileheight='99' %s><tile id='0'>" SOLID
                     "<image width='4' height='8'/></tile></tileset>" CSV_LAYER(
                         "width='1' height='1'", "", "%u")),
                 CASES[i].attributes, CASES[i].id);
        load(*state, "a.tmx");
        expect_solids(*state, 0, -4, 2, CASES[i].solids);
    }
    put_file(*state, "a.tmx",
             MAP("<tileset firstgid='1' tilewidth='8' tileheight='16' tilerendersize='grid' "
                 "fillmode='preserve-aspect-fit'/>" CSV_LAYER("width='1' height='1'", SOLID, "1")));
    load(*state, "a.tmx");
    expect_solids(*state, 0, 0, 1, ".##. .##. .##. .##. ");
}

static void a_tile_that_is_too_large_for_a_tile_map_is_a_body(void **state)
{
    const bench *at = *state;
    put_file(*state, "a.tmx",
             MAP("<tileset firstgid='1' tilewidth='4' tileheight='400'/>" CSV_LAYER(
                 "width='2' height='1'", SOLID, "0,1")));
    load(*state, "a.tmx");
    uint32_t count;
    assert_true(hg_level_objects(at->level, &count)->kind == HG_OBJECT_TILE && count == 1);
    assert_true(is_solid(at, 5, -395) && !is_solid(at, 5, -397) && !is_solid(at, 3, 0));
}

static void a_tileset_has_all_the_tiles_that_its_picture_holds(void **state)
{
    put_file(*state, "a.tmx",
             MAP("<tileset firstgid='1' tilewidth='4' tileheight='4' tilecount='1'><image "
                 "width='8' height='8'/></tileset>" CSV_LAYER("width='1' height='1'", SOLID, "4")));
    load(*state, "a.tmx");
    expect_solids(*state, 0, 0, 4, "#. ");
}

static void a_tile_may_have_many_shapes_that_reach_past_it(void **state)
{
    put_file(*state, "a.tmx",
             MAP(TILESET(
                 SHAPED_TILE("0", "<object id='1' x='-1' y='0' width='2' height='1'/>"
                                  "<object id='2' x='3' y='4' width='2' height='1' rotation='-90'/>"
                                  "<object id='3' x='0' y='0'><point/></object>"))
                     CSV_LAYER("width='1' height='1'", "", "1")));
    load(*state, "a.tmx");
    expect_solids(*state, -1, 0, 1, "##... ..... ....# ....# ");
}

static void a_tile_with_only_a_marker_has_no_shapes(void **state)
{
    put_file(*state, "a.tmx",
             MAP(TILESET(SHAPED_TILE("0", "<object id='1'/>"))
                     CSV_LAYER("width='1' height='1'", SOLID, "1")));
    load(*state, "a.tmx");
    expect_solids(*state, 0, 0, 2, "## ## ");
}

static void chunks_lie_where_they_say_however_far_apart(void **state)
{
    const bench *at = *state;
    for (int far = 0; far < 2; far++) {
        int column = far ? 1000000 : 2;
        put_file(*state, "a.tmx",
                 "<map infinite='1' tilewidth='4' tileheight='4'>" TILESET(
                     "") "<layer width='9' height='9'>" SOLID "<data encoding='csv'>\n"
                         "<chunk x='-2' y='-1' width='2' height='1'>1,0</chunk>\n"
                         "<chunk x='%d' y='0' width='2' height='2'>0,1,1,0</chunk>\n</data></layer>"
                         "<layer width='9' height='9'><data encoding='csv'/></layer></map>",
                 column);
        load(*state, "a.tmx");
        expect_solids(at, -8, -4, 4, "#. .. ");
        expect_solids(at, 4 * (float)column, 0, 4, ".# #. ");
        assert_int_equal(hg_world_bodies(at->world, NULL, NULL, 0), 1 + far);
    }
}

#define PROPERTY_TILE(id, property)                                                                \
    "<tile id='" id "'><properties><property " property "/></properties></tile>"
#define MIXED_TILES                                                                                \
    TILESET(                                                                                       \
        SHAPED_TILE("0", "<object id='1' x='1' y='1' width='2' height='2'/>") PROPERTY_TILE(       \
            "1", "name='collides' type='bool' value='true'")                                       \
            PROPERTY_TILE("2", "name='Collidable' value='True'") PROPERTY_TILE(                    \
                "3", "name='solid' type='bool' value='false'") "<tile id='4' type='ledge'/><tile " \
                                                               "id='5' class='ice'/>")
#define MIXED_MAP(more)                                                                            \
    MAP(MIXED_TILES CSV_LAYER("name='ground' width='7' height='1'", more, "1,2,3,4,5,6,0"))

static void shapes_and_true_properties_are_solid(void **state)
{
    put_file(*state, "a.tmx", MIXED_MAP(""));
    load(*state, "a.tmx");
    expect_solids(*state, 0, 0, 4, "###.... ");
    put_file(*state, "a.tmx", MIXED_MAP(SOLID));
    load(*state, "a.tmx");
    expect_solids(*state, 0, 0, 4, "######. ");
    assert_false(is_solid(*state, 0.5F, 0.5F));
}

static hg_body_def body_at(const bench *at, float x, float y)
{
    hg_body body = 0;
    hg_body_def def;
    assert_int_equal(hg_query_point(at->world, x, y, NULL, &body, 1), 1);
    hg_body_get(at->world, body, &def);
    return def;
}

static void rules_add_solids_and_set_their_layers(void **state)
{
    bench *at = *state;
    put_file(at, "a.tmx", MIXED_MAP(""));
    at->options.layer = 8;
    USE_RULES(at, {.name = "ledge", .flags = HG_RULE_ONE_WAY}, {.name = "ice", .layer = 2},
              {.name = "lava", .flags = HG_RULE_OPTIONAL});
    load(at, "a.tmx");
    expect_solids(at, 0, 0, 4, "###.##. ");
    assert_true(body_at(at, 2, 2).layer == 8 && body_at(at, 2, 2).flags == 0);
    assert_true(body_at(at, 18, 2).layer == 8 && body_at(at, 18, 2).flags == HG_BODY_ONE_WAY);
    assert_true(body_at(at, 22, 2).layer == 2 && body_at(at, 22, 2).flags == 0);

    USE_RULES(at, {.name = "ice"}, {.name = "ground", .flags = HG_RULE_SKIP});
    load(at, "a.tmx");
    expect_solids(at, 0, 0, 4, ".....#. ");
    uint32_t count;
    const hg_level_name *names = hg_level_names(at->level, &count);
    char list[128] = "";
    for (uint32_t i = 0; i < count; i++)
        snprintf(strchr(list, '\0'), 40, "%u %s %u/%u, ", names[i].kind, names[i].name,
                 names[i].solid_count, names[i].count);
    assert_string_equal(list, "0 ground 1/6, 1 ice 1/1, 1 ledge 0/1, ");
}

static void cells_that_are_not_square_are_solid_as_their_outlines(void **state)
{
    static const struct {
        const char *attributes;
        hg_aabb cell;
        bool has_straight_top;
    } GRIDS[] = {
        {"orientation='isometric'", {32, 16, 64, 32}, false},
        {"orientation='staggered' staggeraxis='y' staggerindex='odd'", {48, 8, 80, 24}, false},
        {"orientation='staggered' staggeraxis='y' staggerindex='even'", {32, 8, 64, 24}, false},
        {"orientation='staggered' staggeraxis='x' staggerindex='odd'", {16, 24, 48, 40}, false},
        {"orientation='hexagonal' staggeraxis='x' staggerindex='even' hexsidelength='16'",
         {24, 16, 56, 32},
         true},
    };
    const bench *at = *state;
    for (size_t i = 0; i < COUNT_OF(GRIDS); i++) {
        put_file(*state, "a.tmx",
                 "<map %s width='2' height='3' tilewidth='32' tileheight='16'>" TILESET("")
                     CSV_LAYER("width='2' height='3'", SOLID, "0,0,0,1,0,0") "</map>",
                 GRIDS[i].attributes);
        load(*state, "a.tmx");
        hg_aabb cell = GRIDS[i].cell, box;
        hg_body_get_bounds(at->world, hg_level_objects(at->level, NULL)->body, &box);
        expect_box(box, cell.min_x, cell.min_y, cell.max_x, cell.max_y);
        assert_false(is_solid(at, cell.min_x + 2, cell.min_y + 2));
        assert_true(is_solid(at, cell.min_x + 9, cell.min_y + 1) == GRIDS[i].has_straight_top);
    }
}

static void shapes_on_an_isometric_tileset_lie_on_its_diamond(void **state)
{
    put_file(*state, "a.tmx",
             "<map orientation='isometric' width='1' height='1' tilewidth='32' tileheight='16'>"
             "<tileset firstgid='1' tilewidth='32' tileheight='50'><grid orientation='isometric' "
             "width='32' height='16'/>" SHAPED_TILE(
                 "0",
                 "<object id='1' x='8' width='8' "
                 "height='16'/>") "</tileset>" CSV_LAYER("width='1' height='1'", "", "1") "</map>");
    load(*state, "a.tmx");
    const bench *at = *state;
    hg_aabb box;
    hg_body_get_bounds(at->world, hg_level_objects(at->level, NULL)->body, &box);
    expect_box(box, 8, 4, 32, 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_TEST(every_encoding_in_xml_and_json_gives_one_world),
        LEVEL_TEST(each_flip_has_its_known_answer),
        LEVEL_TEST(offsets_of_groups_layers_and_tilesets_add_up),
        LEVEL_TEST(a_large_tile_stands_on_its_cell_unless_it_is_fitted_to_it),
        LEVEL_TEST(a_tile_that_is_too_large_for_a_tile_map_is_a_body),
        LEVEL_TEST(a_tileset_has_all_the_tiles_that_its_picture_holds),
        LEVEL_TEST(a_tile_may_have_many_shapes_that_reach_past_it),
        LEVEL_TEST(a_tile_with_only_a_marker_has_no_shapes),
        LEVEL_TEST(chunks_lie_where_they_say_however_far_apart),
        LEVEL_TEST(shapes_and_true_properties_are_solid),
        LEVEL_TEST(rules_add_solids_and_set_their_layers),
        LEVEL_TEST(cells_that_are_not_square_are_solid_as_their_outlines),
        LEVEL_TEST(shapes_on_an_isometric_tileset_lie_on_its_diamond),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
