/* Each face is cut into convex pieces along the lines where other solids pass through it. A piece
 * is then wholly in sight or wholly hidden, and one point decides which. */
#include "sim/hulls/overlaps.h"

#include "sim/hulls/face_tree.h"

#include <stdlib.h>

enum { MAX_CORNERS = 64 };

typedef struct {
    Vector corners[MAX_CORNERS];
    uint32_t count;
} Piece;

/* Where another solid's face crosses the plane of the face in hand. */
typedef struct {
    Vector start, along, across; /* the last two are unit vectors in the plane */
    double length;
} Cut;

typedef struct {
    const Mesh *solids;
    const FaceTree *tree;
    double gap;
    Mesh *out;
    /* Of the face in hand. */
    uint32_t part;
    Vector origin, normal;
    Cut *cuts;
    uint32_t cut_count;
    uint64_t shuffler;
    bool any_hidden;
} Joiner;

typedef struct {
    const Mesh *solids;
    Vector point;
    uint32_t below_part; /* only solids with a lower number count */
    int winding;
} Probe;

/* Which side of the edge the point is on, seen from above. Swapping the ends always swaps the
 * answer, so a ray through an edge meets just one of its two faces. */
static bool left_of(Vector a, Vector b, Vector p)
{
    const double area = (a.z - p.z) * (b.x - p.x) - (a.x - p.x) * (b.z - p.z);
    return area != 0 ? area > 0 : a.z != b.z ? a.z > b.z : a.x < b.x;
}

static void count_crossing(void *context, uint32_t face)
{
    Probe *probe = context;
    const Mesh *mesh = probe->solids;
    const Vector a = mesh_corner(mesh, face, 0), b = mesh_corner(mesh, face, 1),
                 c = mesh_corner(mesh, face, 2), p = probe->point;
    const bool upward = left_of(a, b, p);
    if (mesh->faces[face].part >= probe->below_part || left_of(b, c, p) != upward ||
        left_of(c, a, p) != upward)
        return;
    if ((vector_dot(triangle_normal(a, b, c), vector_subtract(a, p)) > 0) == upward)
        probe->winding += upward ? 1 : -1;
}

/* By the faces that a ray meets on its way straight up. */
static bool inside_another(const Joiner *joiner, Vector point, uint32_t below_part)
{
    Probe probe = {joiner->solids, point, below_part, 0};
    face_tree_search(joiner->tree, (Bounds){point, {point.x, INFINITY, point.z}}, joiner->part,
                     count_crossing, &probe);
    return probe.winding > 0;
}

/* Of two surfaces that coincide and look the same way, the earlier solid's stays. */
static void keep_if_seen(Joiner *joiner, const Piece *piece)
{
    const Vector *corners = piece->corners;
    Vector middle = {0};
    for (uint32_t i = 0; i < piece->count; i++)
        middle = vector_add(middle, vector_scale(corners[i], 1.0 / piece->count));
    const Vector step = vector_scale(joiner->normal, joiner->gap);
    if (inside_another(joiner, vector_add(middle, step), UINT32_MAX) ||
        inside_another(joiner, vector_subtract(middle, step), joiner->part)) {
        joiner->any_hidden = true;
        return;
    }
    for (uint32_t i = 2; i < piece->count; i++)
        mesh_add_triangle(joiner->out, corners[0], corners[i - 1], corners[i]);
}

/* Slices a face `lift` above the plane, where keep_if_seen() looks. */
static void add_cut(Joiner *joiner, uint32_t face, double lift)
{
    Vector ends[2];
    int count = 0;
    for (uint32_t k = 0; k < 3; k++) {
        const Vector a = mesh_corner(joiner->solids, face, k),
                     b = mesh_corner(joiner->solids, face, k + 1);
        const double from = vector_dot(vector_subtract(a, joiner->origin), joiner->normal) - lift;
        const double to = vector_dot(vector_subtract(b, joiner->origin), joiner->normal) - lift;
        if ((from > 0) != (to > 0))
            ends[count++ > 0] = vector_mix(a, b, from / (from - to));
    }
    if (count != 2 || vector_distance(ends[0], ends[1]) < joiner->gap)
        return;
    const Vector span = vector_subtract(ends[1], ends[0]), along = vector_unit(span);
    /* In random order, n cuts make about n log n pieces rather than n squared. */
    joiner->shuffler = joiner->shuffler * 6364136223846793005U + 1442695040888963407U;
    const uint32_t last = joiner->cut_count++, place = (joiner->shuffler >> 33) % (last + 1);
    joiner->cuts[last] = joiner->cuts[place];
    joiner->cuts[place] =
        (Cut){ends[0], along, vector_cross(joiner->normal, along), vector_length(span)};
}

static void add_cuts(void *context, uint32_t face)
{
    Joiner *joiner = context;
    add_cut(joiner, face, joiner->gap);
    add_cut(joiner, face, -joiner->gap);
}

