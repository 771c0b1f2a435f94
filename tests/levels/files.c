#include "files.h"

#include "support/require.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const void *read_file(void *context, const char *path, size_t *size)
{
    const bench *at = context;
    for (size_t i = 0; at->files[i].path; i++) {
        if (strcmp(at->files[i].path, path) == 0) {
            *size = strlen(at->files[i].text);
            return at->files[i].text;
        }
    }
    return NULL;
}

int bench_setup(void **state)
{
    bench *at = *state = new_array(1, sizeof *at);
    at->world = hg_world_create(NULL);
    at->options = (hg_level_options){.read_file = read_file, .context = at};
    return 0;
}

int bench_teardown(void **state)
{
    bench *at = *state;
    for (size_t i = 0; at->files[i].path; i++)
        free(at->files[i].text);
    hg_level_destroy(at->level);
    hg_world_destroy(at->world);
    free(at);
    return 0;
}

void put_file(bench *at, const char *path, const char *format, ...)
{
    size_t i = 0;
    while (at->files[i].path && strcmp(at->files[i].path, path) != 0)
        i++;
    REQUIRE(i + 1 < COUNT_OF(at->files));
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = new_array(size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;)
        *quote = '"';
    free(at->files[i].text);
    at->files[i].path = path;
    at->files[i].text = text;
}

uint64_t load(bench *at, const char *path)
{
    hg_level_destroy(at->level);
    hg_world_destroy(at->world);
    at->world = hg_world_create(NULL);
    at->level = hg_level_load(at->world, path, &at->options, &at->error);
    if (!at->level)
        fail_msg("%s", at->error.message);
    assert_true(at->error.status == HG_OK && !at->error.message[0]);
    return hg_world_hash(at->world);
}

void expect_refusal(bench *at, const char *path, hg_status status, const char *words)
{
    uint64_t hash = hg_world_hash(at->world);
    if (hg_level_load(at->world, path, &at->options, &at->error))
        fail_msg("it loaded, and did not say \"%s\"", words);
    if (at->error.status != status || !strstr(at->error.message, words))
        fail_msg("%d \"%s\" is not %d \"%s\"", at->error.status, at->error.message, status, words);
    assert_true(hg_world_hash(at->world) == hash);
}

bool is_solid(const bench *at, float x, float y)
{
    return hg_query_point(at->world, x, y, NULL, NULL, 0) > 0;
}

void expect_solids(const bench *at, float x, float y, float step, const char *rows)
{
    char found[256] = "";
    REQUIRE(strlen(rows) < sizeof found);
    size_t width = strcspn(rows, " ") + 1;
    for (size_t i = 0; rows[i]; i++) {
        size_t column = i % width, row = i / width;
        bool has = is_solid(at, x + step * ((float)column + 0.5F), y + step * ((float)row + 0.5F));
        found[i] = (char)(column + 1 == width ? ' ' : has ? '#' : '.');
    }
    assert_string_equal(found, rows);
}

const hg_level_object *object_named(const bench *at, const char *name)
{
    const hg_level_object *object = hg_level_find(at->level, name);
    describe_trial("the object \"%s\"", name);
    REQUIRE(object);
    return object;
}

hg_body_def body_named(const bench *at, const char *name)
{
    hg_body_def def;
    REQUIRE(hg_body_get(at->world, object_named(at, name)->body, &def) == HG_OK);
    return def;
}

void expect_box(hg_aabb box, float min_x, float min_y, float max_x, float max_y)
{
    if (fabsf(box.min_x - min_x) + fabsf(box.min_y - min_y) + fabsf(box.max_x - max_x) +
            fabsf(box.max_y - max_y) >
        0.01F)
        fail_msg("(%g, %g, %g, %g) is not (%g, %g, %g, %g)", box.min_x, box.min_y, box.max_x,
                 box.max_y, min_x, min_y, max_x, max_y);
}

void expect_body_bounds(const bench *at, const char *name, float min_x, float min_y, float max_x,
                        float max_y)
{
    hg_aabb box;
    REQUIRE(hg_body_get_bounds(at->world, object_named(at, name)->body, &box) == HG_OK);
    expect_box(box, min_x, min_y, max_x, max_y);
}
