/* Who is in a crowd, and which of them are neighbours. */
#include "crowd/solver.h"
#include "geometry/axis.h"

/* A link tilts if it overlaps by more than this share of a thickness, and by this much for each
 * thickness more. */
#define HARD_PRESSED 0.1F
#define TILT 6.0

typedef struct {
    uint32_t slot;
    float depth;
    hgi_point normal;
} neighbour;

/* The deepest, ascending by slot, so that the order of the trees' visits leaves no trace. */
typedef struct {
    neighbour nearest[HGI_MEMBER_LINKS + 1];
    uint32_t count;
} neighbour_list;

typedef struct {
    const hgi_crowd *crowd;
    const hgi_member *asker;
    hgi_filter filter;
    neighbour_list neighbours;
    bool has_walls;
} neighbour_search;

hgi_member hgi_member_in(const hgi_store *store, uint32_t slot)
{
    hgi_collider body = hgi_collider_of(store, slot);
    const hg_aabb *extent = hgi_extent_of(body);
    float width = extent->max_x - extent->min_x, height = extent->max_y - extent->min_y;
    return (hgi_member){.box = hgi_collider_bounds(body),
                        .at = body.at,
                        .thickness = HGI_MIN(width, height),
                        .radius = hgi_class_of(body) == HGI_DISC ? extent->max_x : 0,
                        .slot = slot,
                        .is_plain = hgi_class_of(body) == HGI_PLAIN};
}

void hgi_crowd_move(const hgi_crowd *crowd, const hgi_member *member, hgi_point shift)
{
    if (shift.x == 0 && shift.y == 0)
        return;
    hgi_point to = hgi_member_shifted(member, shift);
    hgi_store_move(crowd->store, member->slot, (hgi_point){to.x, to.y});
}

static void enlist(hgi_crowd *crowd, uint32_t slot)
{
    crowd->room.members[crowd->member_count++] = hgi_member_in(crowd->store, slot);
    crowd->room.member_of[slot] = crowd->member_count;
}

static bool may_be_pushed(const hgi_crowd *crowd, uint32_t slot)
{
    const hgi_store *store = crowd->store;
    return hgi_is_active(store, slot) && !hgi_crowd_is_wall(crowd, slot) &&
           (crowd->layers_a | crowd->layers_b) >> hgi_layer_of(store, slot) & 1;
}

/* Members and links go by slot. An order that changed as pairs came and went would make a settled
 * crowd tremble. */
void hgi_crowd_enlist_pairs(hgi_crowd *crowd)
{
    hgi_bitset *listed = &crowd->room.listed;
    for (uint32_t i = 0; i < crowd->pair_count; i++) {
        hgi_bitset_add(listed, hgi_slot_of(crowd->pairs[i].a));
        hgi_bitset_add(listed, hgi_slot_of(crowd->pairs[i].b));
    }
    hgi_bit_cursor cursor = hgi_bitset_start(listed, 0, 1);
    for (uint32_t slot; hgi_bit_cursor_next(&cursor, &slot);)
        if (may_be_pushed(crowd, slot))
            enlist(crowd, slot);
    hgi_bitset_clear(listed);
}

static neighbour measure_circles(const hgi_member *a, const hgi_member *b)
{
    hgi_vec apart = {(double)b->at.x - a->at.x, (double)b->at.y - a->at.y};
    double length = hgi_length(apart);
    hgi_vec normal = length > 0 ? hgi_times(apart, 1 / length) : hgi_vec_of(1, 0);
    return (neighbour){b->slot,
                       (float)((double)a->radius + b->radius - length),
                       {(float)normal.x, (float)normal.y}};
}

static neighbour measure_boxes(const hgi_member *a, const hgi_member *b)
{
    float right = a->box.max_x - b->box.min_x, left = b->box.max_x - a->box.min_x;
    float above = a->box.max_y - b->box.min_y, below = b->box.max_y - a->box.min_y;
    float along_x = HGI_MIN(right, left), along_y = HGI_MIN(above, below);
    int by_x = along_x <= along_y;
    return (neighbour){b->slot,
                       HGI_MIN(along_x, along_y),
                       {(float)(by_x * (1 - 2 * (left < right))),
                        (float)((1 - by_x) * (1 - 2 * (below < above)))}};
}

static neighbour measure_shapes(const hgi_store *store, const hgi_member *a, const hgi_member *b)
{
    hgi_placed shape_a, shape_b;
    hgi_place_convex(hgi_collider_at(store, a->slot, a->at), &shape_a);
    hgi_place_convex(hgi_collider_at(store, b->slot, b->at), &shape_b);
    hgi_axis axis;
    hgi_find_axis(&shape_a, &shape_b, DBL_MAX, &axis);
    return (neighbour){b->slot,
                       (float)(shape_a.radius + shape_b.radius - axis.gap),
                       {(float)axis.normal.x, (float)axis.normal.y}};
}

HGI_INLINE void keep_neighbour(neighbour_list *list, neighbour found)
{
    neighbour *nearest = list->nearest;
    uint32_t place = list->count++;
    for (; place > 0 && nearest[place - 1].slot > found.slot; place--)
        nearest[place] = nearest[place - 1];
    nearest[place] = found;
    if (list->count <= HGI_MEMBER_LINKS)
        return;
    uint32_t furthest = 0;
    for (uint32_t i = 1; i < list->count; i++)
        furthest = nearest[i].depth <= nearest[furthest].depth ? i : furthest;
    memmove(nearest + furthest, nearest + furthest + 1, (--list->count - furthest) * sizeof found);
}

