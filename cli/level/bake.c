#include "level/commands.h"
#include "output.h"
#include "report.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char *bytes;
    size_t size;
} block;

static void write_block(FILE *stream, const void *content)
{
    const block *written = content;
    fwrite(written->bytes, 1, written->size, stream);
}

static block saved_world(const hg_world *world)
{
    block saved;
    hg_world_save(world, NULL, 0, &saved.size);
    saved.bytes = malloc(saved.size);
    if (saved.bytes)
        hg_world_save(world, saved.bytes, saved.size, &saved.size);
    return saved;
}

/* ---- The objects as JSON ---- */

/* So that 0.1F is written as 0.1, and not as 0.100000001490116. */
static bool add_float(cJSON *node, const char *key, float value)
{
    char text[32];
    snprintf(text, sizeof text, "%.7g", value);
    return cJSON_AddNumberToObject(node, key,
                                   strtof(text, NULL) == value ? strtod(text, NULL) : value);
}

static bool add_entry(cJSON *list, const hg_world *world, const hg_level_object *object)
{
    hg_body_def def = {0};
    if (object->body)
        hg_body_get(world, object->body, &def);
    cJSON *node = cJSON_CreateObject(), *bounds;
    return cJSON_AddItemToArray(list, node) && cJSON_AddNumberToObject(node, "id", object->id) &&
           cJSON_AddStringToObject(node, "name", object->name) &&
           cJSON_AddStringToObject(node, "class", object->class_name) &&
           cJSON_AddStringToObject(node, "layer", object->layer_name) &&
           cJSON_AddStringToObject(node, "level", object->level_name) &&
           cJSON_AddNumberToObject(node, "body", object->body) &&
           cJSON_AddNumberToObject(node, "body_layer", def.layer) &&
           cJSON_AddBoolToObject(node, "one_way", def.flags & HG_BODY_ONE_WAY ? 1 : 0) &&
           add_float(node, "x", object->x) && add_float(node, "y", object->y) &&
           add_float(node, "angle", object->angle) &&
           (bounds = cJSON_AddObjectToObject(node, "bounds")) != NULL &&
           add_float(bounds, "min_x", object->bounds.min_x) &&
           add_float(bounds, "min_y", object->bounds.min_y) &&
           add_float(bounds, "max_x", object->bounds.max_x) &&
           add_float(bounds, "max_y", object->bounds.max_y);
}

static block objects_as_json(const level_source *source)
{
    cJSON *root = cJSON_CreateObject(), *lists[HG_OBJECT_LEVEL + 1] = {NULL};
    lists[HG_OBJECT_PLACED] = cJSON_AddArrayToObject(root, "objects");
    lists[HG_OBJECT_TILEMAP] = cJSON_AddArrayToObject(root, "tilemaps");
    lists[HG_OBJECT_LEVEL] = cJSON_AddArrayToObject(root, "levels");
    bool is_whole = lists[HG_OBJECT_PLACED] && lists[HG_OBJECT_TILEMAP] && lists[HG_OBJECT_LEVEL];
    uint32_t count;
    const hg_level_object *objects = hg_level_objects(source->level, &count);
    for (uint32_t i = 0; is_whole && i < count; i++)
        is_whole = !lists[objects[i].kind] ||
                   add_entry(lists[objects[i].kind], source->world, &objects[i]);
    char *text = is_whole ? cJSON_Print(root) : NULL;
    cJSON_Delete(root);
    block json = {text, text ? strlen(text) + 1 : 0};
    if (text)
        text[json.size - 1] = '\n';
    return json;
}

/* ---- The command ---- */

static bool spares_input(const options *chosen, const char *path)
{
    return !output_would_replace(chosen->file, path) ||
           report("%s is the input: choose another name", path);
}

static bool check_paths(const level_source *source, const options *chosen)
{
    if (!source->level)
        return report("%s is a saved world already", chosen->file);
    if (!spares_input(chosen, chosen->output))
        return false;
    if (!chosen->objects)
        return true;
    if (strcmp(chosen->objects, chosen->output) == 0 ||
        output_would_replace(chosen->output, chosen->objects))
        return report("-o and --objects name the same file");
    return spares_input(chosen, chosen->objects);
}

bool bake_run(const level_source *source, const options *chosen)
{
    if (!check_paths(source, chosen))
        return false;
    block world = saved_world(source->world);
    block json = chosen->objects ? objects_as_json(source) : (block){0};
    bool done = (world.bytes && (json.bytes || !chosen->objects)) || report_no_memory();
    done = done && (!chosen->objects || output_write(chosen->objects, write_block, &json)) &&
           output_write(chosen->output, write_block, &world);
    free(world.bytes);
    cJSON_free(json.bytes);
    return done;
}
