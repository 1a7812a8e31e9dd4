#include "server/catalog/packing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "stored numbers are little-endian");

/* Followed by three float32 for each vertex, then three uint32 for each triangle. */
typedef struct {
    uint32_t vertex_count, triangle_count;
} HullHeader;

/* Followed by a float32 for each sample. */
typedef struct {
    uint32_t columns, rows;
    double cell_x, cell_z, origin_x, origin_z;
} TerrainHeader;

static void *refuse(Error *err)
{
    error_set(err, ERR_INVALID, NULL, "its content is damaged");
    return NULL;
}

static bool all_finite(const float *values, size_t count)
{
    bool finite = true;
    for (size_t i = 0; i < count; i++)
        finite &= isfinite(values[i]) != 0;
    return finite;
}

void hull_pack(const Hull *hull, Buffer *out)
{
    buffer_add(out, &(HullHeader){hull->vertex_count, hull->triangle_count}, sizeof(HullHeader));
    buffer_add(out, hull->vertices, hull->vertex_count * sizeof *hull->vertices);
    buffer_add(out, hull->triangles, hull->triangle_count * sizeof *hull->triangles);
}

Hull *hull_unpack(const char *bytes, size_t size, Error *err)
{
    HullHeader header = {0};
    if (size >= sizeof header)
        memcpy(&header, bytes, sizeof header);
    const size_t coordinates = 3 * (size_t)header.vertex_count;
    const size_t corners = 3 * (size_t)header.triangle_count;
    if (!corners || header.triangle_count > HULL_MAX_TRIANGLES ||
        size != sizeof header + coordinates * sizeof(float) + corners * sizeof(uint32_t))
        return refuse(err);
    float *vertices = malloc(size - sizeof header); /* a copy is aligned */
    Hull *hull = NULL;
    bool sound = true;
    if (vertices) {
        memcpy(vertices, bytes + sizeof header, size - sizeof header);
        const uint32_t *triangles = (const uint32_t *)(vertices + coordinates);
        sound = all_finite(vertices, coordinates);
        for (size_t i = 0; i < corners; i++)
            sound &= triangles[i] < header.vertex_count;
        if (sound)
            hull = hull_create(vertices, header.vertex_count, triangles, header.triangle_count);
    }
    free(vertices);
    if (!hull)
        (void)FAIL_NO_MEMORY(err);
    return sound ? hull : refuse(err);
}

void terrain_pack(const Terrain *terrain, Buffer *out)
{
    const TerrainHeader header = {terrain->columns, terrain->rows,     terrain->cell_x,
                                  terrain->cell_z,  terrain->origin_x, terrain->origin_z};
    buffer_add(out, &header, sizeof header);
    buffer_add(out, terrain->elevation, (size_t)terrain->columns * terrain->rows * sizeof(float));
}

Terrain *terrain_unpack(const char *bytes, size_t size, Error *err)
{
    TerrainHeader header = {0};
    if (size >= sizeof header)
        memcpy(&header, bytes, sizeof header);
    const size_t count = (size_t)header.columns * header.rows;
    if (header.columns < 2 || header.rows < 2 || count > size ||
        size != sizeof header + count * sizeof(float) || !(header.cell_x > 0) ||
        !(header.cell_z > 0) ||
        !isfinite(header.cell_x + header.cell_z + header.origin_x + header.origin_z))
        return refuse(err);
    Terrain *terrain = terrain_create(header.columns, header.rows);
    if (!terrain) {
        (void)FAIL_NO_MEMORY(err);
        return NULL;
    }
    terrain->cell_x = header.cell_x;
    terrain->cell_z = header.cell_z;
    terrain->origin_x = header.origin_x;
    terrain->origin_z = header.origin_z;
    memcpy(terrain->elevation, bytes + sizeof header, count * sizeof(float));
    if (!all_finite(terrain->elevation, count)) {
        terrain_destroy(terrain);
        return refuse(err);
    }
    terrain_seal(terrain);
    return terrain;
}
