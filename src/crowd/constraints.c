/* The constraints between neighbours: put in batches, measured, and relaxed four at a time. */
#include "base/quad.h"
#include "crowd/solver.h"

enum { PASSES = 8, BATCHES_PER_THREAD = 1024 };

/* Giving more than a constraint lacks carries a push further through a crowd in each pass. The last
 * pass gives no more, so that a lone pair ends exactly. */
#define OVER_RELAXATION 1.5F

/* A row of boxes, or of anything along a wall, would stay a row however hard it were pressed. Past
 * this share of a thickness its normals tilt, by 45 degrees at three times as much. */
#define HARD_PRESSED 0.1F
#define TILT 6.0

/* By a and then b, with one counting pass for each. */
static void sort_neighbours(const hgi_crowd *crowd)
{
    const uint32_t members = crowd->count, count = crowd->neighbour_count;
    uint32_t *of_a = crowd->counters, *of_b = of_a + members;
    hg_pair *pairs = crowd->neighbours, *spare = crowd->spare;
    memset(of_a, 0, 2 * (size_t)members * sizeof *of_a);
    for (uint32_t i = 0; i < count; i++)
        of_a[pairs[i].a]++, of_b[pairs[i].b]++;
    for (uint32_t number = 0, end_a = 0, end_b = 0; number < members; number++)
        of_a[number] = end_a += of_a[number], of_b[number] = end_b += of_b[number];
    for (uint32_t i = 0; i < count; i++)
        spare[--of_b[pairs[i].b]] = pairs[i];
    for (uint32_t i = count; i-- > 0;)
        pairs[--of_a[spare[i].a]] = spare[i];
}

/* A constraint's level is one past those of the earlier ones on its members, and so below a + b.
 * Those of one level share no member, so taking them together gives the bits of taking all one by
 * one. Islands are joined on the way. */
void hgi_crowd_batch(hgi_crowd *crowd)
{
    sort_neighbours(crowd);
    const uint32_t members = crowd->count, count = crowd->neighbour_count;
    const hg_pair *pairs = crowd->neighbours;
    uint32_t *reached = crowd->counters, *places = reached + members, lanes = 0, levels = 0;
    hg_pair *seats = crowd->spare; /* a level, and a place within it */
    hgi_set *sets = crowd->sets;
    memset(reached, 0, 3 * (size_t)members * sizeof *reached);
    for (uint32_t number = 0; number < members; number++)
        sets[number] = (hgi_set){number, 1, crowd->members[number].is_paired};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = pairs[i].a, b = pairs[i].b, level = HGI_MAX(reached[a], reached[b]);
        reached[a] = reached[b] = level + 1;
        seats[i] = (hg_pair){level, places[level]++};
        hgi_sets_join(sets, a, b);
    }
    for (uint32_t number = 0; number < members; number++) {
        const hgi_set *island = &sets[hgi_set_root(sets, number)];
        crowd->members[number].island_size = island->marks ? island->size : 0;
    }
    for (; count && places[levels]; levels++) {
        uint32_t size = places[levels];
        places[levels] = lanes;
        lanes += (size + 3) / 4 * 4;
        memset(crowd->batches[lanes / 4 - 1].b, 0, sizeof crowd->batches->b);
    }
    hgi_constraints *batches = crowd->batches;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = places[seats[i].a] + seats[i].b;
        batches[place / 4].a[place % 4] = pairs[i].a;
        batches[place / 4].b[place % 4] = pairs[i].b;
    }
    crowd->batch_count = lanes / 4;
}

HGI_INLINE hgi_penetration measure_boxes(hg_aabb a, hg_aabb b)
{
    float right = a.max_x - b.min_x, left = b.max_x - a.min_x;
    float above = a.max_y - b.min_y, below = b.max_y - a.min_y;
    float along_x = HGI_MIN(right, left), along_y = HGI_MIN(above, below);
    int by_x = along_x <= along_y;
    return (hgi_penetration){
        {by_x * (1 - 2 * (left < right)), (1 - by_x) * (1 - 2 * (below < above))},
        HGI_MIN(along_x, along_y)};
}

