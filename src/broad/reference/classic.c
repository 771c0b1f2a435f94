/* The grid that games write by hand. Each box is registered in the square cell of its low corner,
 * stays there from one search to the next until it changes cell, and is tested against the 3x3
 * block round that cell. A box too large for that is tested against the cells under it. */
#include "base/sort.h"
#include "broad/reference/items.h"

#define NOWHERE UINT32_MAX

enum { CELL_SIZE_SAMPLES = 64 };

typedef struct {
    int32_t column, row;
} cell_place;

typedef struct {
    cell_place place;
    uint32_t first_item;
    uint32_t next_in_bucket; /* or the next free cell */
    uint32_t position;       /* in the list of occupied cells */
} classic_cell;

typedef struct {
    uint32_t cell, previous, next;
} registration;

typedef struct {
    hgi_items list;
    registration *registrations; /* one for each item */
    classic_cell *cells;
    uint32_t *buckets, *occupied, *large;
    uint32_t room, bucket_mask;
    uint32_t registered, occupied_count, cells_made, free_cell, large_count;
    double cell_size; /* 0 when nothing is registered */
} classic_grid;

static bool classic_reserve(void *state, hgi_context *context, uint32_t boxes)
{
    classic_grid *grid = state;
    hgi_memory *memory = &context->memory;
    if (grid->room > 0 && boxes <= grid->room)
        return true;
    uint32_t room = (uint32_t)hgi_roomy(boxes), buckets = 1U << hgi_bit_width(room);
    if (!HGI_ROOM(memory, grid->list.items, room) || !HGI_GROW(memory, grid->registrations, room) ||
        !HGI_GROW(memory, grid->cells, room) || !HGI_GROW(memory, grid->occupied, room) ||
        !HGI_ROOM(memory, grid->large, room) || !HGI_GROW(memory, grid->buckets, buckets))
        return false;
    grid->room = room;
    return true;
}

static int32_t cell_along(const classic_grid *grid, float coordinate)
{
    const double last = 1 << 30;
    double cells = HGI_MIN(HGI_MAX(coordinate / grid->cell_size, -last), last);
    int32_t truncated = (int32_t)cells;
    return truncated - (truncated > cells);
}

static cell_place cell_at(const classic_grid *grid, float x, float y)
{
    return (cell_place){cell_along(grid, x), cell_along(grid, y)};
}

/* The link that leads to the cell at `place`, or that ends its bucket. */
static uint32_t *link_to_cell(const classic_grid *grid, cell_place place)
{
    uint32_t hash = (uint32_t)place.column + (uint32_t)place.row * 0x9E3779B1U;
    uint32_t *link = &grid->buckets[hash & grid->bucket_mask];
    while (*link != NOWHERE && memcmp(&grid->cells[*link].place, &place, sizeof place) != 0)
        link = &grid->cells[*link].next_in_bucket;
    return link;
}

static void register_item(classic_grid *grid, uint32_t item, cell_place place)
{
    uint32_t *link = link_to_cell(grid, place);
    if (*link == NOWHERE) {
        *link = grid->free_cell != NOWHERE ? grid->free_cell : grid->cells_made++;
        if (*link == grid->free_cell)
            grid->free_cell = grid->cells[*link].next_in_bucket;
        grid->cells[*link] = (classic_cell){place, NOWHERE, NOWHERE, grid->occupied_count};
        grid->occupied[grid->occupied_count++] = *link;
    }
    classic_cell *cell = &grid->cells[*link];
    grid->registrations[item] = (registration){*link, NOWHERE, cell->first_item};
    if (cell->first_item != NOWHERE)
        grid->registrations[cell->first_item].previous = item;
    cell->first_item = item;
}

static void unregister_item(classic_grid *grid, uint32_t item)
{
    registration old = grid->registrations[item];
    if (old.cell == NOWHERE)
        return;
    grid->registrations[item].cell = NOWHERE;
    classic_cell *cell = &grid->cells[old.cell];
    *(old.previous == NOWHERE ? &cell->first_item : &grid->registrations[old.previous].next) =
        old.next;
    if (old.next != NOWHERE)
        grid->registrations[old.next].previous = old.previous;
    if (cell->first_item != NOWHERE)
        return;
    *link_to_cell(grid, cell->place) = cell->next_in_bucket;
    uint32_t last = grid->occupied[--grid->occupied_count];
    grid->occupied[cell->position] = last;
    grid->cells[last].position = cell->position;
    cell->next_in_bucket = grid->free_cell;
    grid->free_cell = old.cell;
}

/* The longest side among a sample of the boxes, less the few longest. */
static double cell_size_from_boxes(const hgi_items *list)
{
    float sides[CELL_SIZE_SAMPLES + 1] = {0};
    uint32_t count = HGI_MIN(list->count, CELL_SIZE_SAMPLES);
    for (uint32_t i = 0; i < count; i++) {
        const hg_aabb *box = &list->items[hgi_sample_index(i, count, list->count)].box;
        float side = HGI_MAX(box->max_x - box->min_x, box->max_y - box->min_y);
        hgi_insert_float(sides, i + 1, HGI_MIN(side, FLT_MAX));
    }
    float size = sides[count - count / 16] > 0 ? sides[count - count / 16] : sides[count];
    return size > 0 ? size : 1;
}

