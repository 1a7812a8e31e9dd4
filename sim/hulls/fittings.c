#include "sim/hulls/fittings.h"

#include "sim/hulls/overlaps.h"

#include <stdlib.h>

/* Returns the volume of them all. */
static double mark_small(const Mesh *solids, uint32_t count, double *volumes, bool *loose)
{
    for (uint32_t f = 0; f < solids->face_count; f++)
        volumes[solids->faces[f].part] +=
            vector_dot(mesh_normal(solids, f), mesh_corner(solids, f, 0)) / 6;
    double largest = 0, whole = 0;
    for (uint32_t part = 1; part <= count; part++) {
        largest = fmax(largest, volumes[part]);
        whole += volumes[part];
    }
    for (uint32_t part = 1; part <= count; part++)
        loose[part] = volumes[part] < largest / 50;
    return whole;
}

static uint32_t drop_marked(Mesh *solids, uint32_t count, const double *volumes, const bool *loose,
                            double most)
{
    uint32_t dropped = 0, kept = 0;
    for (uint32_t part = 1; part <= count; part++) {
        dropped += loose[part];
        most -= loose[part] * volumes[part];
    }
    if (most < 0)
        return 0;
    for (uint32_t f = 0; f < solids->face_count; f++)
        if (!loose[solids->faces[f].part])
            solids->faces[kept++] = solids->faces[f];
    solids->face_count = kept;
    return dropped;
}

uint32_t fittings_drop(Mesh *solids, uint32_t solid_count, double gap)
{
    double *volumes = mesh_scratch(solids, solid_count + 1, sizeof *volumes);
    bool *loose = mesh_scratch(solids, solid_count + 1, sizeof *loose);
    uint32_t dropped = 0;
    if (volumes && loose && solid_count > 1) {
        const double whole = mark_small(solids, solid_count, volumes, loose);
        overlaps_find_loose(solids, gap, loose);
        dropped = drop_marked(solids, solid_count, volumes, loose, whole / 8);
    }
    free(volumes);
    free(loose);
    return dropped;
}