static void measure_lane(const hgi_crowd *crowd, hgi_constraints *batch, uint32_t lane)
{
    const hgi_member *a = &crowd->members[batch->a[lane]], *b = &crowd->members[batch->b[lane]];
    bool are_boxes = a->is_plain && b->is_plain;
    hgi_penetration in = are_boxes ? measure_boxes(a->box, b->box)
                                   : hgi_crowd_measure(crowd, batch->a[lane], batch->b[lane]);
    double thickness = HGI_MIN(a->thickness, b->thickness);
    double excess = in.depth - HARD_PRESSED * thickness -
                    hgi_dot(in.normal, hgi_minus(hgi_wide(b->recalled), hgi_wide(a->recalled)));
    if (excess > 0 && (are_boxes || (a->is_near_wall && b->is_near_wall)) &&
        a->island_size > HGI_SMALL_ISLAND) {
        double aside =
            hgi_dot(hgi_left_of(in.normal), hgi_minus(hgi_wide(b->middle), hgi_wide(a->middle)));
        double tilt = (aside < 0 ? -TILT : TILT) * excess / (excess + thickness);
        in.normal = hgi_unit(hgi_along(in.normal, hgi_left_of(in.normal), tilt));
    }
    batch->normal_x[lane] = (float)in.normal.x;
    batch->normal_y[lane] = (float)in.normal.y;
    batch->depth[lane] = (float)in.depth;
}

/* All four are measured as discs, and again one by one where that will not do. */
static void measure_batch(const hgi_crowd *crowd, hgi_constraints *batch)
{
    for (uint32_t lane = 3; !batch->b[lane]; lane--)
        batch->a[lane] = batch->a[0], batch->b[lane] = batch->b[0];
#define GATHER(field, side) hgi_quad_gather(&crowd->members->field, sizeof(hgi_member), batch->side)
    hgi_four_points a = GATHER(at, a), b = GATHER(at, b);
    hgi_quad x = hgi_quad_minus(b.x, a.x), y = hgi_quad_minus(b.y, a.y), zero = hgi_quad_all(0);
    hgi_quad squared = hgi_quad_dot(x, x, y, y), length = hgi_quad_sqrt(squared);
    a = GATHER(radius, a), b = GATHER(radius, b); /* with the weights */
    hgi_quad reach = hgi_quad_plus(a.x, b.x);
    hgi_quad_store(batch->normal_x, hgi_quad_over(x, length));
    hgi_quad_store(batch->normal_y, hgi_quad_over(y, length));
    hgi_quad_store(batch->depth, hgi_quad_minus(reach, length));
    hgi_quad_store(batch->yield, hgi_quad_over(b.y, hgi_quad_plus(a.y, b.y)));
    hgi_quad_store(batch->push, zero);
    uint32_t done =
        hgi_quad_at_least(reach, zero) & hgi_quad_at_least(squared, hgi_quad_all(FLT_MIN));
    for (uint32_t lane = 0; (done != 15 || crowd->near_count) && lane < 4; lane++)
        if (!(done >> lane & 1) || (crowd->members[batch->a[lane]].is_near_wall &&
                                    crowd->members[batch->b[lane]].is_near_wall))
            measure_lane(crowd, batch, lane);
    a = GATHER(slack, a), b = GATHER(slack, b);
    x = hgi_quad_abs(hgi_quad_load(batch->normal_x)),
    y = hgi_quad_abs(hgi_quad_load(batch->normal_y));
    hgi_quad slack = hgi_quad_dot(x, hgi_quad_plus(a.x, b.x), y, hgi_quad_plus(a.y, b.y));
    hgi_quad_store(batch->depth, hgi_quad_plus(hgi_quad_load(batch->depth), slack));
}

