#include "draw.h"

#include "output.h"
#include "report.h"
#include "search.h"

#include <math.h>
#include <stdlib.h>

/* In pixels. */
enum { LONGER_SIDE = 1600, MARGIN = 8 };
/* SVG does not draw a rectangle with no width, so flat boxes get this much. */
static const double thinnest_side = 0.01;

typedef struct {
    const hg_aabb *boxes;
    const uint32_t *rows;
    bool *overlapping;
    uint32_t count;
    bool y_up;
    hg_aabb bounds;
    double scale;
} picture;

static void mark_pairs(const scene_pairs *found, void *context)
{
    bool *overlapping = context;
    for (uint32_t i = 0; i < found->count; i++) {
        overlapping[found->start_a + found->pairs[i].a] = true;
        overlapping[found->start_b + found->pairs[i].b] = true;
    }
}

static void fit_to_page(picture *page)
{
    hg_aabb all = page->count > 0 ? page->boxes[0] : (hg_aabb){0};
    for (uint32_t i = 1; i < page->count; i++) {
        hg_aabb box = page->boxes[i];
        all = (hg_aabb){fminf(all.min_x, box.min_x), fminf(all.min_y, box.min_y),
                        fmaxf(all.max_x, box.max_x), fmaxf(all.max_y, box.max_y)};
    }
    double extent = fmax((double)all.max_x - all.min_x, (double)all.max_y - all.min_y);
    page->bounds = all;
    page->scale = extent > 0 ? LONGER_SIDE / extent : 1;
}

static double pixels(const picture *page, double from, double to)
{
    return (to - from) * page->scale;
}

static void write_box(FILE *svg, const picture *page, uint32_t index)
{
    hg_aabb box = page->boxes[index], all = page->bounds;
    double top =
        page->y_up ? pixels(page, box.max_y, all.max_y) : pixels(page, all.min_y, box.min_y);
    fprintf(svg,
            "<rect x=\"%.7g\" y=\"%.7g\" width=\"%.7g\" height=\"%.7g\">"
            "<title>row %u</title></rect>\n",
            MARGIN + pixels(page, all.min_x, box.min_x), MARGIN + top,
            fmax(pixels(page, box.min_x, box.max_x), thinnest_side),
            fmax(pixels(page, box.min_y, box.max_y), thinnest_side), page->rows[index]);
}

static void write_group(FILE *svg, const picture *page, bool overlapping)
{
    const char *colour = overlapping ? "#d62718" : "#5b7083";
    fprintf(svg,
            "<g id=\"%s\" fill=\"%s\" fill-opacity=\"0.15\" stroke=\"%s\" stroke-width=\"%s\">\n",
            overlapping ? "overlapping" : "clear", colour, colour, overlapping ? "0.8" : "0.4");
    for (uint32_t i = 0; i < page->count && !ferror(svg); i++) {
        if (page->overlapping[i] == overlapping)
            write_box(svg, page, i);
    }
    fputs("</g>\n", svg);
}

static void write_picture(FILE *svg, const void *content)
{
    const picture *page = content;
    double width = 2 * MARGIN + pixels(page, page->bounds.min_x, page->bounds.max_x);
    double height = 2 * MARGIN + pixels(page, page->bounds.min_y, page->bounds.max_y);
    fprintf(svg,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
            "viewBox=\"0 0 %.0f %.0f\">\n"
            "<title>Boxes, with the overlapping ones in red</title>\n"
            "<path d=\"M0 0H%.0fV%.0fH0z\" fill=\"white\"/>\n",
            width, height, width, height, width, height);
    write_group(svg, page, false);
    write_group(svg, page, true);
    fputs("</svg>\n", svg);
}

bool draw_run(const scene_list *list, const options *chosen)
{
    if (output_would_replace(chosen->file, chosen->output))
        return report("%s is the input: choose another name for the picture", chosen->output);
    scene_list shown = *list;
    if (list->scene_count > 1) {
        frame_label label = frame_label_of(list->scenes[0].frame);
        report("drawing frame %s, the lowest of %u: --frame chooses another", label.text,
               list->scene_count);
        shown.scene_count = 1;
        shown.box_count = list->scenes[0].count;
    }

    picture page = {
        .boxes = shown.boxes, .rows = shown.rows, .count = shown.box_count, .y_up = chosen->y_up};
    page.overlapping = calloc(page.count + 1, sizeof *page.overlapping);
    if (!page.overlapping)
        return report_no_memory();
    fit_to_page(&page);
    search_totals totals;
    bool drawn = search_once(&chosen->config, &shown, mark_pairs, page.overlapping, &totals) &&
                 output_write(chosen->output, write_picture, &page);
    free(page.overlapping);
    return drawn;
}
