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

static void drop_marked(Mesh *mesh, const bool *marked)
{
    uint32_t kept = 0;
    for (uint32_t face = 0; face < mesh->face_count; face++)
        if (!marked[face])
            mesh->faces[kept++] = mesh->faces[face];
    mesh->face_count = kept;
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
        drop_marked(mesh, repeated);
    }
    free(edges);
    free(repeated);
}

static int compare_ends(const void *first, const void *second)
{
    const Edge *a = first, *b = second;
    if (a->low != b->low)
        return a->low < b->low ? -1 : 1;
    return (a->high > b->high) - (a->high < b->high);
}

/* The first of just two uses of an edge, by faces that bend by less than 60 degrees; or NULL. */
static const Edge *find_diagonal(const Mesh *mesh, const Edge *edges, uint32_t low, uint32_t high)
{
    const size_t count = 3 * (size_t)mesh->face_count;
    const Edge *edge =
        bsearch(&(Edge){.low = low, .high = high}, edges, count, sizeof *edges, compare_ends);
    while (edge && edge > edges && compare_ends(edge - 1, edge) == 0)
        edge--;
    if (!edge || edges_sharing(edges, count, (size_t)(edge - edges)) != 2)
        return NULL;
    const Vector a = mesh_normal(mesh, edge[0].face), b = mesh_normal(mesh, edge[1].face);
    return edge[0].rising != edge[1].rising &&
                   2 * vector_dot(a, b) > vector_length(a) * vector_length(b)
               ? edge
               : NULL;
}

void edges_drop_repeated_quads(Mesh *mesh)
{
    const size_t count = 3 * (size_t)mesh->face_count;
    Edge *edges = edges_list(mesh);
    bool *repeated = edges ? mesh_scratch(mesh, mesh->face_count, sizeof *repeated) : NULL;
    for (size_t first = 0, sharing; repeated && first < count; first += sharing) {
        const Edge *front = edges + first;
        sharing = edges_sharing(edges, count, first);
        const Edge *back = sharing == 2 && front[0].opposite > front->low
                               ? find_diagonal(mesh, edges, front[0].opposite, front[1].opposite)
                               : NULL;
        if (back && back[0].opposite == front->low && back[1].opposite == front->high &&
            find_diagonal(mesh, edges, front->low, front->high))
            repeated[back[0].face] = repeated[back[1].face] = true;
    }
    if (repeated)
        drop_marked(mesh, repeated);
    free(edges);
    free(repeated);
}
