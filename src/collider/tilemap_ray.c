/* A ray through a tile map, found from its bits.
 *
 * A line is a row of tiles, or for a steep ray a column, so that the ray crosses few lines and a
 * run of tiles in each. One read tests a whole run. The runs are those of a slightly thicker ray,
 * and each tile that is set in one gets the same exact test as any piece, so no rounding here can
 * change an answer. */
#include "collider/pieces.h"

enum {
    /* Places on the map are in fixed point, whose error over a stretch is below 2^-13 of a tile. */
    PLACE_BITS = 20,
    ONE_TILE = 1 << PLACE_BITS,
    /* How much thicker. A quarter each covers that error, the map's slack, a tie and ADDED_DRIFT.
     */
    RAY_MARGIN = ONE_TILE >> 10,
    /* A ray is taken to move this much further across the lines, which bounds its slope. */
    ADDED_DRIFT = RAY_MARGIN / 4,
    /* The length of a stretch: with its margins it touches no more tiles than fit in a run. */
    LONGEST_STRETCH = (HGI_RUN_BITS - 2) * ONE_TILE,
};

typedef struct {
    const hgi_collider *collider;
    const hgi_segment *segment;
    const hgi_tilemap *map;
    hgi_vec start, way; /* the segment as places, from the map's corner */
} tile_ray;

/* A part of a ray, on one axis. */
typedef struct {
    int64_t start, way;
    hgi_tile_range tiles;
    uint32_t side; /* how many the map has */
} axis_part;

/* The runs of one stretch of a ray, from line to line. */
typedef struct {
    bool is_steep;
    axis_part along, across;
    uint32_t line, last_line, line_step;
    uint32_t bit, bit_step;  /* of the line's first tile in the stretch */
    int64_t low, high, step; /* the ends of the run, from that tile */
} run_scan;

/* A ray's direction cannot be foreseen, so what depends on it is found by arithmetic and not
 * branches.
 */
HGI_INLINE int64_t choose_place(bool second, int64_t first_choice, int64_t second_choice)
{
    return first_choice ^ ((first_choice ^ second_choice) & -(int64_t)second);
}

HGI_INLINE int64_t negated_if(bool negate, int64_t place)
{
    return (place ^ -(int64_t)negate) + negate;
}

HGI_INLINE double longer_side(hgi_vec way)
{
    return (fabs(way.x) + fabs(way.y) + fabs(fabs(way.x) - fabs(way.y))) / 2;
}

/* False if it is off the map. */
HGI_INLINE bool find_axis_part(int64_t start, int64_t way, uint32_t side, axis_part *part)
{
    int64_t back = way & -(int64_t)(way < 0), end_of_map = (int64_t)side * ONE_TILE - 1;
    int64_t low = start + back - RAY_MARGIN, high = start + way - back + RAY_MARGIN;
    low = HGI_MAX(low, 0);
    high = HGI_MIN(high, end_of_map);
    *part = (axis_part){
        start, way, {(uint32_t)(low >> PLACE_BITS), (uint32_t)(high >> PLACE_BITS)}, side};
    return low <= high;
}

/* The tiles round the ray between two fractions. False if there are none. */
HGI_INLINE bool find_tiles_between(const tile_ray *ray, double from, double to, axis_part *x,
                                   axis_part *y)
{
    hgi_vec start = hgi_along(ray->start, ray->way, from), way = hgi_times(ray->way, to - from);
    return find_axis_part((int64_t)start.x, (int64_t)way.x, ray->map->columns, x) &&
           find_axis_part((int64_t)start.y, (int64_t)way.y, ray->map->rows, y);
}

