// The arithmetic of points that the games share.
#ifndef BENCH_GAMES_PLANE_HPP
#define BENCH_GAMES_PLANE_HPP

#include "../scene.hpp"

#include <cmath>

constexpr float FULL_TURN = 6.2831853F;
// As a fraction of a move: later than anything that is met on the way.
constexpr float NEVER = 2;

inline Point operator+(Point a, Point b)
{
    return {a.x + b.x, a.y + b.y};
}

inline Point operator-(Point a, Point b)
{
    return {a.x - b.x, a.y - b.y};
}

inline Point operator*(Point a, float scale)
{
    return {a.x * scale, a.y * scale};
}

inline void operator+=(Point &a, Point b)
{
    a = a + b;
}

inline void operator-=(Point &a, Point b)
{
    a = a - b;
}

inline float dot(Point a, Point b)
{
    return a.x * b.x + a.y * b.y;
}

inline float squared(Point a)
{
    return dot(a, a);
}

inline float length(Point a)
{
    return std::sqrt(squared(a));
}

inline Point direction(float angle)
{
    return {std::cos(angle), std::sin(angle)};
}

// A step of this length along `way`, or none if that has no length.
inline Point along(Point way, float stride)
{
    float distance = length(way);
    return distance > 0 ? way * (stride / distance) : way;
}

inline hg_aabb box_round(Point from, Point to, float margin)
{
    return {(from.x < to.x ? from.x : to.x) - margin, (from.y < to.y ? from.y : to.y) - margin,
            (from.x > to.x ? from.x : to.x) + margin, (from.y > to.y ? from.y : to.y) + margin};
}

// The fraction of its move at which a point enters a circle round the origin, or NEVER.
inline float time_to_circle(Point from, Point move, float radius)
{
    float outside = squared(from) - radius * radius, approach = -dot(from, move);
    if (outside < 0)
        return 0;
    float discriminant = approach * approach - squared(move) * outside;
    if (approach <= 0 || discriminant <= 0)
        return NEVER;
    float t = (approach - std::sqrt(discriminant)) / squared(move);
    return t < 1 ? t : NEVER;
}

// Moves for one frame within a square, turning back at its sides.
inline void bounce(Point &at, Point &velocity, float side)
{
    Point next = at + velocity;
    if (next.x < 0 || next.x > side)
        velocity.x = -velocity.x;
    if (next.y < 0 || next.y > side)
        velocity.y = -velocity.y;
    at += velocity;
}

inline Point random_place(rng &random, float low, float high)
{
    return {random_between(&random, low, high), random_between(&random, low, high)};
}

inline Point random_heading(rng &random, float speed)
{
    return direction(random_between(&random, 0, FULL_TURN)) * speed;
}

// The side of a square that gives each of `count` things this much ground.
inline float side_giving(float area_each, uint32_t count)
{
    return std::sqrt(area_each * static_cast<float>(count));
}

#endif
