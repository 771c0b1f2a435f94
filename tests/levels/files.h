/* Levels in memory, for the reader's tests. */
#ifndef TESTS_LEVEL_FILES_H
#define TESTS_LEVEL_FILES_H

#include "support/check.h"

#include <hitgrid_levels.h>
#include <stdbool.h>

typedef struct {
    hg_world *world;
    hg_level *level;
    hg_level_options options;
    hg_level_error error;
    struct {
        const char *path;
        char *text;
    } files[8];
} bench;

int bench_setup(void **state);
int bench_teardown(void **state);
#define LEVEL_TEST(test) cmocka_unit_test_setup_teardown(test, bench_setup, bench_teardown)

/* Each ' becomes a ", so that JSON needs no backslashes. It replaces a file of the same path. */
__attribute__((format(printf, 3, 4))) void put_file(bench *at, const char *path, const char *format,
                                                    ...);

#define USE_RULES(at, ...)                                                                         \
    ((at)->options.rules = (const hg_level_rule[]){__VA_ARGS__},                                   \
     (at)->options.rule_count = COUNT_OF(((const hg_level_rule[]){__VA_ARGS__})))

/* Into an empty world. Returns its hash. */
uint64_t load(bench *at, const char *path);

/* It must leave the world as it was. */
void expect_refusal(bench *at, const char *path, hg_status status, const char *words);

bool is_solid(const bench *at, float x, float y);

/* The cells of a grid as rows of # and ., each ended by a space. Each is sampled at its middle. */
void expect_solids(const bench *at, float x, float y, float step, const char *rows);

const hg_level_object *object_named(const bench *at, const char *name);
hg_body_def body_named(const bench *at, const char *name);
void expect_box(hg_aabb box, float min_x, float min_y, float max_x, float max_y);
void expect_body_bounds(const bench *at, const char *name, float min_x, float min_y, float max_x,
                        float max_y);

/* Parts of Tiled's XML. Cells are 4 by 4. */
#define SOLID "<properties><property name='solid' type='bool' value='true'/></properties>"
#define MAP(contents)                                                                              \
    "<map orientation='orthogonal' tilewidth='4' tileheight='4'>" contents "</map>"
#define CSV_LAYER(attributes, more, ids)                                                           \
    "<layer " attributes ">" more "<data encoding='csv'>" ids "</data></layer>"
#define SHAPED_TILE(id, shapes) "<tile id='" id "'><objectgroup>" shapes "</objectgroup></tile>"
#define TILESET(tiles)                                                                             \
    "<tileset firstgid='1' name='set' tilewidth='4' tileheight='4' tilecount='9'>" tiles           \
    "</tileset>"

#endif
