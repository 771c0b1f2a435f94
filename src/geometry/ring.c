#include "geometry/ring.h"

hg_status hgi_check_points(const float *points, uint32_t count, uint32_t most)
{
    if (count == 0 || count > most)
        return HG_ERROR_POINT_COUNT;
    for (size_t i = 0; i < count; i++) {
        hg_status status = hgi_check_coordinate(points[2 * i]);
        if (status == HG_OK)
            status = hgi_check_coordinate(points[2 * i + 1]);
        if (status != HG_OK)
            return status;
    }
    return HG_OK;
}

/* Each product is exact. They are summed into parts that share no bits and grow in size, so the
 * last part that is not zero has the sign of the whole. */
static int exact_turn(hgi_vec a, hgi_vec b, hgi_vec c)
{
    double parts[6] = {a.x * b.y, -a.y * b.x, b.x * c.y, -b.y * c.x, c.x * a.y, -c.y * a.x};
    for (int added = 1; added < 6; added++) {
        for (int i = 0; i < added; i++) {
            double error = hgi_sum_error(parts[added], parts[i]);
            parts[added] += parts[i];
            parts[i] = error;
        }
    }
    int last = 5;
    while (last > 0 && parts[last] == 0)
        last--;
    return (parts[last] > 0) - (parts[last] < 0);
}

int hgi_turn(hgi_vec a, hgi_vec b, hgi_vec c)
{
    double left = (b.x - a.x) * (c.y - a.y);
    double right = (b.y - a.y) * (c.x - a.x);
    double doubt = 4 * DBL_EPSILON * (fabs(left) + fabs(right));
    if (fabs(left - right) >= doubt)
        return (left > right) - (left < right);
    return exact_turn(a, b, c);
}

/* For three points in line: whether `point` is at or between the other two. */
static bool lies_between(hgi_vec from, hgi_vec point, hgi_vec to)
{
    return hgi_dot(hgi_minus(point, from), hgi_minus(to, point)) >= 0;
}

uint32_t hgi_ring_corners(const float *points, uint32_t count, uint16_t *corners)
{
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        hgi_vec before = hgi_vec_at(points, (i + count - 1) % count);
        hgi_vec point = hgi_vec_at(points, i);
        if (hgi_same_point(before, point))
            continue;
        uint32_t next = (i + 1) % count;
        while (hgi_same_point(hgi_vec_at(points, next), point))
            next = (next + 1) % count;
        hgi_vec after = hgi_vec_at(points, next);
        if (hgi_turn(before, point, after) != 0 || !lies_between(before, point, after))
            corners[found++] = (uint16_t)i;
    }
    return found;
}

static bool ranges_meet(double a, double b, double c, double d)
{
    return HGI_MIN(a, b) <= HGI_MAX(c, d) && HGI_MIN(c, d) <= HGI_MAX(a, b);
}

static bool segments_meet(hgi_vec a, hgi_vec b, hgi_vec c, hgi_vec d)
{
    return ranges_meet(a.x, b.x, c.x, d.x) && ranges_meet(a.y, b.y, c.y, d.y) &&
           hgi_turn(a, b, c) * hgi_turn(a, b, d) <= 0 && hgi_turn(c, d, a) * hgi_turn(c, d, b) <= 0;
}

bool hgi_ring_meets_itself(const float *points, const uint16_t *corners, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        hgi_vec from = hgi_vec_at(points, corners[i]);
        hgi_vec to = hgi_vec_at(points, corners[(i + 1) % count]);
        if (hgi_turn(from, to, hgi_vec_at(points, corners[(i + 2) % count])) == 0)
            return true;
        for (uint32_t j = i == count - 1 ? 1 : 0; j + 1 < i; j++) {
            hgi_vec other = hgi_vec_at(points, corners[j]);
            if (segments_meet(from, to, other, hgi_vec_at(points, corners[j + 1])))
                return true;
        }
    }
    return false;
}
