/* Builds one layer at one instant, laid out as sim/surface/surface.h describes. */
#pragma once

#include "sim/waves/fft.h"
#include "sim/waves/spectrum.h"

/* A factor for the waves of wavenumber k (rad/m) in a layer. It must be a pure function. */
typedef double (*WaveFilter)(uint32_t layer, double k, double parameter);

typedef struct {
    /* 32, 48, 64, 72, 80, 96, 128 or 256. Waves that span two texels or fewer are left out. */
    uint32_t texels;
    WaveFilter filter; /* or NULL */
    double parameter;  /* for the filter */
} FrameStyle;

#define FRAME_STYLE_EXACT ((FrameStyle){.texels = LAYER_TEXELS})

typedef struct {
    uint32_t layer;
    int64_t frame;
    FrameStyle style;
} FrameRequest;

/* A WaveFilter that keeps waves of 4 or more times `spacing` (m) whole, and fades them out at 2. */
double filter_for_spacing(uint32_t layer, double k, double spacing);

/* Bytes of scratch memory, aligned to 64, that frame_build() needs. */
size_t frame_scratch_size(uint32_t texels);

/* Fills `out`, of frame_floats(), from the mix that is in play at the frame's instant. */
void frame_build(const Fft *fft, Kernel kernel, const SpectrumMix *weather, FrameRequest request,
                 void *scratch, float *out);
