/* One frame of one layer. It travels as the rounded Fourier coefficients of its heights, from which
 * the displacements follow: a fifteenth as many numbers as the frame holds. */
#pragma once

#include "api/codec/section.h"

enum { SECTION_FRAME = SECTION_TAG('F', 'R', 'A', 'M'), CODEC_MAX_TEXELS = 256 };

typedef struct {
    uint32_t layer;
    int64_t frame;
    uint32_t texels; /* a power of two, 8 to CODEC_MAX_TEXELS */
    float *values;   /* frame_floats(texels), apron included: ready for SurfaceLayer.frames */
} LayerFrame;

typedef struct {
    uint32_t reach;        /* the most waves across the frame, below texels / 2 */
    double step;           /* m to which coefficients are rounded */
    double axis_x, axis_z; /* unit vector along a row */
    /* Displacement over height for the wave of cell (m, n), at index m^2 + n^2 <= reach^2. */
    const double *sway;
} FrameCoding;

/* Writes one section; a file starts with signature_write(). */
void layer_frame_write(ByteWriter *out, const LayerFrame *frame, const FrameCoding *coding);

/* On success the caller frees frame->values. */
CodecStatus layer_frame_read(const Section *section, LayerFrame *frame);
