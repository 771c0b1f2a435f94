/* A level or a saved world as SVG. */
#include "level/commands.h"
#include "level/trace.h"
#include "output.h"
#include "report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINES = 8000000, MAX_KEYS = 40, MAX_LABELS = 300 };

/* In pixels. */
enum { LONGER_SIDE = 1600, MARGIN = 16, KEY_HEIGHT = 22, LEAST_WIDTH = 480 };

static const char *const COLOURS[] = {"#3b6ea5", "#d1561f", "#2e8b57", "#9c4dad", "#b08a00",
                                      "#008c95", "#c2305f", "#6b4f2a", "#5c5cd6", "#5f7d12"};
enum { COLOUR_COUNT = sizeof COLOURS / sizeof *COLOURS };

/* What has one colour: a layer of hitgrid's, within one of the editor's if there is a level. */
typedef struct {
    const char *name;
    uint32_t layer;
} colour_key;

typedef struct {
    const level_source *source;
    hg_line *lines; /* body by body */
    uint32_t line_count;
    const hg_level_object **objects; /* in the order of the source's bodies */
    colour_key keys[MAX_KEYS];
    uint32_t key_count;
    bool y_up;
    double scale;
} picture;

/* ---- Preparing ---- */

static int compare_bodies(const void *first, const void *second)
{
    hg_body a = *(const hg_body *)first, b = *(const hg_body *)second;
    return (a > b) - (a < b);
}

static const hg_level_object **object_entry(const picture *page, hg_body body)
{
    const level_source *source = page->source;
    const hg_body *found =
        bsearch(&body, source->bodies, source->body_count, sizeof body, compare_bodies);
    return &page->objects[found ? found - source->bodies : source->body_count];
}

static colour_key key_of(const picture *page, hg_body body)
{
    const hg_level_object *object = *object_entry(page, body);
    return (colour_key){object ? object->layer_name : "", hg_body_layer(page->source->world, body)};
}

/* `key_count` if it has none. */
static uint32_t find_key(const picture *page, colour_key key)
{
    uint32_t i = 0;
    while (i < page->key_count &&
           (page->keys[i].layer != key.layer || strcmp(page->keys[i].name, key.name) != 0))
        i++;
    return i;
}

static uint32_t lines_of_body(const picture *page, uint32_t first)
{
    uint32_t end = first;
    while (end < page->line_count && page->lines[end].body == page->lines[first].body)
        end++;
    return end - first;
}

static bool prepare(picture *page)
{
    const level_source *source = page->source;
    int32_t count = hg_world_draw(source->world, HG_DRAW_SHAPES, NULL, NULL, 0);
    if (count > MAX_LINES)
        return report("a picture may have at most %d lines, and this needs %d", MAX_LINES, count);
    page->line_count = (uint32_t)count;
    page->lines = calloc(page->line_count + 1, sizeof *page->lines);
    page->objects = calloc(source->body_count + 1, sizeof(const hg_level_object *));
    if (!page->lines || !page->objects)
        return report_no_memory();
    hg_world_draw(source->world, HG_DRAW_SHAPES, NULL, page->lines, page->line_count);
    uint32_t object_count;
    const hg_level_object *objects = hg_level_objects(source->level, &object_count);
    for (uint32_t i = 0; i < object_count; i++)
        *object_entry(page, objects[i].body) = &objects[i];
    for (uint32_t first = 0, run; first < page->line_count; first += run) {
        run = lines_of_body(page, first);
        colour_key key = key_of(page, page->lines[first].body);
        if (page->key_count < MAX_KEYS && find_key(page, key) == page->key_count)
            page->keys[page->key_count++] = key;
        if (!trace_sort(page->lines + first, run))
            return report_no_memory();
    }
    return true;
}

/* ---- Writing ---- */

static void write_text(FILE *svg, const char *text)
{
    for (; *text; text++)
        if (strchr("<>&\"", *text))
            fprintf(svg, "&#%d;", *text);
        else
            fputc((unsigned char)*text < ' ' ? ' ' : *text, svg);
}

static double page_x(const picture *page, double x)
{
    return MARGIN + (x - page->source->bounds.min_x) * page->scale;
}

static double page_y(const picture *page, double y)
{
    hg_aabb all = page->source->bounds;
    return MARGIN + (page->y_up ? all.max_y - y : y - all.min_y) * page->scale;
}

static void write_title(FILE *svg, const hg_level_object *object)
{
    write_text(svg, *object->class_name ? object->class_name : object->name);
    if (*object->class_name && *object->name) {
        fputs(": ", svg);
        write_text(svg, object->name);
    }
}

/* The paths that close, or those that do not. */
static void write_paths(FILE *svg, const picture *page, const hg_line *lines, uint32_t count,
                        bool wants_closed, bool is_filled)
{
    fprintf(svg, "<path%s d=\"", is_filled ? "" : " fill=\"none\"");
    bool is_closed;
    for (uint32_t length; count > 0; lines += length, count -= length) {
        length = trace_length(lines, count, &is_closed);
        if (is_closed != wants_closed)
            continue;
        fprintf(svg, "M%.6g %.6g", page_x(page, lines->x1), page_y(page, lines->y1));
        for (uint32_t i = 0; i < length; i++)
            fprintf(svg, " %.6g %.6g", page_x(page, lines[i].x2), page_y(page, lines[i].y2));
        fputs(is_closed ? "z\n" : "\n", svg);
    }
    fputs("\"/>", svg);
}

