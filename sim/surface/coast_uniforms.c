/* api/clients/js/src/coast-uniforms.js is a port of this file. */
#include "sim/surface/coast_uniforms.h"

#include <math.h>

static const double tau = 6.283185307179586;

static float *put(float *out, double x, double y, double z, double w)
{
    out[0] = (float)x;
    out[1] = (float)y;
    out[2] = (float)z;
    out[3] = (float)w;
    return out + 4;
}

/* `other` is the second part that the shader reads, or one with no strength. */
static float *put_part(float *out, const CoastPart *part, const CoastPart *other, double x, double z)
{
    const CoastWaves *waves = part->waves;
    const CoastBand *main = &waves->main;
    const double strength = part->strength / hypot(part->strength, other->strength);
    const double kx = waves->kx / tau, kz = waves->kz / tau;
    double regrown = 1e-6;
    for (const CoastBand *band = waves->bands; band < waves->bands + COAST_BANDS; band++)
        regrown += pow((double)band->height * band->regrowth, 2);
    out = put(out, kx, kz, remainder(kx * x + kz * z, COAST_REPEAT),
              remainder(kx * z - kz * x, COAST_REPEAT));
    out = put(out, main->height, main->wavenumber, main->unshoal, 0);
    out = put(out, strength, 4 * sqrt(regrown), waves->carrier_count, 0);
    for (size_t b = 0; b < COAST_BANDS; b++) {
        const CoastBand *band = &waves->bands[b];
        const double weights = (double)part->weights[b] + other->weights[b];
        out = put(out, band->height, band->wavenumber, band->unshoal, band->regrowth);
        out = put(out, band->handover, weights > 0 ? part->weights[b] / weights : 0, 0, 0);
    }
    for (size_t c = 0; c < COAST_CARRIERS; c++)
        out = c < waves->carrier_count ? put(out, waves->carriers[c].along, waves->carriers[c].across,
                                             part->phases[c], part->amplitudes[c])
                                       : out + 4;
    return out;
}

/* The strongest part that is not `taken`; `taken` if there is no other. */
static uint32_t strongest(const Coast *coast, uint32_t taken)
{
    uint32_t best = taken;
    for (uint32_t i = 0; i < coast->part_count; i++)
        if (i != taken && (best == taken || coast->parts[i].strength > coast->parts[best].strength))
            best = i;
    return best;
}

CoastUniforms coast_uniforms(const Coast *coast, double origin_x, double origin_z)
{
    const uint32_t a = strongest(coast, COAST_MAX_PARTS), b = strongest(coast, a);
    /* In order of age, so that the textures stay put as one weather overtakes the other. */
    CoastUniforms uniforms = {.parts = {a < b ? a : b, a < b ? b : a}};
    const CoastPart none = {0}, *first = &coast->parts[uniforms.parts[0]];
    const CoastPart *second = a == b ? &none : &coast->parts[uniforms.parts[1]];
    const CoastGrid *grid = &coast->grid;
    float *out = put(uniforms.data, (origin_x - grid->origin_x) / grid->cell_x,
                     (origin_z - grid->origin_z) / grid->cell_z, 1 / grid->cell_x, 1 / grid->cell_z);
    out = put(out, grid->columns - 1, grid->rows - 1, grid->cell_x / grid->margin,
              grid->cell_z / grid->margin);
    out = put(out, a == b ? 1 : 2, coast->spacing, 0, 0);
    out = put_part(out, first, second, origin_x, origin_z);
    if (a != b)
        put_part(out, second, first, origin_x, origin_z);
    return uniforms;
}
