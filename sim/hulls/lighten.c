#include "sim/hulls/lighten.h"

#include <meshoptimizer.h>
#include <stdlib.h>

typedef struct {
    float position[3];
    uint32_t part;
} Vertex;

/* Solids that touch share vertices. Each gets its own, so that a vertex tells its solid. */
static uint32_t separate(const Mesh *solids, Vertex *vertices, uint32_t *indices, Vertex *corners)
{
    const size_t count = 3 * (size_t)solids->face_count;
    for (size_t i = 0; i < count; i++) {
        const Vector p = mesh_corner(solids, i / 3, i % 3);
        corners[i] = (Vertex){{(float)p.x, (float)p.y, (float)p.z}, solids->faces[i / 3].part};
    }
    const size_t unique =
        meshopt_generateVertexRemap(indices, NULL, count, corners, count, sizeof *corners);
    meshopt_remapVertexBuffer(vertices, corners, count, sizeof *corners, indices);
    return (uint32_t)unique;
}

/* Collapsing edges leaves a closed surface closed. */
void lighten(const Mesh *solids, uint32_t face_count, Mesh *out)
{
    const size_t count = 3 * (size_t)solids->face_count;
    Vertex *corners = mesh_scratch(out, count, sizeof *corners);
    Vertex *vertices = mesh_scratch(out, count, sizeof *vertices);
    uint32_t *indices = mesh_scratch(out, count, sizeof *indices);
    if (!out->failed) {
        const uint32_t vertex_count = separate(solids, vertices, indices, corners);
        const size_t wanted = face_count < solids->face_count ? 3 * (size_t)face_count : count;
        const size_t left = meshopt_simplify(indices, indices, count, vertices->position,
                                             vertex_count, sizeof *vertices, wanted, 1, 0, NULL);
        for (uint32_t v = 0; v < vertex_count; v++) {
            const float *p = vertices[v].position;
            mesh_add_vertex(out, (Vector){p[0], p[1], p[2]});
        }
        for (const uint32_t *c = indices; c < indices + left; c += 3)
            mesh_add_face(out, (Face){{c[0], c[1], c[2]}, vertices[c[0]].part});
    }
    free(corners);
    free(vertices);
    free(indices);
}
