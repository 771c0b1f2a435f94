/* A world as lines, for any engine to draw. */
#include "geometry/bounds.h"
#include "world/world.h"

enum { LINES_PER_CIRCLE = 16 };

typedef struct {
    hg_world *world;
    uint32_t what;
    hg_aabb view;
    hg_line *out;
    uint32_t capacity, count;
} drawing;

static void draw_line(drawing *pen, hgi_vec from, hgi_vec to, uint32_t kind, hg_body body)
{
    if (pen->count < pen->capacity)
        pen->out[pen->count] = (hg_line){.x1 = hgi_to_float(from.x),
                                         .y1 = hgi_to_float(from.y),
                                         .x2 = hgi_to_float(to.x),
                                         .y2 = hgi_to_float(to.y),
                                         .kind = kind,
                                         .body = body};
    pen->count += pen->count < INT32_MAX;
}

static void draw_box(drawing *pen, const hg_aabb *box, uint32_t kind, hg_body body)
{
    hgi_vec corners[] = {{box->min_x, box->min_y},
                         {box->max_x, box->min_y},
                         {box->max_x, box->max_y},
                         {box->min_x, box->max_y}};
    for (int i = 0; i < 4; i++)
        draw_line(pen, corners[i], corners[(i + 1) % 4], kind, body);
}

/* Half a circle, turning left from `arm`. Returns where it ends. */
static hgi_vec draw_cap(drawing *pen, hgi_vec centre, hgi_vec arm, hg_body body)
{
    hgi_rotation turn = hgi_rotation_of(6.2831853F / LINES_PER_CIRCLE);
    for (int i = 0; i < LINES_PER_CIRCLE / 2; i++) {
        hgi_vec next = hgi_rotate(turn, arm);
        draw_line(pen, hgi_plus(centre, arm), hgi_plus(centre, next), HG_DRAW_SHAPES, body);
        arm = next;
    }
    return hgi_plus(centre, arm);
}

/* A circle or a capsule: the ends of its core are the two corners furthest apart. */
static void draw_round(drawing *pen, const hgi_placed *shape, hg_body body)
{
    hgi_vec ends[] = {hgi_plus(shape->origin, shape->corners[0]),
                      hgi_plus(shape->origin, shape->corners[shape->corner_count / 2])};
    bool is_circle = hgi_same_point(ends[0], ends[1]);
    hgi_vec spine = is_circle ? hgi_vec_of(1, 0) : hgi_unit(hgi_minus(ends[1], ends[0]));
    hgi_vec arm = hgi_times(hgi_left_of(spine), shape->radius);
    for (int end = 0; end < 2; end++) {
        hgi_vec reached = draw_cap(pen, ends[end], arm, body);
        arm = hgi_opposite(arm);
        if (!is_circle)
            draw_line(pen, reached, hgi_plus(ends[1 - end], arm), HG_DRAW_SHAPES, body);
    }
}

static bool draw_piece(void *context, const hgi_piece *piece)
{
    drawing *pen = context;
    const hgi_placed *shape = &piece->shape;
    hg_body body = hgi_handle_of(&pen->world->store, piece->slot);
    if (shape->radius > 0)
        draw_round(pen, shape, body);
    for (uint32_t i = 0; shape->radius == 0 && i < shape->corner_count; i++)
        if (!(piece->cuts >> i & 1 || (piece->is_link && i > 0)))
            draw_line(pen, hgi_plus(shape->origin, shape->corners[i]),
                      hgi_plus(shape->origin, shape->corners[i + 1]), HG_DRAW_SHAPES, body);
    return true;
}

/* By slot and not through the trees, so that equal worlds give their lines in the same order. */
static void draw_bodies(drawing *pen)
{
    const hgi_store *store = &pen->world->store;
    for (uint32_t slot = 0; slot < hgi_store_slots(store); slot++) {
        hg_aabb bounds;
        if (!hgi_is_active(store, slot) ||
            hg_body_get_bounds(pen->world, hgi_handle_of(store, slot), &bounds) != HG_OK ||
            !hgi_aabb_overlap(&bounds, &pen->view, true))
            continue;
        if (pen->what & HG_DRAW_BOUNDS)
            draw_box(pen, &bounds, HG_DRAW_BOUNDS, hgi_handle_of(store, slot));
        if (pen->what & HG_DRAW_SHAPES)
            hgi_collider_visit(hgi_collider_of(store, slot), &pen->view, draw_piece, pen);
    }
}

static void draw_cell(void *context, const hg_aabb *cell)
{
    drawing *pen = context;
    if (hgi_aabb_overlap(cell, &pen->view, true))
        draw_box(pen, cell, HG_DRAW_CELLS, 0);
}

/* A normal is drawn as long as half the smaller body is wide, so that it shows at any scale. */
static float normal_length(const hg_world *world, hg_pair pair)
{
    float sizes[2];
    for (int i = 0; i < 2; i++) {
        const hg_aabb *extent =
            hgi_extent_of(hgi_collider_of(&world->store, hgi_slot_of(i ? pair.b : pair.a)));
        sizes[i] = (extent->max_x - extent->min_x) + (extent->max_y - extent->min_y);
    }
    float smaller = HGI_MIN(sizes[0], sizes[1]);
    return (smaller > 0 ? smaller : HGI_MAX(sizes[0], sizes[1])) / 4;
}

static void draw_contacts(drawing *pen, hg_watch watch)
{
    uint32_t count;
    const hg_pair *pairs = hg_watch_pairs(pen->world, watch, NULL);
    const hg_contact *contacts = hg_watch_contacts(pen->world, watch, &count);
    for (uint32_t i = 0; i < count; i++) {
        float x = contacts[i].points[0], y = contacts[i].points[1];
        hgi_vec from = hgi_vec_of(x, y);
        hgi_vec normal = hgi_vec_of(contacts[i].normal_x, contacts[i].normal_y);
        if (hgi_aabb_holds(&pen->view, &(hg_aabb){x, y, x, y}))
            draw_line(pen, from, hgi_along(from, normal, normal_length(pen->world, pairs[i])),
                      HG_DRAW_CONTACTS, pairs[i].a);
    }
}

int32_t hg_world_draw(hg_world *world, uint32_t what, const hg_aabb *view, hg_line *out,
                      uint32_t capacity)
{
    const uint32_t everything = HG_DRAW_SHAPES | HG_DRAW_BOUNDS | HG_DRAW_CELLS | HG_DRAW_CONTACTS;
    if (!world || what & ~everything || (capacity > 0 && !out))
        return HG_ERROR_ARGUMENT;
    drawing pen = {world,
                   what ? what : everything,
                   view ? *view : (hg_aabb){-FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX},
                   out,
                   capacity,
                   0};
    hg_status status = hgi_aabb_check(&pen.view);
    if (status != HG_OK)
        return status;
    if (pen.what & HG_DRAW_CELLS)
        hgi_pairs_visit_cells(&world->pairs, &world->store, draw_cell, &pen);
    if (pen.what & (HG_DRAW_SHAPES | HG_DRAW_BOUNDS))
        draw_bodies(&pen);
    for (uint32_t number = 0; pen.what & HG_DRAW_CONTACTS && number < world->pairs.watch_count;
         number++)
        draw_contacts(&pen, world->pairs.watches[number].handle);
    return (int32_t)pen.count;
}
