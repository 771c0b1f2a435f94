/* What the reader refuses, and what it says. Each refusal leaves the world as it was. */
#include "files.h"
#include "support/require.h"

#include <stdlib.h>
#include <string.h>

/* A sound wall comes first, so that there is something to take back. */
#define WALL                                                                                       \
    TILESET(SHAPED_TILE("1", "<object id='4'><polygon points='0,0 2,2 2,0 0,2'/></object>"))       \
    CSV_LAYER("name='wall' width='1' height='1'", SOLID, "1")
#define AFTER_A_WALL(layers) MAP(WALL "" layers "")
#define BAD_DATA(attributes, data)                                                                 \
    AFTER_A_WALL("<layer name='L' width='3' height='2'><data " attributes ">" data                 \
                 "</data></layer>")
#define BAD_OBJECT(object) AFTER_A_WALL("<objectgroup name='L'>" SOLID object "</objectgroup>")

static void a_fault_is_named_with_its_file_layer_and_object(void **state)
{
    static const struct {
        const char *text;
        hg_status status;
        const char *words;
    } CASES[] = {
        {"", HG_ERROR_FORMAT, "a.tmx: it is neither JSON nor sound XML"},
        {"<map>\n<layer>\n</map>", HG_ERROR_FORMAT, "mismatched tag (line 3)"},
        {"{'a':\n[1,}", HG_ERROR_FORMAT, "a.tmx: line 2: the JSON is malformed"},
        {"{} {}", HG_ERROR_FORMAT, "malformed"},
        {"<svg/>", HG_ERROR_FORMAT, "neither a Tiled map nor an LDtk project"},
        {"<tileset/>", HG_ERROR_FORMAT, "it is a tileset, and not a map"},
        {"<!DOCTYPE map [<!ENTITY a 'aa'>]><map/>", HG_ERROR_FORMAT, "DOCTYPE"},
        {"<map tileheight='4'/>", HG_ERROR_FORMAT, "\"tilewidth\" is missing"},
        {"<map orientation='oblique' tilewidth='4' tileheight='4'/>", HG_ERROR_FORMAT,
         "\"oblique\", and must be one of \"orthogonal\""},
        {"<map orientation='hexagonal' hexsidelength='9' tilewidth='4' tileheight='4'/>",
         HG_ERROR_FORMAT, "too small"},
        {"{'type':'map','tilewidth':4,'tileheight':4,'layers':{}}", HG_ERROR_FORMAT,
         "\"layers\" must be an array"},
        {"{'type':'map','tilewidth':4,'tileheight':4,'layers':[{'name':7}]}", HG_ERROR_FORMAT,
         "\"name\" must be text"},
        {"{'type':'map','tilewidth':4,'tileheight':4,'layers':[{'name':'\xE9t\xE9'}]}",
         HG_ERROR_FORMAT, "not UTF-8"},
        {MAP(""), HG_ERROR_ARGUMENT, "nothing is solid, for it has no tiles or objects"},
        {MAP("<tileset firstgid='1' source='gone.tsx'/>"), HG_ERROR_FORMAT, "a.tmx: gone.tsx: "},
        {MAP(CSV_LAYER("name='L' width='1' height='1'", "", "1")), HG_ERROR_FORMAT,
         "no tileset has the tile 1"},
        {BAD_DATA("encoding='csv'", "1,1,1,1,1"), HG_ERROR_FORMAT,
         "a.tmx: layer \"L\": the data has too few tiles for 3 columns and 2 rows"},
        {BAD_DATA("encoding='csv'", "1,1,1,1,1,1,1"), HG_ERROR_FORMAT, "too many"},
        {BAD_DATA("encoding='csv'", "1,1,-1,1,1,1"), HG_ERROR_FORMAT,
         "tile 3 of the CSV is \"-1\""},
        {BAD_DATA("encoding='csv'", "1,1,1,1,4294967296,1"), HG_ERROR_FORMAT, "tile 5 of the CSV"},
        {BAD_DATA("encoding='csv'", "1,1,1,1,10,1"), HG_ERROR_FORMAT,
         "column 1, row 1: tile 9 of \"set\": the tileset has no such tile"},
        {BAD_DATA("encoding='csv'", "0,0,2,0,0,0"), HG_ERROR_SELF_CROSSING,
         "layer \"L\": column 2, row 0: tile 1 of \"set\": shape 4: "},
        {BAD_DATA("encoding='csv'", ""), HG_ERROR_FORMAT, "too few"},
        {BAD_DATA("", "<tile/>"), HG_ERROR_FORMAT, "too few"},
        {BAD_DATA("encoding='base64'", "AQAA*AAA"), HG_ERROR_FORMAT, "not base64"},
        {BAD_DATA("encoding='base64' compression='lz4'", "AAAA"), HG_ERROR_FORMAT, "\"lz4\""},
        {BAD_DATA("encoding='base64' compression='zlib'", "eJxjZIAAJgTdwAik"), HG_ERROR_FORMAT,
         "cut short"},
        {BAD_DATA("encoding='base64' compression='zlib'",
                  "eNrtwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB"),
         HG_ERROR_FORMAT, "too many"},
        {BAD_DATA("encoding='base64' compression='zstd'", "KLUv/QRYTQAAEAAAAQAbzg6w4LR8tw=="),
         HG_ERROR_FORMAT, "too long"},
        {BAD_DATA("encoding='csv'", "<chunk x='16' y='0' width='2' height='1'>1</chunk>"),
         HG_ERROR_FORMAT, "the chunk at column 16, row 0: the data has too few"},
        {BAD_OBJECT("<object id='7' name='knot'><polygon points='0,0 2,2 2,0 0,2'/></object>"),
         HG_ERROR_SELF_CROSSING, "a.tmx: layer \"L\": object 7 \"knot\": "},
        {BAD_OBJECT("<object id='7' x='1,5'/>"), HG_ERROR_FORMAT,
         "object 7: \"x\" must be a number from -16777216 to 16777216, not \"1,5\""},
        {MAP("<tileset firstgid='1' tilewidth='-1'/>"), HG_ERROR_FORMAT,
         "\"tilewidth\" must be a number from 0"},
        {MAP("<tileset firstgid='1' source='a.tmx'/>"), HG_ERROR_FORMAT, "a.tmx is not a tileset"},
        {BAD_OBJECT("<object id='7' y='nan'/>"), HG_ERROR_FORMAT, "\"y\" must be"},
        {BAD_OBJECT("<object id='7'><polygon points='0,0 2,x'/></object>"), HG_ERROR_FORMAT,
         "\"points\" must be like"},
        {BAD_OBJECT("<object id='7'><polyline points=''/></object>"), HG_ERROR_FORMAT,
         "it has no points"},
        {BAD_OBJECT("<object id='7' template='gone.tx'/>"), HG_ERROR_FORMAT, "object 7: gone.tx: "},
        {BAD_OBJECT("<object id='7' template='a.tmx'/>"), HG_ERROR_FORMAT,
         "a.tmx is not a template"},
        {AFTER_A_WALL("<objectgroup offsetx='16000000'>" SOLID
                      "<object id='7' x='16000000'/></objectgroup>"),
         HG_ERROR_RANGE, "object 7: "},
        {AFTER_A_WALL(CSV_LAYER("width='16385' height='1'", "", "1")), HG_ERROR_LIMIT,
         "at most 16384 columns or rows"},
        {AFTER_A_WALL(CSV_LAYER("width='16384' height='16384'", "", "1")), HG_ERROR_LIMIT,
         "at most 64000000 tiles"},
    };
    bench *at = *state;
    hg_body_remove(at->world, hg_body_add(at->world, &(hg_body_def){0}));
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        put_file(at, "a.tmx", "%s", CASES[i].text);
        expect_refusal(at, "a.tmx", CASES[i].status, CASES[i].words);
    }
}