/* False if the stretch is off the map. */
HGI_INLINE bool begin_run_scan(const hgi_tilemap *map, hgi_vec start, hgi_vec way, run_scan *scan)
{
    double length = longer_side(way), drift = fabs(way.x) + fabs(way.y) + ADDED_DRIFT - length;
    int64_t run_length = (int64_t)(length * ONE_TILE / drift);
    int64_t x = (int64_t)start.x, y = (int64_t)start.y, dx = (int64_t)way.x, dy = (int64_t)way.y;
    bool steep = scan->is_steep = fabs(way.y) > fabs(way.x);
    axis_part *along = &scan->along, *across = &scan->across;
    if (!find_axis_part(choose_place(steep, x, y), choose_place(steep, dx, dy),
                        (uint32_t)choose_place(steep, map->columns, map->rows), along) ||
        !find_axis_part(choose_place(steep, y, x), choose_place(steep, dy, dx),
                        (uint32_t)choose_place(steep, map->rows, map->columns), across))
        return false;
    bool backward = across->way < 0;
    scan->line = (uint32_t)choose_place(backward, across->tiles.first, across->tiles.last);
    scan->last_line = scan->line ^ across->tiles.first ^ across->tiles.last;
    scan->line_step = 1 - 2U * backward;
    scan->bit = map->first_bit_by_columns * steep + scan->line * along->side + along->tiles.first;
    scan->bit_step = along->side * scan->line_step;
    scan->step = negated_if(along->way < 0, run_length);

    int64_t to_middle = (int64_t)scan->line * ONE_TILE + ONE_TILE / 2 - across->start;
    int64_t middle = along->start - (int64_t)along->tiles.first * ONE_TILE +
                     (scan->step * negated_if(backward, to_middle) >> PLACE_BITS);
    int64_t half_run = (run_length * (ONE_TILE / 2 + RAY_MARGIN) >> PLACE_BITS) + RAY_MARGIN;
    scan->low = middle - half_run;
    scan->high = middle + half_run + ONE_TILE;
    return true;
}

/* The bit of the tile at a place, or of the nearest end of the stretch. */
HGI_INLINE uint64_t bit_at(int64_t place, int64_t end_of_stretch)
{
    place = HGI_MAX(place, 0);
    return (uint64_t)1 << (HGI_MIN(place, end_of_stretch) >> PLACE_BITS);
}

typedef struct {
    const hgi_segment *segment;
    double t;
} compound_ray;

static bool time_piece(void *context, const hgi_piece *piece)
{
    compound_ray *ray = context;
    hgi_impact impact;
    if (hgi_ray(ray->segment->from, ray->segment->move, &piece->shape, &impact))
        ray->t = HGI_MIN(ray->t, impact.t);
    return true;
}

HGI_NO_INLINE bool ray_hits_shaped_tile(const hgi_collider *collider, const hgi_segment *segment,
                                        hgi_piece_id tile, hgi_impact *impact)
{
    hgi_composite composite = hgi_composite_of(*collider);
    hgi_piece room;
    hgi_impact unwanted;
    hgi_composite alone = hgi_tile_alone(&composite, tile, &room);
    if (alone.single)
        return hgi_ray(segment->from, segment->move, alone.single, impact ? impact : &unwanted);
    compound_ray ray = {segment, HUGE_VAL};
    hgi_area start = {segment->from, segment->from};
    hgi_visit_pieces(&alone, hgi_area_on_the_way(start, segment->move, 0, 1), time_piece, &ray);
    if (impact)
        impact->t = ray.t;
    return ray.t <= 1;
}

/* As hgi_ray, but for a compound, or a ray that starts in the tile, it may give only the time. */
HGI_INLINE bool ray_hits_tile(const tile_ray *ray, hgi_piece_id tile, hgi_impact *impact)
{
    const hgi_tilemap *map = ray->map;
    uint32_t column = (uint32_t)tile.column, row = (uint32_t)tile.row;
    if (map->shape_bytes > 0 && hgi_tilemap_type_at(map, column, row).shape_at)
        return ray_hits_shaped_tile(ray->collider, ray->segment, tile, impact);
    hgi_composite composite = {.origin = {ray->collider->at.x, ray->collider->at.y},
                               .piece_size = {map->tile_width, map->tile_height}};
    hgi_vec low = hgi_corner_of_tile(&composite, column, row);
    hgi_vec high = hgi_corner_of_tile(&composite, column + 1, row + 1);
    hgi_vec from = ray->segment->from, move = ray->segment->move;
    hgi_box_path path =
        hgi_path_of_boxes((hgi_box_gaps){hgi_minus(low, from), hgi_minus(from, high)}, move);
    if (!hgi_box_path_touches(path))
        return false;
    if (impact && !hgi_enter_box(path, move, from, low, high, impact))
        impact->t = 0;
    return true;
}

