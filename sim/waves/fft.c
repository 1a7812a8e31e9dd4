#include "sim/waves/fft.h"

#include "sim/waves/layers.h"

#include <assert.h>
#include <fftw3.h>
#include <stdlib.h>
#include <string.h>

static const uint32_t sizes[] = {32, 48, 64, 72, 80, 96, 128, 256};
enum { SIZE_COUNT = sizeof sizes / sizeof *sizes };

struct Fft {
    fftwf_plan columns[SIZE_COUNT], row[SIZE_COUNT];
};

/* The scratch memory, in floats. Half of a full transform's columns would be zero, so
 * the two passes are planned apart, and the rows one at a time, which keeps them in the cache. */
typedef struct {
    size_t channel, row;                /* strides within `spectra` and `half_done` */
    size_t line_channel;                /* stride within `line` */
    size_t half_done, line, texel, end; /* where each part starts; `spectra` starts at 0 */
} Layout;

static size_t whole_vectors(size_t floats)
{
    return (floats + 7) / 8 * 8;
}

static Layout layout_of(uint32_t texels)
{
    Layout layout = {.channel = whole_vectors(2 * (size_t)(fft_reach(texels) + 1)),
                     .line_channel = whole_vectors(texels + 2)};
    layout.row = FRAME_CHANNELS * layout.channel;
    layout.half_done = texels * layout.row;
    layout.line = 2 * layout.half_done;
    layout.texel = layout.line + FRAME_CHANNELS * layout.line_channel;
    layout.end = layout.texel + (size_t)FRAME_CHANNELS * texels;
    return layout;
}

static size_t size_index(uint32_t texels)
{
    size_t index = 0;
    while (index + 1 < SIZE_COUNT && sizes[index] != texels)
        index++;
    assert(sizes[index] == texels);
    return index;
}

/* FFTW_MEASURE would pick other algorithms, and so other bits, from run to run. */
static bool plan_size(Fft *fft, size_t index, float *scratch)
{
    const int n = (int)sizes[index];
    const Layout layout = layout_of(sizes[index]);
    const int row = (int)layout.row / 2;
    fft->columns[index] = fftwf_plan_many_dft(1, &n, row, (fftwf_complex *)scratch, NULL, row, 1,
                                              (fftwf_complex *)(scratch + layout.half_done), NULL,
                                              row, 1, FFTW_BACKWARD, FFTW_ESTIMATE);
    fft->row[index] = fftwf_plan_many_dft_c2r(
        1, &n, FRAME_CHANNELS, (fftwf_complex *)(scratch + layout.line), NULL, 1,
        (int)layout.line_channel / 2, scratch + layout.texel, NULL, 1, n, FFTW_ESTIMATE);
    return fft->columns[index] && fft->row[index];
}

Fft *fft_create(void)
{
    Fft *const fft = calloc(1, sizeof *fft);
    float *const scratch = fftwf_alloc_real(fft_scratch_floats(sizes[SIZE_COUNT - 1]));
    bool planned = fft && scratch;
    for (size_t index = 0; planned && index < SIZE_COUNT; index++)
        planned = plan_size(fft, index, scratch);
    fftwf_free(scratch);
    if (planned)
        return fft;
    fft_destroy(fft);
    return NULL;
}

void fft_destroy(Fft *fft)
{
    for (size_t index = 0; fft && index < SIZE_COUNT; index++) {
        fftwf_destroy_plan(fft->columns[index]);
        fftwf_destroy_plan(fft->row[index]);
    }
    free(fft);
}

int32_t fft_reach(uint32_t texels)
{
    return texels / 2 > LAYER_REACH ? LAYER_REACH : (int32_t)texels / 2 - 1;
}

size_t fft_scratch_floats(uint32_t texels)
{
    return layout_of(texels).end;
}

void fft_clear(uint32_t texels, float *scratch)
{
    memset(scratch, 0, layout_of(texels).half_done * sizeof *scratch);
}

float *fft_input(uint32_t texels, float *scratch, uint32_t channel, int32_t across)
{
    const Layout layout = layout_of(texels);
    const size_t row = (size_t)(across < 0 ? across + (int32_t)texels : across);
    return scratch + row * layout.row + channel * layout.channel;
}

void fft_run_columns(const Fft *fft, uint32_t texels, float *scratch)
{
    fftwf_execute_dft(fft->columns[size_index(texels)], (fftwf_complex *)scratch,
                      (fftwf_complex *)(scratch + layout_of(texels).half_done));
}

const float *fft_run_row(const Fft *fft, uint32_t texels, float *scratch, uint32_t row)
{
    const Layout layout = layout_of(texels);
    const float *const source = scratch + layout.half_done + row * layout.row;
    for (uint32_t channel = 0; channel < FRAME_CHANNELS; channel++) {
        float *const line = scratch + layout.line + channel * layout.line_channel;
        memcpy(line, source + channel * layout.channel, layout.channel * sizeof *line);
        memset(line + layout.channel, 0, (layout.line_channel - layout.channel) * sizeof *line);
    }
    fftwf_execute_dft_c2r(fft->row[size_index(texels)], (fftwf_complex *)(scratch + layout.line),
                          scratch + layout.texel);
    return scratch + layout.texel;
}