HGI_INLINE void consider(neighbour_search *search, const hgi_member *other)
{
    const hgi_member *asker = search->asker;
    neighbour found = asker->radius > 0 && other->radius > 0 ? measure_circles(asker, other)
                      : asker->is_plain && other->is_plain
                          ? measure_boxes(asker, other)
                          : measure_shapes(search->crowd->store, asker, other);
    if (found.depth < -HGI_CROWD_MARGIN * HGI_MIN(asker->thickness, other->thickness))
        return;
    keep_neighbour(&search->neighbours, found);
}

/* The thinner of two makes their link, since any number of small bodies fit round a large one. */
static bool makes_link(const hgi_member *a, const hgi_member *b)
{
    return (a->thickness < b->thickness) | ((a->thickness == b->thickness) & (a->slot < b->slot));
}

static void consider_tag(neighbour_search *search, uint32_t tag)
{
    const hgi_crowd *crowd = search->crowd;
    uint32_t slot = hgi_tag_slot(tag), number = crowd->room.member_of[slot];
    if (!hgi_filter_takes(&search->filter, tag))
        return;
    if (number) {
        consider(search, &crowd->room.members[number - 1]);
    } else if (hgi_crowd_is_wall(crowd, slot)) {
        search->has_walls = true;
    } else {
        hgi_member stranger = hgi_member_in(crowd->store, slot);
        consider(search, &stranger);
    }
}

/* Half the members found make the link themselves. They are sifted out without a branch, which
 * would be mispredicted as often as not. */
static void consider_tags(void *context, const uint32_t *tags, uint32_t count)
{
    neighbour_search *search = context;
    const hgi_crowds *room = &search->crowd->room;
    for (uint32_t first = 0; first < count; first += 32) {
        uint32_t wanted = 0;
        for (uint32_t i = 0; i < HGI_MIN(count - first, 32); i++) {
            uint32_t number = room->member_of[hgi_tag_slot(tags[first + i])];
            const hgi_member *other = &room->members[number - (number > 0)];
            wanted |= ((uint32_t)(number == 0) | makes_link(search->asker, other)) << i;
        }
        for (; wanted; wanted &= wanted - 1)
            consider_tag(search, tags[first + hgi_lowest_bit(wanted)]);
    }
}

static void add_link(hgi_crowd *crowd, uint32_t a, const neighbour *found)
{
    if (!crowd->room.member_of[found->slot]) {
        if (crowd->member_count == crowd->member_limit)
            return;
        enlist(crowd, found->slot);
    }
    uint32_t b = crowd->room.member_of[found->slot] - 1;
    const hgi_member *members = crowd->room.members;
    if (!makes_link(&members[a], &members[b]))
        return;
    float depth = found->depth + hgi_member_slack(&members[a], found->normal, found->depth) +
                  hgi_member_slack(&members[b], found->normal, found->depth);
    bool overlaps =
        hgi_touching_counts(&crowd->store->context) ? found->depth >= 0 : found->depth > 0;
    float weight_a = hgi_weight_of(crowd->store, members[a].slot);
    float weight_b = hgi_weight_of(crowd->store, members[b].slot);
    crowd->room.links[crowd->link_count++] = (hgi_constraint){a,
                                                              b,
                                                              found->normal,
                                                              overlaps ? depth : HGI_MIN(depth, 0),
                                                              0,
                                                              2 * weight_b / (weight_a + weight_b)};
}

void hgi_crowd_link(hgi_crowd *crowd)
{
    for (uint32_t number = 0; number < crowd->member_count; number++) {
        const hgi_member *asker = &crowd->room.members[number];
        neighbour_search search;
        search.crowd = crowd;
        search.asker = asker;
        search.filter = hgi_crowd_filter(crowd, asker->slot);
        search.neighbours.count = 0;
        search.has_walls = false;
        hg_aabb around = hgi_member_surroundings(asker, (hgi_point){0, 0});
        hgi_search_box(&search.filter, &around, true, consider_tags, &search);
        for (uint32_t i = 0; i < search.neighbours.count; i++)
            add_link(crowd, number, &search.neighbours.nearest[i]);
        if (search.has_walls)
            hgi_crowd_note_walls(crowd, number, (hgi_point){0, 0});
        if (asker->wall_count > 0 || hgi_member_is_near_the_edge(asker))
            crowd->room.confined[crowd->confined_count++] = number;
    }
    hgi_bonds_reset(crowd->room.bonds, crowd->member_count);
    for (uint32_t i = 0; i < crowd->link_count; i++)
        hgi_bonds_join(crowd->room.bonds, crowd->room.links[i].a, crowd->room.links[i].b);
}

/* Boxes push each other only along an axis, so a row between two walls would stay a row however
 * many were in it. Tilting the links that are pressed hard squeezes some of them out sideways. */
void hgi_crowd_tilt_links(const hgi_crowd *crowd)
{
    const hgi_crowds *room = &crowd->room;
    for (hgi_constraint *link = room->links; link < room->links + crowd->link_count; link++) {
        const hgi_member *a = &room->members[link->a], *b = &room->members[link->b];
        float excess = hgi_constraint_lack(link, room->shifts) - HARD_PRESSED * a->thickness;
        if (excess <= 0 || !a->is_plain || !b->is_plain || !hgi_crowd_is_large(crowd, link->a))
            continue;
        hgi_vec normal = {link->normal.x, link->normal.y}, side = hgi_left_of(normal);
        double tilt = TILT * excess / (excess + a->thickness);
        if (hgi_dot(side, hgi_minus(hgi_member_middle(b), hgi_member_middle(a))) < 0)
            tilt = -tilt;
        normal = hgi_unit(hgi_along(normal, side, tilt));
        link->normal = (hgi_point){(float)normal.x, (float)normal.y};
    }
}
