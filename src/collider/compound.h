/* An outline, a chain or a compound: parts, which are made of convex pieces, under a tree of boxes.
 * An outline or a chain is its own only part. */
#ifndef HGI_COMPOUND_H
#define HGI_COMPOUND_H

#include "geometry/area.h"
#include "geometry/outline.h"

/* A piece's index is its part, above its place there: a segment, or the first of its corners. */
enum {
    HGI_PLACE_BITS = 20,
    HGI_LAST_PLACE = (1 << HGI_PLACE_BITS) - 1,
    HGI_NAMED_BY_PLACE = 1 << 30, /* in a chain that is no compound's part */
};

enum { HGI_BRANCHES = 4, HGI_FAULT_LENGTH = 128 };

/* A leaf has the pieces from `first` to `last`, and any other node those nodes. */
typedef struct {
    hg_aabb box;
    uint32_t first, last;
} hgi_compound_node;

/* The corners of the pieces of polygons and outlines, as in outline.h. */
typedef struct {
    uint16_t *list;
    uint32_t *starts; /* by part: one past where its own start, or 0 if it has not been split */
    uint32_t count, room;
} hgi_corner_lists;

/* A kept compound is the head of one block of memory, into which all its pointers lead. */
typedef struct {
    uint32_t kind;
    hgi_point offset; /* on top of each part's */
    const hg_shape *parts;
    uint32_t part_count;
    hgi_compound_node *nodes; /* the leaves first, and the root last */
    uint32_t leaf_count, node_count, height;
    hgi_corner_lists *corners;
    uint32_t weight;   /* about how many pieces it has */
    double piece_size; /* a typical one's */
    double slack;      /* parts that were meant to meet may be this far apart */
    /* Only if it is kept. */
    uint64_t digest;
    uintptr_t home; /* where the block was when its pointers were set */
    size_t bytes;
    uint32_t slot;
} hgi_compound;

/* A caller's shape for the length of one call, which may not allocate. Its leaves are few and long,
 * and its outlines are split when they are reached. */
enum {
    HGI_BORROWED_LEAVES = 64,
    HGI_BORROWED_CORNERS = 2 * HGI_CORNERS_PER_POINT * HG_MAX_OUTLINE_POINTS
};

typedef struct {
    hgi_compound compound;
    hgi_compound_node nodes[2 * HGI_BORROWED_LEAVES];
    hgi_corner_lists corners;
    uint32_t starts[HG_MAX_PARTS];
    uint16_t list[HGI_BORROWED_CORNERS];
} hgi_borrowed_compound;

static inline bool hgi_has_many_pieces(const hg_shape *shape)
{
    return shape && shape->kind >= HG_OUTLINE && shape->kind <= HG_COMPOUND;
}

/* ---- Checking (compound_check.c) ---- */

/* On failure, `fault` names what is wrong, such as "shape.parts[3].radius". */
hg_status hgi_check_compound(const hg_shape *shape, char fault[HGI_FAULT_LENGTH]);

/* ---- Building, from a checked shape (compound.c) ---- */

/* A multiple of 8. */
size_t hgi_compound_bytes(const hg_shape *shape);
/* `block` has that many. */
hgi_compound *hgi_build_compound(const hg_shape *shape, void *block);
void hgi_borrow_compound(const hg_shape *shape, hgi_borrowed_compound *borrowed);

/* After a kept compound's bytes were moved or copied. */
void hgi_relink_compound(hgi_compound *compound);

hg_shape hgi_shape_of_compound(const hgi_compound *compound);

static inline void hgi_digest_compound(uint64_t *digest, const hgi_compound *kept)
{
    hgi_digest_words(digest, &kept->digest, sizeof kept->digest);
}

/* No coordinate in its own frame is larger. */
static inline double hgi_scale_of_compound(const hgi_compound *compound)
{
    return hgi_scale_of_area(hgi_area_of_box(compound->nodes[compound->node_count - 1].box));
}

/* ---- Parts (compound_part.c) ---- */

/* A chain, or a capsule that is given by its points. */
static inline bool hgi_is_segmented(const hg_shape *part)
{
    return part->kind == HG_CHAIN || (part->kind == HG_CAPSULE && part->point_count > 0);
}

static inline bool hgi_is_cornered(const hg_shape *part)
{
    return part->kind == HG_POLYGON || part->kind == HG_OUTLINE;
}

/* The corners of a cornered part's pieces, after their number. In a borrowed compound they hold
 * only until the next call. */
const uint16_t *hgi_corners_of_part(const hgi_compound *compound, uint32_t part);

/* Copies out the points of the piece that starts at `corners`, and returns how many. */
uint32_t hgi_points_of_piece(const hg_shape *part, const uint16_t *corners, float *points);

/* Holds some points of a part, or with NULL all of the part, even once it is turned. */
hg_aabb hgi_bounds_in_part(const hg_shape *part, const float *points, uint32_t count);

#endif