static uint32_t shares_of(const hgi_crowd *crowd)
{
    return hgi_tasks_shares(&crowd->store->context.tasks, crowd->batch_count, BATCHES_PER_THREAD);
}

static void measure_share(void *job, uint32_t share)
{
    const hgi_crowd *crowd = job;
    hgi_range range = hgi_share_of(crowd->batch_count, share, shares_of(crowd));
    for (uint32_t i = range.from; i < range.to; i++)
        measure_batch(crowd, &crowd->batches[i]);
}

/* A constraint may take back a push that others have made needless, but never pulls. */
HGI_INLINE void relax(hgi_constraints *batch, hgi_point *shifts, hgi_quad share)
{
    const uint32_t of_a[4] = {batch->a[0], batch->a[1], batch->a[2], batch->a[3]};
    const uint32_t of_b[4] = {batch->b[0], batch->b[1], batch->b[2], batch->b[3]};
    hgi_four_points a = hgi_quad_gather(shifts, sizeof *shifts, of_a),
                    b = hgi_quad_gather(shifts, sizeof *shifts, of_b);
    hgi_four_points normal = {hgi_quad_load(batch->normal_x), hgi_quad_load(batch->normal_y)};
    hgi_quad parted =
        hgi_quad_dot(normal.x, hgi_quad_minus(b.x, a.x), normal.y, hgi_quad_minus(b.y, a.y));
    hgi_quad spare = hgi_quad_minus(parted, hgi_quad_load(batch->depth)),
             push = hgi_quad_load(batch->push);
    hgi_quad less = hgi_quad_min(hgi_quad_times(spare, share), push);
    hgi_quad for_a = hgi_quad_times(less, hgi_quad_load(batch->yield));
    hgi_quad_store(batch->push, hgi_quad_minus(push, less));
    hgi_quad_scatter(shifts, sizeof *shifts, of_a, hgi_quad_along(a, normal, for_a));
    hgi_quad_scatter(shifts, sizeof *shifts, of_b,
                     hgi_quad_along(b, normal, hgi_quad_minus(for_a, less)));
}

/* Walls come last in each pass. They are looked for where the members stand, again once the shifts
 * are roughly known, and at the end. */
void hgi_crowd_solve(hgi_crowd *crowd)
{
    hgi_constraints *first = crowd->batches, *end = first + crowd->batch_count;
    hgi_point *shifts = crowd->shifts;
    memset(shifts, 0, crowd->count * sizeof *shifts);
    hgi_crowd_find_planes(crowd, true);
    hgi_tasks_run(&crowd->store->context.tasks, measure_share, crowd, shares_of(crowd));
    for (uint32_t number = 0; number < crowd->count; number++) {
        hgi_point recalled = crowd->members[number].recalled;
        shifts[number] = (hgi_point){shifts[number].x + recalled.x, shifts[number].y + recalled.y};
    }
    for (int pass = 0; pass <= PASSES; pass++) {
        for (hgi_constraints *batch = first; pass > 0 && batch < end; batch++)
            relax(batch, shifts, hgi_quad_all(pass < PASSES ? OVER_RELAXATION : 1));
        for (uint32_t number = 0; crowd->is_far_out && number < crowd->count; number++) {
            hgi_vec at = hgi_wide(crowd->members[number].at),
                    to = hgi_plus(at, hgi_wide(shifts[number]));
            const double most = HG_MAX_COORDINATE;
            to = hgi_vec_of(hgi_clamp_between(to.x, -most, most),
                            hgi_clamp_between(to.y, -most, most));
            shifts[number] = hgi_narrow(hgi_minus(to, at));
        }
        for (uint32_t i = 0; i < crowd->near_count; i++)
            hgi_crowd_confine(crowd, crowd->near_walls[i]);
        if (pass == 2 || pass == PASSES)
            hgi_crowd_find_planes(crowd, false);
    }
}
