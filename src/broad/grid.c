#include "broad/grid.h"

enum { ROW_BOXES_PER_THREAD = 4096 };

static void *carve(char **scratch, size_t bytes)
{
    void *part = *scratch;
    *scratch += bytes;
    return part;
}

static size_t whole_lines(size_t bytes)
{
    return (bytes + 63) / 64 * 64;
}

/* Even if each box finds each, they fill no more than this of a list. The kernel writes ahead by up
 * to a vector. */
static size_t room_for_finds(uint32_t boxes, size_t most)
{
    return (size_t)HGI_MIN((uint64_t)boxes * boxes + HGI_LANES, most);
}

static bool reserve_workers(hgi_grid *grid, hgi_context *context, uint32_t boxes)
{
    /* An odd number of cache lines in each array of shorts keeps them off each other's sets. */
    size_t entries = HGI_MIN(boxes, HGI_MAX_SWEEP) + HGI_SWEEP_PADDING + HGI_LANES;
    size_t strip = ((entries + 31) / 32 | 1) * 32;
    size_t shorts = strip * sizeof(int16_t), coarse = strip * sizeof(hgi_coarse_box);
    size_t notes = whole_lines(room_for_finds(boxes, HGI_STAGE_BATCH + 2) * sizeof(hgi_note));
    size_t staged = whole_lines(room_for_finds(boxes, HGI_STAGE_ROOM) * sizeof(hg_pair));
    size_t each = 2 * coarse + 17 * shorts + notes + staged;
    uint32_t threads = context->tasks.threads;
    char *scratch = hgi_allocate(&context->memory, each * threads);
    if (!scratch)
        return false;
    hgi_release(&context->memory, grid->worker_scratch);
    grid->worker_scratch = scratch;
    for (hgi_worker *worker = grid->workers; worker < grid->workers + threads; worker++) {
        worker->coarse = carve(&scratch, coarse);
        worker->sorted = carve(&scratch, coarse);
        worker->order = carve(&scratch, shorts);
        worker->spare = carve(&scratch, shorts);
        worker->columns = carve(&scratch, shorts);
        for (int edge = 0; edge < 4; edge++)
            worker->edges[edge] = carve(&scratch, shorts);
        for (int edge = 0; edge < 4; edge++)
            worker->exact_edges[edge] = carve(&scratch, 2 * shorts);
        worker->exact_tags = carve(&scratch, 2 * shorts);
        worker->notes = carve(&scratch, notes);
        worker->stage.pairs = carve(&scratch, staged);
    }
    return true;
}

bool hgi_grid_reserve(hgi_grid *grid, hgi_context *context, uint32_t boxes)
{
    if (grid->room > 0 && boxes <= grid->room)
        return true;
    uint32_t room = (uint32_t)hgi_roomy(boxes);
    if (!grid->workers)
        grid->workers = hgi_allocate(&context->memory, context->tasks.threads * sizeof(hgi_worker));
    if (!grid->workers || !hgi_rows_reserve(&grid->rows, context, room) ||
        (grid->room < HGI_MAX_SWEEP && !reserve_workers(grid, context, room)))
        return false;
    grid->room = room;
    return true;
}

void hgi_grid_release(hgi_grid *grid, hgi_memory *memory)
{
    hgi_rows_release(&grid->rows, memory);
    hgi_release(memory, grid->workers);
    hgi_release(memory, grid->worker_scratch);
}

typedef struct {
    hgi_grid *grid;
    const hgi_kernel *kernel;
    const hgi_level *level;
    bool finds_pairs;
    uint32_t next_row;
} row_work;

static void work_on_row(const row_work *work, hgi_worker *worker, const hgi_row *row)
{
    const hgi_rows *rows = &work->grid->rows;
    hgi_strip strip = {rows->boxes + row->start, rows->tags + row->start, row->count};
    bool sorted = row->count >= HGI_MIN_SWEEP && row->count <= HGI_MAX_SWEEP;
    if (sorted)
        work->kernel->sort(worker, &strip, rows->sorted_axis);
    if (work->level)
        sorted = hgi_strip_pack(work->kernel, worker, &strip, row->natives, sorted, work->level,
                                row->nodes_before);
    if (work->finds_pairs && !worker->stage.stopped)
        hgi_strip_find_pairs(work->kernel, worker, &strip, rows->stacked_axis, sorted);
}

static void work_on_rows(void *job, uint32_t share)
{
    row_work *work = job;
    const hgi_rows *rows = &work->grid->rows;
    for (uint32_t row; (row = hgi_atomic_add(&work->next_row, 1)) < rows->row_count;)
        work_on_row(work, &work->grid->workers[share], &rows->rows[row]);
}

void hgi_grid_work(hgi_grid *grid, const hgi_context *context, hgi_found *found,
                   const hgi_level *level)
{
    row_work work = {grid, hgi_kernel_for(context->config.simd), level, found != NULL, 0};
    uint32_t shares =
        hgi_tasks_shares(&context->tasks, grid->rows.node_count * HGI_LANES, ROW_BOXES_PER_THREAD);
    for (uint32_t share = 0; share < shares; share++)
        hgi_stage_open(&grid->workers[share].stage, context, found);
    hgi_tasks_run(&context->tasks, work_on_rows, &work, shares);
    for (uint32_t share = 0; found && share < shares; share++)
        hgi_stage_close(&grid->workers[share].stage);
}

static bool grid_method_reserve(void *state, hgi_context *context, uint32_t boxes)
{
    return hgi_grid_reserve(state, context, boxes);
}

static bool grid_method_find(void *state, const hgi_context *context, const hgi_search *search,
                             hgi_found *found)
{
    return hgi_grid_find(state, context, search, found);
}

static void grid_method_release(void *state, hgi_memory *memory)
{
    hgi_grid_release(state, memory);
}

const hgi_method *hgi_grid_method(void)
{
    static const hgi_method method = {
        "grid", sizeof(hgi_grid), grid_method_reserve, grid_method_find, NULL, grid_method_release};
    return &method;
}