/* Starts again from an empty grid if the cells or the buckets no longer suit. */
static void choose_cells(classic_grid *grid, float configured_size)
{
    double wanted = configured_size > 0 ? configured_size : cell_size_from_boxes(&grid->list);
    uint32_t mask = (1U << hgi_bit_width(grid->room)) - 1;
    if (mask == grid->bucket_mask && wanted < grid->cell_size * 1.25 &&
        grid->cell_size < wanted * 2)
        return;
    grid->cell_size = wanted;
    grid->bucket_mask = mask;
    grid->registered = grid->occupied_count = grid->cells_made = 0;
    grid->free_cell = NOWHERE;
    memset(grid->buckets, 0xff, ((size_t)mask + 1) * sizeof *grid->buckets);
}

static void update_registrations(classic_grid *grid)
{
    while (grid->registered > grid->list.count)
        unregister_item(grid, --grid->registered);
    while (grid->registered < grid->list.count)
        grid->registrations[grid->registered++].cell = NOWHERE;
    grid->large_count = 0;
    for (uint32_t item = 0; item < grid->list.count; item++) {
        const hg_aabb *box = &grid->list.items[item].box;
        cell_place low = cell_at(grid, box->min_x, box->min_y);
        cell_place high = cell_at(grid, box->max_x, box->max_y);
        uint32_t cell = grid->registrations[item].cell;
        if (high.column > low.column + 1 || high.row > low.row + 1) {
            unregister_item(grid, item);
            grid->large[grid->large_count++] = item;
        } else if (cell == NOWHERE || memcmp(&grid->cells[cell].place, &low, sizeof low) != 0) {
            unregister_item(grid, item);
            register_item(grid, item, low);
        }
    }
}

static void test_against_chain(classic_grid *grid, uint32_t item, uint32_t first)
{
    const hgi_item *items = grid->list.items;
    if (grid->list.stage.stopped)
        return;
    for (uint32_t other = first; other != NOWHERE; other = grid->registrations[other].next)
        hgi_items_test(&grid->list, &items[item], &items[other]);
}

static uint32_t first_item_at(const classic_grid *grid, cell_place place)
{
    uint32_t cell = *link_to_cell(grid, place);
    return cell == NOWHERE ? NOWHERE : grid->cells[cell].first_item;
}

/* Half of the 3x3 block: the other four neighbours come here in their own turn. */
static void search_block(classic_grid *grid, const classic_cell *cell)
{
    int32_t column = cell->place.column, row = cell->place.row;
    uint32_t neighbours[] = {first_item_at(grid, (cell_place){column + 1, row}),
                             first_item_at(grid, (cell_place){column - 1, row + 1}),
                             first_item_at(grid, (cell_place){column, row + 1}),
                             first_item_at(grid, (cell_place){column + 1, row + 1})};
    for (uint32_t item = cell->first_item; item != NOWHERE; item = grid->registrations[item].next) {
        test_against_chain(grid, item, grid->registrations[item].next);
        for (int i = 0; i < 4; i++)
            test_against_chain(grid, item, neighbours[i]);
    }
}

static void search_under_large(classic_grid *grid, uint32_t item)
{
    const hg_aabb *box = &grid->list.items[item].box;
    cell_place low = cell_at(grid, box->min_x, box->min_y);
    cell_place high = cell_at(grid, box->max_x, box->max_y);
    double covered = ((double)high.column - low.column + 2) * ((double)high.row - low.row + 2);
    if (covered > grid->occupied_count) {
        for (uint32_t i = 0; i < grid->occupied_count; i++)
            test_against_chain(grid, item, grid->cells[grid->occupied[i]].first_item);
        return;
    }
    for (int32_t row = low.row - 1; row <= high.row; row++)
        for (int32_t column = low.column - 1; column <= high.column; column++)
            test_against_chain(grid, item, first_item_at(grid, (cell_place){column, row}));
}

static bool classic_find(void *state, const hgi_context *context, const hgi_search *search,
                         hgi_found *found)
{
    classic_grid *grid = state;
    hgi_items *list = &grid->list;
    if (!hgi_items_load(list, context, search, found))
        return false;
    choose_cells(grid, context->config.cell_size);
    update_registrations(grid);
    for (uint32_t i = 0; i < grid->occupied_count; i++)
        search_block(grid, &grid->cells[grid->occupied[i]]);
    for (uint32_t i = 0; i < grid->large_count && !list->stage.stopped; i++) {
        search_under_large(grid, grid->large[i]);
        for (uint32_t j = 0; j < i; j++)
            hgi_items_test(list, &list->items[grid->large[i]], &list->items[grid->large[j]]);
    }
    list->stage.cells = grid->occupied_count;
    hgi_stage_close(&list->stage);
    return true;
}

static void classic_visit_cells(const void *state, hgi_cell_visitor visit, void *context)
{
    const classic_grid *grid = state;
    double size = grid->cell_size;
    for (uint32_t i = 0; i < grid->occupied_count; i++) {
        cell_place place = grid->cells[grid->occupied[i]].place;
        double x = place.column * size, y = place.row * size;
        visit(context, &(hg_aabb){(float)x, (float)y, (float)(x + size), (float)(y + size)});
    }
}

static void classic_release(void *state, hgi_memory *memory)
{
    classic_grid *grid = state;
    hgi_release(memory, grid->list.items);
    hgi_release(memory, grid->registrations);
    hgi_release(memory, grid->cells);
    hgi_release(memory, grid->buckets);
    hgi_release(memory, grid->occupied);
    hgi_release(memory, grid->large);
}

const hgi_method *hgi_classic_method(void)
{
    static const hgi_method method = {"classic",    sizeof(classic_grid), classic_reserve,
                                      classic_find, classic_visit_cells,  classic_release};
    return &method;
}
