/* The little algebra that a rigid body needs. A real game has its own. */
#pragma once

#include <math.h>
#include <oceand.h>

typedef OceandVector Vector;
typedef OceandRotation Rotation;

static inline Vector scaled(Vector v, double factor)
{
    return (Vector){v.x * factor, v.y * factor, v.z * factor};
}

/* a + b * factor */
static inline Vector moved(Vector a, Vector b, double factor)
{
    return (Vector){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline double dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vector cross(Vector a, Vector b)
{
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline Vector rotated(Rotation q, Vector v)
{
    const Vector axis = {q.x, q.y, q.z}, twice = scaled(cross(axis, v), 2);
    return moved(moved(v, twice, q.w), cross(axis, twice), 1);
}

static inline Vector unrotated(Rotation q, Vector v)
{
    return rotated((Rotation){-q.x, -q.y, -q.z, q.w}, v);
}

/* Turned further by a small angle about each world axis. */
static inline Rotation turned(Rotation q, Vector angles)
{
    const Vector half = scaled(angles, 0.5), axis = {q.x, q.y, q.z};
    const Vector v = moved(moved(axis, half, q.w), cross(half, axis), 1);
    const double w = q.w - dot(half, axis), length = sqrt(dot(v, v) + w * w);
    return (Rotation){v.x / length, v.y / length, v.z / length, w / length};
}