static char *repeated(const char *text, size_t count)
{
    size_t length = strlen(text);
    char *all = new_array(count * length + 1, 1);
    for (size_t i = 0; i < count * length; i++)
        all[i] = text[i % length];
    return all;
}

static void input_past_a_limit_is_refused(void **state)
{
    static const struct {
        const char *start, *first, *second, *end;
        size_t count;
        hg_status status;
        const char *words;
    } CASES[] = {
        {"<map>", "<group>", "</group>", "</map>", 100, HG_ERROR_LIMIT, "at most 100 deep"},
        {"<map tilewidth='1' tileheight='1'>", "<group>", "</group>", "</map>", 65, HG_ERROR_LIMIT,
         "at most 64 deep"},
        {"{'a':", "[", "]", "}", 5000, HG_ERROR_FORMAT, "nested over"},
        {"{'a':[", ",,,,,,,,", "", "]}", 2000000, HG_ERROR_LIMIT, "at most 16000000 JSON values"},
        {"<map tilewidth='1' tileheight='1'><group name='", "n", "", "'/></map>", 1001,
         HG_ERROR_LIMIT, "at most 1000 bytes"},
        {"<map tilewidth='1' tileheight='1'><objectgroup>" SOLID "<object><polygon points='",
         "0,0 ", "", "'/></object></objectgroup></map>", 1025, HG_ERROR_POINT_COUNT,
         "at most 1024 points"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char *first = repeated(CASES[i].first, CASES[i].count),
             *second = repeated(CASES[i].second, CASES[i].count);
        put_file(*state, "a.tmx", "%s%s%s%s", CASES[i].start, first, second, CASES[i].end);
        free(first);
        free(second);
        expect_refusal(*state, "a.tmx", CASES[i].status, CASES[i].words);
    }
}

static void options_that_do_not_suit_are_refused(void **state)
{
    bench *at = *state;
    put_file(at, "a.tmx", AFTER_A_WALL("<imagelayer name='sky'/>"));
    USE_RULES(at, {.name = "sky"});
    expect_refusal(at, "a.tmx", HG_ERROR_ARGUMENT, "by the name \"sky\". Layers: \"wall\"");
    USE_RULES(at, {.name = "wall", .layer = 3});
    expect_refusal(at, "a.tmx", HG_ERROR_LAYER, "and not 3");
    USE_RULES(at, {.name = "wall", .flags = 8});
    expect_refusal(at, "a.tmx", HG_ERROR_ARGUMENT, "rule 0");
    USE_RULES(at, {.name = "wall", .flags = HG_RULE_SKIP});
    expect_refusal(at, "a.tmx", HG_ERROR_ARGUMENT, "nothing is solid");
    at->options.flags = HG_LEVEL_MAY_BE_EMPTY;
    load(at, "a.tmx");
    at->options.only = "One";
    expect_refusal(at, "a.tmx", HG_ERROR_ARGUMENT, "a Tiled map is one level");
    at->options.reserved[8] = 1;
    expect_refusal(at, "a.tmx", HG_ERROR_ARGUMENT, "options");
    expect_refusal(at, NULL, HG_ERROR_ARGUMENT, "needs a world and a path");
    at->options = (hg_level_options){0};
    expect_refusal(at, ".", HG_ERROR_FORMAT, ".: it is not a file");
}

static void *allocate_until_told(void *context, size_t bytes)
{
    return (*(int *)context)-- > 0 ? malloc(bytes) : NULL;
}

static void release(void *context, void *memory, size_t bytes)
{
    (void)context, (void)bytes;
    free(memory);
}

static void a_world_that_runs_out_of_memory_stays_as_it_was(void **state)
{
    bench *at = *state;
    put_file(at, "a.tmx",
             BAD_OBJECT("<object id='7'><polygon points='0,0 4,0 1,1 0,4'/></object>"));
    int allowed = 0;
    for (int left; !at->level; allowed++) {
        left = 1000;
        hg_world *world =
            hg_world_create(&(hg_config){.allocator = {allocate_until_told, release, &left}});
        uint64_t hash = hg_world_hash(world);
        left = allowed;
        at->level = hg_level_load(world, "a.tmx", &at->options, &at->error);
        assert_true(at->level ||
                    (at->error.status == HG_ERROR_MEMORY && hg_world_hash(world) == hash));
        hg_world_destroy(world);
    }
    assert_true(allowed > 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_TEST(a_fault_is_named_with_its_file_layer_and_object),
        LEVEL_TEST(input_past_a_limit_is_refused),
        LEVEL_TEST(options_that_do_not_suit_are_refused),
        LEVEL_TEST(a_world_that_runs_out_of_memory_stays_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