/* Whether a tile may have a seam that the map's bits do not show. */
HGI_INLINE bool has_unseen_seams(const tile_ray *ray, hgi_piece_id tile)
{
    const hgi_tilemap *map = ray->map;
    uint32_t column = (uint32_t)tile.column, row = (uint32_t)tile.row;
    return (map->compound_count > 0 && hgi_tilemap_type_at(map, column, row).is_compound) ||
           (hgi_map_count(&ray->collider->shapes->maps) > 1 &&
            (column == 0 || row == 0 || column + 1 == map->columns || row + 1 == map->rows));
}

/* Tiles are tested in the ray's order, so an earlier hit can only be on one that is within the
 * margin of this hit, or in a line or a stretch that is still to come. */
HGI_INLINE void judge_hit(const tile_ray *ray, const run_scan *scan, double end_of_stretch,
                          hgi_ray_trace *trace)
{
    double t = trace->impact.t;
    axis_part x, y;
    trace->earliest = 0;
    trace->is_settled = false;
    if (t > end_of_stretch || !find_tiles_between(ray, t, t, &x, &y))
        return;
    bool backward = scan->across.way < 0;
    int64_t furthest_line =
        choose_place(scan->is_steep, choose_place(backward, y.tiles.last, y.tiles.first),
                     choose_place(backward, x.tiles.last, x.tiles.first));
    if (furthest_line != scan->line)
        return;
    /* Near the hit are two rows at most, of two tiles at most. */
    uint64_t upper = hgi_tilemap_run(ray->map, 0, x.tiles, y.tiles.first);
    uint64_t lower = hgi_tilemap_run(ray->map, 0, x.tiles, y.tiles.last);
    uint64_t nearby = upper | (lower * (y.tiles.last - y.tiles.first)) << 2;
    trace->earliest = t - HGI_SAME_MOMENT;
    trace->is_settled =
        t > 0 && (nearby & (nearby - 1)) == 0 && !has_unseen_seams(ray, trace->piece);
}

/* Tests the tiles of a run until one is hit. `trace` may be NULL. */
HGI_INLINE bool ray_hits_run(const tile_ray *ray, const run_scan *scan, uint64_t run,
                             hgi_ray_trace *trace)
{
    do {
        uint32_t nearest = (uint32_t)choose_place(trace && scan->along.way < 0, hgi_lowest_bit(run),
                                                  hgi_highest_bit(run));
        uint32_t place = scan->along.tiles.first + nearest;
        hgi_piece_id tile = hgi_tile_id((uint32_t)choose_place(scan->is_steep, place, scan->line),
                                        (uint32_t)choose_place(scan->is_steep, scan->line, place));
        if (trace)
            trace->piece = tile;
        if (ray_hits_tile(ray, tile, trace ? &trace->impact : NULL))
            return true;
        run ^= (uint64_t)1 << nearest;
    } while (run);
    return false;
}

/* Looks for a hit on the stretch that goes `way` from `start`, and ends at the fraction `end`. */
HGI_INLINE bool scan_stretch(const tile_ray *ray, hgi_vec start, hgi_vec way, double end,
                             hgi_ray_trace *trace)
{
    run_scan scan;
    if (!begin_run_scan(ray->map, start, way, &scan))
        return false;
    int64_t length = (int64_t)(scan.along.tiles.last - scan.along.tiles.first + 1) * ONE_TILE;
    for (;; scan.line += scan.line_step) {
        uint64_t crossed = bit_at(scan.high, length) - bit_at(scan.low, length);
        uint64_t run = hgi_tilemap_bits_from(ray->map, scan.bit) & crossed;
        if (run && ray_hits_run(ray, &scan, run, trace))
            break;
        if (scan.line == scan.last_line)
            return false;
        scan.bit += scan.bit_step;
        scan.low += scan.step;
        scan.high += scan.step;
    }
    if (trace)
        judge_hit(ray, &scan, end, trace);
    return true;
}

/* Asks the pyramid about a leap of 2^doublings stretches, in blocks of a quarter of its length. */
static bool leap_is_clear(const tile_ray *ray, double from, double to, uint32_t doublings)
{
    uint32_t level = hgi_bit_width(LONGEST_STRETCH / ONE_TILE / 4) + doublings;
    axis_part x, y;
    return !find_tiles_between(ray, from, to, &x, &y) ||
           hgi_tilemap_is_empty(ray->map, HGI_MIN(level, ray->map->top_level), x.tiles, y.tiles);
}

