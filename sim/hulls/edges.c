#include "sim/hulls/edges.h"

#include <stdlib.h>

static int compare_edges(const void *first, const void *second)
{
    const Edge *a = first, *b = second;
    if (a->high != b->high)
        return a->high < b->high ? -1 : 1;
    if (a->opposite != b->opposite)
        return a->opposite < b->opposite ? -1 : 1;
    return (a->face > b->face) - (a->face < b->face);
}

static Edge edge_at(const Mesh *mesh, size_t corner)
{
    const uint32_t *c = mesh->faces[corner / 3].corners;
    const uint32_t from = c[corner % 3], to = c[(corner + 1) % 3];
    return (Edge){from < to ? from : to, from < to ? to : from, c[(corner + 2) % 3],
                  (uint32_t)(corner / 3), from < to};
}

/* A counting sort by the lower vertex leaves only short runs to compare. */
Edge *edges_list(Mesh *mesh)
{
    const size_t count = 3 * (size_t)mesh->face_count;
    uint32_t *places = mesh_scratch(mesh, mesh->vertex_count + 1, sizeof *places);
    Edge *edges = places ? mesh_scratch(mesh, count, sizeof *edges) : NULL;
    if (edges) {
        for (size_t i = 0; i < count; i++)
            places[edge_at(mesh, i).low + 1]++;
        for (size_t v = 0; v < mesh->vertex_count; v++)
            places[v + 1] += places[v];
        for (size_t i = 0; i < count; i++) {
            const Edge edge = edge_at(mesh, i);
            edges[places[edge.low]++] = edge;
        }
        for (size_t v = 0, start = 0; v < mesh->vertex_count; start = places[v++])
            qsort(edges + start, places[v] - start, sizeof *edges, compare_edges);
    }
    free(places);
    return edges;
}

size_t edges_sharing(const Edge *edges, size_t count, size_t first)
{
    size_t end = first + 1;
    while (end < count && edges[end].low == edges[first].low &&
           edges[end].high == edges[first].high)
        end++;
    return end - first;
}

void edges_drop_repeated_faces(Mesh *mesh)
{
    Edge *edges = edges_list(mesh);
    bool *repeated = edges ? mesh_scratch(mesh, mesh->face_count, sizeof *repeated) : NULL;
    if (repeated) {
        for (size_t i = 1; i < 3 * (size_t)mesh->face_count; i++)
            if (edges[i].low == edges[i - 1].low && edges[i].high == edges[i - 1].high &&
                edges[i].opposite == edges[i - 1].opposite)
                repeated[edges[i].face] = true;
        uint32_t kept = 0;
        for (uint32_t face = 0; face < mesh->face_count; face++)
            if (!repeated[face])
                mesh->faces[kept++] = mesh->faces[face];
        mesh->face_count = kept;
    }
    free(edges);
    free(repeated);
}
