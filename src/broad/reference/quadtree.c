/* A quadtree built afresh for each search. A box stays in the smallest node that holds it whole,
 * and is tested against that node's boxes and those of its ancestors that reach into it. */
#include "broad/reference/items.h"

enum {
    QUAD_LEAF_ITEMS = 8,
    QUAD_MAX_DEPTH = 40,
    QUAD_STRADDLING = 4, /* beside the quadrants 0 to 3 */
};

typedef struct {
    hgi_items list;
    const hgi_item **above; /* the boxes of the nodes on the way down */
    hg_aabb *cells;
    uint32_t cell_count;
} quadtree;

static bool quadtree_reserve(void *state, hgi_context *context, uint32_t boxes)
{
    quadtree *tree = state;
    hgi_memory *memory = &context->memory;
    return HGI_ROOM(memory, tree->list.items, boxes) && HGI_ROOM(memory, tree->above, boxes) &&
           HGI_GROW(memory, tree->cells, boxes);
}

/* Strictly to one side of both lines, so that boxes in different quadrants cannot even touch. */
static uint32_t quadrant_of(const hg_aabb *box, float x, float y)
{
    bool right = box->min_x > x, high = box->min_y > y;
    if ((!right && box->max_x > x) || (!high && box->max_y > y))
        return QUAD_STRADDLING;
    return (uint32_t)right + 2 * (uint32_t)high;
}

static uint32_t bring_quadrant_forward(hgi_item *items, uint32_t count, uint32_t quadrant, float x,
                                       float y)
{
    uint32_t front = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (quadrant_of(&items[i].box, x, y) == quadrant) {
            HGI_SWAP(hgi_item, items[front], items[i]);
            front++;
        }
    }
    return front;
}

/* Moves the ancestors' boxes that reach `area` to the end of their list, and says where they begin.
 */
static uint32_t narrow_above(quadtree *tree, hgi_range above, const hg_aabb *area)
{
    uint32_t first = above.from;
    tree->list.stage.box_tests += above.to - above.from;
    for (uint32_t i = above.from; i < above.to; i++) {
        if (!hgi_aabb_overlap(&tree->above[i]->box, area, true)) {
            HGI_SWAP(const hgi_item *, tree->above[first], tree->above[i]);
            first++;
        }
    }
    return first;
}

static void search_node(quadtree *tree, hgi_item *items, uint32_t count, hg_aabb area,
                        hgi_range above, uint32_t depth)
{
    float x = area.min_x / 2 + area.max_x / 2, y = area.min_y / 2 + area.max_y / 2;
    bool leaf = count <= QUAD_LEAF_ITEMS || depth == QUAD_MAX_DEPTH;
    uint32_t own = leaf ? count : bring_quadrant_forward(items, count, QUAD_STRADDLING, x, y);
    if (own > 0)
        tree->cells[tree->cell_count++] = area;
    above.from = narrow_above(tree, above, &area);
    hgi_range inherited = above;
    for (uint32_t i = 0; i < own && !tree->list.stage.stopped; i++) {
        for (uint32_t j = above.from; j < above.to; j++)
            hgi_items_test(&tree->list, &items[i], tree->above[j]);
        tree->above[above.to++] = &items[i];
    }
    for (uint32_t quadrant = 0, done = own; done < count && quadrant < 4; quadrant++) {
        uint32_t size = bring_quadrant_forward(items + done, count - done, quadrant, x, y);
        hg_aabb part = area;
        *(quadrant & 1 ? &part.min_x : &part.max_x) = x;
        *(quadrant & 2 ? &part.min_y : &part.max_y) = y;
        if (size > 0 && !tree->list.stage.stopped)
            search_node(tree, items + done, size, part, above, depth + 1);
        done += size;
    }
    /* The children shuffled this node's boxes in among its ancestors', which come first in memory.
     */
    for (uint32_t i = inherited.from, kept = inherited.from; kept < inherited.to; i++)
        if (tree->above[i] < items)
            tree->above[kept++] = tree->above[i];
}

static bool quadtree_find(void *state, const hgi_context *context, const hgi_search *search,
                          hgi_found *found)
{
    quadtree *tree = state;
    hgi_items *list = &tree->list;
    if (!hgi_items_load(list, context, search, found))
        return false;
    hg_aabb all = HGI_NO_BOX;
    for (uint32_t i = 0; i < list->count; i++)
        all = hgi_aabb_join(all, list->items[i].box);
    tree->cell_count = 0;
    search_node(tree, list->items, list->count, all, (hgi_range){0, 0}, 0);
    list->stage.cells = tree->cell_count;
    hgi_stage_close(&list->stage);
    return true;
}

static void quadtree_visit_cells(const void *state, hgi_cell_visitor visit, void *context)
{
    const quadtree *tree = state;
    for (uint32_t i = 0; i < tree->cell_count; i++)
        visit(context, &tree->cells[i]);
}

static void quadtree_release(void *state, hgi_memory *memory)
{
    quadtree *tree = state;
    hgi_release(memory, tree->list.items);
    hgi_release(memory, (void *)tree->above);
    hgi_release(memory, tree->cells);
}

const hgi_method *hgi_quadtree_method(void)
{
    static const hgi_method method = {"quadtree",    sizeof(quadtree),     quadtree_reserve,
                                      quadtree_find, quadtree_visit_cells, quadtree_release};
    return &method;
}