/* False where the cut misses the piece, or would only shave it. `halves` may be NULL. */
static bool split(const Piece *piece, const Cut *cut, double margin, Piece *halves)
{
    double least = INFINITY, most = -INFINITY, enters = INFINITY, leaves = -INFINITY;
    if (halves)
        halves[0].count = halves[1].count = 0;
    for (uint32_t i = 0; i < piece->count; i++) {
        const Vector a = piece->corners[i], b = piece->corners[i + 1 < piece->count ? i + 1 : 0];
        const double from = vector_dot(vector_subtract(a, cut->start), cut->across);
        const double to = vector_dot(vector_subtract(b, cut->start), cut->across);
        least = from < least ? from : least;
        most = from > most ? from : most;
        if (halves && halves[from > 0].count < MAX_CORNERS)
            halves[from > 0].corners[halves[from > 0].count++] = a;
        if ((from > 0) == (to > 0))
            continue;
        const Vector crossing = vector_mix(a, b, from / (from - to));
        const double distance = vector_dot(vector_subtract(crossing, cut->start), cut->along);
        enters = fmin(enters, distance);
        leaves = fmax(leaves, distance);
        for (int side = 0; halves && side < 2; side++)
            if (halves[side].count < MAX_CORNERS)
                halves[side].corners[halves[side].count++] = crossing;
    }
    return least < -margin && most > margin && leaves > 0 && enters < cut->length;
}

/* Brings the cuts that cross the piece to the front, cuts along one, and goes on. */
static void divide(Joiner *joiner, const Piece *piece, uint32_t cut_count, int depth)
{
    const int max_depth = 400;
    const double margin = 4 * joiner->gap;
    Cut *cuts = joiner->cuts;
    uint32_t crossing = 0;
    for (uint32_t i = 0; i < cut_count; i++)
        if (split(piece, &cuts[i], margin, NULL)) {
            const Cut cut = cuts[i];
            cuts[i] = cuts[crossing];
            cuts[crossing++] = cut;
        }
    if (!crossing || depth == max_depth) {
        keep_if_seen(joiner, piece);
        return;
    }
    Piece halves[2];
    split(piece, &cuts[crossing - 1], margin, halves);
    for (int side = 0; side < 2; side++)
        divide(joiner, &halves[side], crossing - 1, depth + 1);
}

/* Returns whether any of the face is hidden. */
static bool join_face(Joiner *joiner, uint32_t face)
{
    const Mesh *solids = joiner->solids;
    const Vector normal = mesh_normal(solids, face);
    if (vector_length(normal) == 0)
        return false;
    Piece whole;
    for (whole.count = 0; whole.count < 3; whole.count++)
        whole.corners[whole.count] = mesh_corner(solids, face, whole.count);
    joiner->part = solids->faces[face].part;
    joiner->origin = whole.corners[0];
    joiner->normal = vector_unit(normal);
    joiner->cut_count = 0;
    joiner->any_hidden = false;
    face_tree_search(joiner->tree,
                     bounds_widened(bounds_with_face(BOUNDS_EMPTY, solids, face), joiner->gap),
                     joiner->part, add_cuts, joiner);

    Mesh *out = joiner->out;
    const uint32_t vertices_before = out->vertex_count, faces_before = out->face_count;
    divide(joiner, &whole, joiner->cut_count, 0);
    if (!joiner->any_hidden) {
        out->vertex_count = vertices_before;
        out->face_count = faces_before;
        mesh_add_triangle(out, whole.corners[0], whole.corners[1], whole.corners[2]);
    }
    return joiner->any_hidden;
}

/* With `loose`, looks at the marked solids alone. */
static uint32_t join_faces(const Mesh *solids, double gap, bool *loose, Mesh *out)
{
    FaceTree *tree = face_tree_create(solids);
    out->failed |= !tree || solids->failed;
    Joiner joiner = {.solids = solids, .tree = tree, .gap = gap, .out = out};
    joiner.cuts = mesh_scratch(out, 2 * (size_t)solids->face_count, sizeof *joiner.cuts);
    uint32_t changed = 0;
    for (uint32_t face = 0; face < solids->face_count && !out->failed; face++) {
        const uint32_t part = solids->faces[face].part;
        if (!loose)
            changed += join_face(&joiner, face);
        else if (loose[part])
            loose[part] = !join_face(&joiner, face);
    }
    free(joiner.cuts);
    face_tree_destroy(tree);
    return changed;
}

uint32_t overlaps_remove(const Mesh *solids, double gap, Mesh *out)
{
    return join_faces(solids, gap, NULL, out);
}

void overlaps_find_loose(Mesh *solids, double gap, bool *loose)
{
    Mesh unwanted = {0};
    join_faces(solids, gap, loose, &unwanted);
    solids->failed |= unwanted.failed;
    mesh_free(&unwanted);
}