HGI_INLINE void clip_to_side(double start, double way, uint32_t side, double times[2])
{
    hgi_narrow_times(-RAY_MARGIN - start, (double)side * ONE_TILE + RAY_MARGIN - start, way,
                     way != 0 ? 1 / way : 0, times);
}

HGI_INLINE tile_ray tile_ray_of(const hgi_collider *collider, const hgi_segment *segment)
{
    const hgi_tilemap *map = hgi_tilemap_of(collider->shapes, collider->slot);
    hgi_vec offset = hgi_minus(segment->from, hgi_vec_of(collider->at.x, collider->at.y));
    return (tile_ray){collider, segment, map, hgi_times(hgi_in_tiles(map, offset), ONE_TILE),
                      hgi_times(hgi_in_tiles(map, segment->move), ONE_TILE)};
}

/* Leaps double in length over empty land and halve before tiles, down to a stretch that is scanned.
 */
HGI_NO_INLINE bool scan_rest_of_ray(const hgi_collider *collider, const hgi_segment *segment,
                                    double from, double limit, hgi_ray_trace *trace)
{
    tile_ray ray = tile_ray_of(collider, segment);
    double times[2] = {from, limit};
    clip_to_side(ray.start.x, ray.way.x, ray.map->columns, times);
    clip_to_side(ray.start.y, ray.way.y, ray.map->rows, times);
    double stretch = LONGEST_STRETCH / longer_side(ray.way), t = times[0];
    for (uint32_t doublings = 0; t < times[1];) {
        double end = HGI_MIN(t + stretch * (1 << doublings), times[1]);
        if (trace)
            trace->steps++;
        if (doublings == 0 && scan_stretch(&ray, hgi_along(ray.start, ray.way, t),
                                           hgi_times(ray.way, end - t), end, trace))
            return true;
        if (doublings == 0 || leap_is_clear(&ray, t, end, doublings)) {
            t = end;
            doublings++;
        } else {
            doublings--;
        }
    }
    return false;
}

/* The margin is too thin for tiles that are slivers, that overhang, or that are specks beside the
 * distances involved. */
double hgi_tilemap_trace_range(const hgi_tilemap *map)
{
    double width = map->tile_width, height = map->tile_height;
    double room = HGI_MIN(width, height) * (RAY_MARGIN / 4.0 / ONE_TILE);
    return (room - 2 * HGI_TILE_ROUNDING * HGI_MAX(width, height) - map->overhang) /
           HGI_SAME_MOMENT;
}

HGI_INLINE hgi_ray_verdict trace_tile_ray(const hgi_collider *collider, const hgi_segment *segment,
                                          double limit, hgi_ray_trace *trace)
{
    if (HGI_UNLIKELY(!hgi_tilemap_of(collider->shapes, collider->slot)))
        return HGI_RAY_UNSURE;
    tile_ray ray = tile_ray_of(collider, segment);
    hgi_vec from = segment->from, move = segment->move, at = {collider->at.x, collider->at.y};
    if ((fabs(from.x) + fabs(move.x) + fabs(at.x)) + (fabs(from.y) + fabs(move.y) + fabs(at.y)) >
        ray.map->trace_range)
        return HGI_RAY_UNSURE;
    /* Among walls even a long ray ends in its first stretch, so that is scanned before any
     * clipping. */
    double length = longer_side(ray.way), end = limit;
    hgi_vec way = hgi_times(ray.way, end);
    if (length * limit > LONGEST_STRETCH) {
        end = LONGEST_STRETCH / length;
        way = hgi_times(ray.way, end);
    }
    bool hits = scan_stretch(&ray, ray.start, way, end, trace) ||
                (end < limit && scan_rest_of_ray(collider, segment, end, limit, trace));
    return hits ? HGI_RAY_HITS : HGI_RAY_MISSES;
}

hgi_ray_verdict hgi_trace_ray(const hgi_collider *collider, const hgi_segment *ray, double limit,
                              hgi_ray_trace *trace)
{
    trace->steps = 0;
    return trace_tile_ray(collider, ray, HGI_MIN(limit, 1), trace);
}

hgi_ray_verdict hgi_trace_any_hit(const hgi_collider *collider, const hgi_segment *ray)
{
    return trace_tile_ray(collider, ray, 1, NULL);
}
