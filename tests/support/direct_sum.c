#include "tests/support/direct_sum.h"

#include <math.h>
#include <string.h>

typedef struct {
    double position[3], by_u[3], by_v[3], velocity[3];
} Particle;

/* Positions are measured from (x, z), and the water rests at (x + u, z + v). */
static Particle particle_at(const SurfaceWave *waves, size_t count, double x, double z, double u,
                            double v)
{
    Particle p = {.position = {u, 0, v}, .by_u = {1, 0, 0}, .by_v = {0, 0, 1}};
    for (const SurfaceWave *w = waves; w < waves + count; w++) {
        const double theta = w->kx * (x + u) + w->kz * (z + v) + w->phase;
        const double s = sin(theta), c = cos(theta), k = sqrt(w->kx * w->kx + w->kz * w->kz);
        const double ex = w->kx / k, ez = w->kz / k, a = w->amplitude, sway = -w->chop * a;
        const double move[3] = {sway * ex * s, a * c, sway * ez * s};
        const double turn[3] = {sway * ex * c, -a * s, sway * ez * c};
        const double forward = w->orbit * (a * w->omega * c - w->growth * s);
        const double velocity[3] = {forward * ex, a * w->omega * s + w->growth * c, forward * ez};
        for (int axis = 0; axis < 3; axis++) {
            p.position[axis] += move[axis];
            p.by_u[axis] += turn[axis] * w->kx;
            p.by_v[axis] += turn[axis] * w->kz;
            p.velocity[axis] += velocity[axis];
        }
    }
    return p;
}

static void find_normal(const Particle *p, double normal[3])
{
    for (int axis = 0; axis < 3; axis++) {
        const int next = (axis + 1) % 3, last = (axis + 2) % 3;
        normal[axis] = p->by_v[next] * p->by_u[last] - p->by_v[last] * p->by_u[next];
    }
    const double length = hypot(normal[0], hypot(normal[1], normal[2]));
    for (int axis = 0; axis < 3; axis++)
        normal[axis] /= length;
}

DirectSample direct_sum(const SurfaceWave *waves, size_t count, double x, double z)
{
    double u = 0, v = 0, miss = 0;
    Particle p;
    for (int step = 0; step < 200; step++) {
        p = particle_at(waves, count, x, z, u, v);
        miss = hypot(p.position[0], p.position[2]);
        const double area = p.by_u[0] * p.by_v[2] - p.by_v[0] * p.by_u[2];
        if (miss < 1e-6)
            break;
        /* Ripples mislead Newton's method from afar, so walk up to the point first. */
        const bool near = miss < 0.05 && area > 0.1;
        u -= near ? (p.by_v[2] * p.position[0] - p.by_v[0] * p.position[2]) / area : p.position[0];
        v -= near ? (p.by_u[0] * p.position[2] - p.by_u[2] * p.position[0]) / area : p.position[2];
    }
    DirectSample sample = {.height = p.position[1],
                           .velocity = {p.velocity[0], p.velocity[1], p.velocity[2]},
                           .residual = miss};
    find_normal(&p, sample.normal);
    return sample;
}

void direct_sum_at_rest(const SurfaceWave *waves, size_t count, double x, double z,
                        double displacement[3], double normal[3])
{
    const Particle p = particle_at(waves, count, x, z, 0, 0);
    memcpy(displacement, p.position, sizeof p.position);
    find_normal(&p, normal);
}
