#include "scenes.h"

#include "report.h"
#include "scramble.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_LAYERS_LISTED = 32 };

typedef struct {
    double frame;
    uint32_t row;
    bool in_second_layer;
} member;

static bool report_unknown_layer(const box_table *table, const char *name)
{
    const char *listed[MAX_LAYERS_LISTED];
    uint32_t count = 0;
    fprintf(stderr, "hitgrid: there is no layer \"%s\"; the file has", name);
    for (uint32_t row = 0; row < table->count; row++) {
        const char *layer = box_table_layer(table, row);
        uint32_t place = 0;
        while (place < count && !same_layer(listed[place], layer))
            place++;
        if (place == MAX_LAYERS_LISTED) {
            fputs(" and more", stderr);
            break;
        }
        if (place == count) {
            excerpt shown = excerpt_of(layer);
            fprintf(stderr, "%s \"%s\"", count > 0 ? "," : "", shown.text);
            listed[count++] = layer;
        }
    }
    fputs(count > 0 ? "\n" : " no rows\n", stderr);
    return false;
}

static bool check_layer(const box_table *table, const char *name)
{
    if (!table->has_layers)
        return report("--between needs a file with a layer column");
    for (uint32_t row = 0; row < table->count; row++) {
        if (same_layer(box_table_layer(table, row), name))
            return true;
    }
    return report_unknown_layer(table, name);
}

static bool check_frame(const box_table *table, double frame)
{
    if (!table->has_frames)
        return report("--frame needs a file with a frame column");
    for (uint32_t row = 0; row < table->count; row++) {
        if (table->rows[row].frame == frame)
            return true;
    }
    frame_label label = frame_label_of(frame);
    return report("there is no frame %s", label.text);
}

static int compare_members(const void *left, const void *right)
{
    const member *a = left, *b = right;
    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    if (a->in_second_layer != b->in_second_layer)
        return a->in_second_layer ? 1 : -1;
    return (a->row > b->row) - (a->row < b->row);
}

static uint32_t choose_members(const box_table *table, const options *chosen, member *members)
{
    uint32_t count = 0;
    for (uint32_t row = 0; row < table->count; row++) {
        member next = {.frame = table->rows[row].frame, .row = row};
        if (chosen->has_frame && next.frame != chosen->frame)
            continue;
        if (chosen->between[0] && !same_layer(box_table_layer(table, row), chosen->between[0])) {
            if (!same_layer(box_table_layer(table, row), chosen->between[1]))
                continue;
            next.in_second_layer = true;
        }
        members[count++] = next;
    }
    qsort(members, count, sizeof *members, compare_members);
    return count;
}

/* One spare of each keeps an empty list from looking like a failure. */
static bool make_room(scene_list *list, uint32_t scenes, uint32_t boxes)
{
    list->scenes = calloc(scenes + 1, sizeof *list->scenes);
    list->boxes = calloc(boxes + 1, sizeof *list->boxes);
    list->rows = calloc(boxes + 1, sizeof *list->rows);
    if (list->scenes && list->boxes && list->rows)
        return true;
    report_no_memory();
    return false;
}

/* Members must come in the order of compare_members. */
static void append(scene_list *list, member next, hg_aabb box)
{
    if (list->scene_count == 0 || list->scenes[list->scene_count - 1].frame != next.frame)
        list->scenes[list->scene_count++] = (scene){.frame = next.frame, .start = list->box_count};
    scene *last = &list->scenes[list->scene_count - 1];
    last->count++;
    last->first_layer_count += !next.in_second_layer;
    list->boxes[list->box_count] = box;
    list->rows[list->box_count++] = next.row;
}

bool scenes_choose(const box_table *table, const options *chosen, scene_list *list)
{
    const char *const *layers = chosen->between;
    *list = (scene_list){.has_frames = table->has_frames,
                         .two_layers = layers[0] && !same_layer(layers[0], layers[1])};
    if ((layers[0] && (!check_layer(table, layers[0]) || !check_layer(table, layers[1]))) ||
        (chosen->has_frame && !check_frame(table, chosen->frame)))
        return false;

    member *members = calloc(table->count + 1, sizeof *members);
    if (!members)
        return report_no_memory();
    uint32_t count = choose_members(table, chosen, members);
    bool made = make_room(list, table->has_frames ? count : 1, count);
    for (uint32_t i = 0; made && i < count; i++)
        append(list, members[i], table->rows[members[i].row].box);
    free(members);
    return made;
}

bool scenes_sample(const scene_list *whole, uint32_t one_in, scene_list *sample)
{
    *sample = (scene_list){.has_frames = whole->has_frames, .two_layers = whole->two_layers};
    if (!make_room(sample, whole->scene_count, whole->box_count))
        return false;
    for (const scene *from = whole->scenes; from < whole->scenes + whole->scene_count; from++) {
        for (uint32_t i = 0; i < from->count; i++) {
            member next = {from->frame, whole->rows[from->start + i], i >= from->first_layer_count};
            if (scramble(next.row) % one_in == 0)
                append(sample, next, whole->boxes[from->start + i]);
        }
    }
    return true;
}

void scenes_free(scene_list *list)
{
    free(list->scenes);
    free(list->boxes);
    free(list->rows);
}

frame_label frame_label_of(double frame)
{
    frame_label label;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(label.text, sizeof label.text, "%.*g", digits, frame);
        if (strtod(label.text, NULL) == frame)
            break;
    }
    return label;
}
