#include "canvas.h"

static float opacity_of(uint32_t colour)
{
    return 1 - (float)(colour >> 24) / 255;
}

uint32_t faded(uint32_t colour, float opacity)
{
    uint32_t clearness = (uint32_t)(255 * (1 - opacity_of(colour) * clamp(opacity, 0, 1)));
    return clearness << 24 | (colour & 0xffffff);
}

/* `weight` runs from 0 to 256. Red and blue are far enough apart to be multiplied together. */
static inline uint32_t weighed(uint32_t from, uint32_t to, uint32_t weight)
{
    uint32_t red_blue = (from & 0xff00ff) * (256 - weight) + (to & 0xff00ff) * weight;
    uint32_t green = (from & 0xff00) * (256 - weight) + (to & 0xff00) * weight;
    return (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

uint32_t mixed(uint32_t from, uint32_t to, float share)
{
    return weighed(from, to, (uint32_t)(int)(256 * clamp(share, 0, 1)));
}

static inline uint32_t summed(uint32_t first, uint32_t second)
{
    uint32_t red_blue = (first & 0xff00ff) + (second & 0xff00ff);
    uint32_t green = (first & 0xff00) + (second & 0xff00);
    uint32_t carries = (red_blue & 0x1000100) | (green & 0x10000);
    return (red_blue & 0xff00ff) | (green & 0xff00) | (carries - (carries >> 8));
}

static inline uint32_t *row_at(const canvas *on, int y)
{
    return &on->picture.pixels[(size_t)y * (size_t)on->picture.width];
}

static inline vector centre_of(int x, int y)
{
    return (vector){(float)x + 0.5F, (float)y + 0.5F};
}

/* `depth` is how far inside a shape the pixel's centre lies. With no branch, the loops
 * round this are vectorised. */
static inline uint32_t covered(uint32_t pixel, uint32_t colour, float depth)
{
    float weight = clamp(depth + 0.5F, 0, 1) * (256 * opacity_of(colour));
    return weighed(pixel, colour, (uint32_t)(int)weight);
}

static int nearest_within(float value, int low, int high)
{
    return (int)(clamp(value, (float)low, (float)high) + 0.5F);
}

static pixel_box pixels_of(const canvas *on, hg_aabb box, float margin)
{
    vector low = canvas_pixel_of(on, (vector){box.min_x, box.min_y});
    vector high = canvas_pixel_of(on, (vector){box.max_x, box.max_y});
    return (pixel_box){nearest_within(low.x - margin, on->clip.left, on->clip.right),
                       nearest_within(low.y - margin, on->clip.top, on->clip.bottom),
                       nearest_within(high.x + margin, on->clip.left, on->clip.right),
                       nearest_within(high.y + margin, on->clip.top, on->clip.bottom)};
}

vector canvas_point_of(const canvas *on, vector pixel)
{
    return moved((vector){0}, way_between(on->origin, pixel), 1 / on->scale);
}

hg_aabb canvas_visible(const canvas *on)
{
    vector low = canvas_point_of(on, (vector){(float)on->clip.left, (float)on->clip.top});
    vector high = canvas_point_of(on, (vector){(float)on->clip.right, (float)on->clip.bottom});
    return (hg_aabb){low.x, low.y, high.x, high.y};
}

canvas canvas_of(picture whole)
{
    return (canvas){.picture = whole, .clip = {0, 0, whole.width, whole.height}, .scale = 1};
}

canvas canvas_within(const canvas *parent, hg_aabb area, hg_aabb shown)
{
    float scale = parent->scale * fminf((area.max_x - area.min_x) / (shown.max_x - shown.min_x),
                                        (area.max_y - area.min_y) / (shown.max_y - shown.min_y));
    vector origin = moved(canvas_pixel_of(parent, middle_of(area)), middle_of(shown), -scale);
    return (canvas){
        parent->picture, pixels_of(parent, area, 0), {roundf(origin.x), roundf(origin.y)}, scale};
}

void canvas_box(const canvas *on, hg_aabb box, uint32_t colour)
{
    pixel_box area = pixels_of(on, box, 0);
    uint32_t weight = (uint32_t)(256 * opacity_of(colour));
    for (int y = area.top; y < area.bottom; y++) {
        uint32_t *row = row_at(on, y);
        if (weight == 256)
            for (int x = area.left; x < area.right; x++)
                row[x] = colour;
        else
            for (int x = area.left; x < area.right; x++)
                row[x] = weighed(row[x], colour, weight);
    }
}

void canvas_frame(const canvas *on, hg_aabb box, float width, uint32_t colour)
{
    hg_aabb out = {box.min_x - width, box.min_y - width, box.max_x + width, box.max_y + width};
    canvas_box(on, (hg_aabb){out.min_x, out.min_y, out.max_x, box.min_y}, colour);
    canvas_box(on, (hg_aabb){out.min_x, box.max_y, out.max_x, out.max_y}, colour);
    canvas_box(on, (hg_aabb){out.min_x, box.min_y, box.min_x, box.max_y}, colour);
    canvas_box(on, (hg_aabb){box.max_x, box.min_y, out.max_x, box.max_y}, colour);
}

static hg_aabb bounds_of(const vector *points, int count)
{
    hg_aabb box = box_around(points[0], 0, 0);
    for (int i = 1; i < count; i++)
        box = (hg_aabb){fminf(box.min_x, points[i].x), fminf(box.min_y, points[i].y),
                        fmaxf(box.max_x, points[i].x), fmaxf(box.max_y, points[i].y)};
    return box;
}

void canvas_line(const canvas *on, vector from, vector to, float width, uint32_t colour)
{
    float radius = width * on->scale / 2;
    pixel_box area = pixels_of(on, bounds_of((vector[]){from, to}, 2), radius + 1);
    vector start = canvas_pixel_of(on, from), way = way_between(start, canvas_pixel_of(on, to));
    float length = length_of(way);
    way = with_length(way, 1);
    for (int y = area.top; y < area.bottom; y++) {
        uint32_t *row = row_at(on, y);
        for (int x = area.left; x < area.right; x++) {
            vector offset = way_between(start, centre_of(x, y));
            float along = clamp(offset.x * way.x + offset.y * way.y, 0, length);
            row[x] = covered(row[x], colour, radius - length_of(moved(offset, way, -along)));
        }
    }
}

void canvas_disc(const canvas *on, vector centre, float radius, uint32_t colour)
{
    canvas_line(on, centre, centre, 2 * radius, colour);
}

void canvas_ring(const canvas *on, vector centre, float radius, float width, uint32_t colour)
{
    pixel_box area = pixels_of(on, box_around(centre, 2 * radius + width, 2 * radius + width), 1);
    vector middle = canvas_pixel_of(on, centre);
    for (int y = area.top; y < area.bottom; y++) {
        uint32_t *row = row_at(on, y);
        for (int x = area.left; x < area.right; x++) {
            float distance = length_of(way_between(middle, centre_of(x, y)));
            row[x] = covered(row[x], colour,
                             width * on->scale / 2 - fabsf(distance - radius * on->scale));
        }
    }
}

void canvas_polygon(const canvas *on, const vector *corners, int count, uint32_t fill,
                    uint32_t edge, float edge_width)
{
    /* Sides are repeated to fill the arrays, since a loop of fixed length is unrolled. */
    vector ways[MAX_CORNERS];
    float offsets[MAX_CORNERS];
    for (int i = 0; i < MAX_CORNERS; i++) {
        vector start = canvas_pixel_of(on, corners[i % count]);
        ways[i] = with_length(way_between(corners[i % count], corners[(i + 1) % count]), 1);
        offsets[i] = ways[i].x * start.y - ways[i].y * start.x;
    }
    pixel_box area = pixels_of(on, bounds_of(corners, count), 1);
    for (int y = area.top; y < area.bottom; y++) {
        uint32_t *row = row_at(on, y);
        for (int x = area.left; x < area.right; x++) {
            float depth = INFINITY;
            vector point = centre_of(x, y);
            for (int i = 0; i < MAX_CORNERS; i++) {
                float inward = ways[i].x * point.y - offsets[i] - ways[i].y * point.x;
                depth = inward < depth ? inward : depth;
            }
            row[x] = covered(row[x], edge, depth);
            row[x] = covered(row[x], fill, depth - edge_width * on->scale);
        }
    }
}

void canvas_glow(const canvas *on, vector centre, float radius, uint32_t colour)
{
    pixel_box area = pixels_of(on, box_around(centre, 2 * radius, 2 * radius), 0);
    vector middle = canvas_pixel_of(on, centre);
    float falloff = 1 / (radius * on->scale * radius * on->scale);
    float peak = 256 * opacity_of(colour);
    for (int y = area.top; y < area.bottom; y++) {
        uint32_t *row = row_at(on, y);
        for (int x = area.left; x < area.right; x++) {
            vector offset = way_between(middle, centre_of(x, y));
            float nearness = 1 - (offset.x * offset.x + offset.y * offset.y) * falloff;
            int weight = (int)(peak * nearness * nearness * nearness);
            row[x] = summed(row[x], weighed(0, colour, (uint32_t)(weight > 0 ? weight : 0)));
        }
    }
}
