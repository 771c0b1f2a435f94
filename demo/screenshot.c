#include "screenshot.h"

#include "output.h"
#include "report.h"
#include "view/screen.h"

#include <SDL_surface.h>
#include <png.h>
#include <stdlib.h>

enum { LEAST_DRAWINGS = 4, PIXELS = SCREEN_WIDTH * SCREEN_HEIGHT };

typedef struct {
    uint32_t pixels[PIXELS];
    uint8_t rgb[3 * PIXELS];
    png_alloc_size_t png_bytes;
    uint8_t png[4 * PIXELS]; /* room for more than the pixels uncompressed */
} workspace;

static bool encode(workspace *work)
{
    if (SDL_ConvertPixels(SCREEN_WIDTH, SCREEN_HEIGHT, SDL_PIXELFORMAT_RGB888, work->pixels,
                          4 * SCREEN_WIDTH, SDL_PIXELFORMAT_RGB24, work->rgb,
                          3 * SCREEN_WIDTH) != 0)
        return report("cannot convert the screenshot: %s", SDL_GetError());
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = SCREEN_WIDTH,
                       .height = SCREEN_HEIGHT,
                       .format = PNG_FORMAT_RGB};
    work->png_bytes = sizeof work->png;
    return png_image_write_to_memory(&image, work->png, &work->png_bytes, 0, work->rgb, 0, NULL) ||
           report("cannot encode the screenshot: %s", image.message);
}

static void write_png(FILE *stream, const void *content)
{
    const workspace *work = content;
    fwrite(work->png, 1, work->png_bytes, stream);
}

bool screenshot_save(session *current, const char *path)
{
    workspace *work = calloc(1, sizeof *work);
    if (!work)
        return report_no_memory();
    /* The panel shows how long earlier drawings took, so there must be some. */
    do
        screen_draw((picture){work->pixels, SCREEN_WIDTH, SCREEN_HEIGHT}, current);
    while (current->drawing.count < LEAST_DRAWINGS);
    bool saved = encode(work) && output_write(path, write_png, work);
    free(work);
    return saved;
}