static void write_body(FILE *svg, const picture *page, const hg_line *lines, uint32_t count)
{
    hg_body_def def;
    hg_body_get(page->source->world, lines->body, &def);
    uint32_t key = find_key(page, key_of(page, lines->body));
    const char *colour = key < page->key_count ? COLOURS[key % COLOUR_COUNT] : "gray";
    fprintf(svg, "<g fill=\"%s\" stroke=\"%s\"%s><title>body %u, user value %llu ", colour, colour,
            def.flags & HG_BODY_ONE_WAY ? " stroke-dasharray=\"4 4\" fill-opacity=\"0.1\"" : "",
            lines->body, (unsigned long long)def.user);
    if (*object_entry(page, lines->body))
        write_title(svg, *object_entry(page, lines->body));
    fputs("</title>", svg);
    write_paths(svg, page, lines, count, true, def.shape.kind != HG_CHAIN);
    write_paths(svg, page, lines, count, false, false);
    fputs("</g>\n", svg);
}

/* What is not solid: spawn points, zones and the frames of levels. */
static void write_markers(FILE *svg, const picture *page)
{
    uint32_t count, labels = 0;
    const hg_level_object *objects = hg_level_objects(page->source->level, &count);
    for (const hg_level_object *object = objects; count > 0; object++, count--) {
        if (object->body)
            continue;
        hg_aabb box = object->bounds;
        double left = page_x(page, box.min_x),
               top = page_y(page, page->y_up ? box.max_y : box.min_y);
        fprintf(svg, "<g><title>object %u ", object->id);
        write_title(svg, object);
        fprintf(
            svg,
            "</title><rect x=\"%.6g\" y=\"%.6g\" width=\"%.6g\" height=\"%.6g\" fill=\"none\" "
            "stroke=\"#999\" stroke-dasharray=\"1 3\"/><circle cx=\"%.6g\" cy=\"%.6g\" r=\"2\"/>",
            left, top, (box.max_x - box.min_x) * page->scale, (box.max_y - box.min_y) * page->scale,
            page_x(page, object->x), page_y(page, object->y));
        if (labels++ < MAX_LABELS) {
            bool is_entity = *object->level_name && *object->class_name;
            fprintf(svg, "<text x=\"%.6g\" y=\"%.6g\" font-size=\"11\">", left + 3, top - 3);
            write_text(svg, is_entity || !*object->name ? object->class_name : object->name);
            fputs("</text>", svg);
        }
        fputs("</g>\n", svg);
    }
}

static void write_legend(FILE *svg, const picture *page, double top)
{
    for (uint32_t i = 0; i < page->key_count; i++) {
        const colour_key *key = &page->keys[i];
        double y = top + i * KEY_HEIGHT;
        fprintf(svg,
                "<rect x=\"%d\" y=\"%.0f\" width=\"14\" height=\"14\" fill=\"%s\"/>"
                "<text x=\"%d\" y=\"%.0f\">",
                MARGIN, y, COLOURS[i % COLOUR_COUNT], MARGIN + KEY_HEIGHT, y + 12);
        write_text(svg, key->name);
        fprintf(svg, "%slayer %u</text>\n", *key->name ? ", on " : "", key->layer);
    }
}

static void write_picture(FILE *svg, const void *content)
{
    const picture *page = content;
    hg_aabb all = page->source->bounds;
    double width = fmax(page_x(page, all.max_x) + MARGIN, LEAST_WIDTH);
    double bottom = page_y(page, page->y_up ? all.min_y : all.max_y) + MARGIN;
    double height = bottom + page->key_count * KEY_HEIGHT + MARGIN;
    fprintf(svg,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
            "viewBox=\"0 0 %.0f %.0f\" font-family=\"sans-serif\" font-size=\"14\" fill=\"#333\">\n"
            "<title>Solids, coloured by layer. One-way ones are dashed</title>\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n"
            "<g id=\"bodies\" fill-opacity=\"0.3\" stroke-linecap=\"round\" "
            "stroke-linejoin=\"round\">\n",
            width, height, width, height);
    for (uint32_t first = 0, run; first < page->line_count && !ferror(svg); first += run) {
        run = lines_of_body(page, first);
        write_body(svg, page, page->lines + first, run);
    }
    fputs("</g>\n", svg);
    write_markers(svg, page);
    write_legend(svg, page, bottom);
    fputs("</svg>\n", svg);
}

bool level_draw_run(const level_source *source, const options *chosen)
{
    if (output_would_replace(chosen->file, chosen->output))
        return report("%s is the input: choose another name for the picture", chosen->output);
    hg_aabb all = source->bounds;
    double extent = fmax((double)all.max_x - all.min_x, (double)all.max_y - all.min_y);
    picture page = {
        .source = source, .y_up = chosen->y_up, .scale = extent > 0 ? LONGER_SIDE / extent : 1};
    bool drawn = prepare(&page) && output_write(chosen->output, write_picture, &page);
    free(page.lines);
    free((void *)page.objects);
    return drawn;
}
