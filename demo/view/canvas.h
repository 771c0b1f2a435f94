/* Smooth shapes painted into memory, so that a picture needs no display. */
#ifndef DEMO_CANVAS_H
#define DEMO_CANVAS_H

#include "game/numbers.h"

#include <hitgrid.h>

/* Pixels are 0xRRGGBB, row by row. */
typedef struct {
    uint32_t *pixels;
    int width, height;
} picture;

typedef struct {
    int left, top, right, bottom;
} pixel_box;

/* A part of a picture, with coordinates of its own: pixel = origin + scale * point. */
typedef struct {
    picture picture;
    pixel_box clip;
    vector origin;
    float scale;
} canvas;

/* A colour's top byte says how much shows through it, so plain 0xRRGGBB is opaque. */
uint32_t faded(uint32_t colour, float opacity);
uint32_t mixed(uint32_t from, uint32_t to, float share);

static inline hg_aabb box_at(float x, float y, float width, float height)
{
    return (hg_aabb){x, y, x + width, y + height};
}

static inline hg_aabb box_around(vector centre, float width, float height)
{
    return box_at(centre.x - width / 2, centre.y - height / 2, width, height);
}

static inline vector canvas_pixel_of(const canvas *on, vector point)
{
    return moved(on->origin, point, on->scale);
}

vector canvas_point_of(const canvas *on, vector pixel);
hg_aabb canvas_visible(const canvas *on);

canvas canvas_of(picture whole);

/* The `area` of a canvas, with coordinates that put `shown` in its middle, as large as fits. */
canvas canvas_within(const canvas *parent, hg_aabb area, hg_aabb shown);

/* These two keep to whole pixels, so that neighbours leave no seam. */
void canvas_box(const canvas *on, hg_aabb box, uint32_t colour);
void canvas_frame(const canvas *on, hg_aabb box, float width, uint32_t colour);

void canvas_line(const canvas *on, vector from, vector to, float width, uint32_t colour);
void canvas_disc(const canvas *on, vector centre, float radius, uint32_t colour);
void canvas_ring(const canvas *on, vector centre, float radius, float width, uint32_t colour);

enum { MAX_CORNERS = 8 };

/* Convex, with up to MAX_CORNERS corners in clockwise order. */
void canvas_polygon(const canvas *on, const vector *corners, int count, uint32_t fill,
                    uint32_t edge, float edge_width);

/* Adds light, most of it at the centre. */
void canvas_glow(const canvas *on, vector centre, float radius, uint32_t colour);

#endif
