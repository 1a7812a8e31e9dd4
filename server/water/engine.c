#include "server/water/engine.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { SPECTRUM_PART = -1, SURFACE_FRAMES = 4 * SURFACE_MAX_LAYERS };

struct Engine {
    Cache *cache;
    Fft *fft;
    Kernel kernel;
    _Atomic uint64_t frames_built;
};

Engine *engine_create(size_t cache_bytes, Kernel kernel)
{
    Engine *const engine = calloc(1, sizeof *engine);
    if (!engine)
        return NULL;
    engine->cache = cache_create(cache_bytes);
    engine->fft = fft_create();
    engine->kernel = kernel;
    if (engine->cache && engine->fft)
        return engine;
    engine_destroy(engine);
    return NULL;
}

void engine_destroy(Engine *engine)
{
    if (!engine)
        return;
    cache_destroy(engine->cache);
    fft_destroy(engine->fft);
    free(engine);
}

Cache *engine_cache(const Engine *engine)
{
    return engine->cache;
}

Kernel engine_kernel(const Engine *engine)
{
    return engine->kernel;
}

uint64_t engine_frames_built(const Engine *engine)
{
    return engine->frames_built;
}

typedef struct {
    const Basin *basin;
    const Weather *weather;
} SpectrumOrder;

static bool build_spectrum(void *context, CacheSlot *slot, Error *err)
{
    const SpectrumOrder *const order = context;
    Spectrum *const spectrum = cache_reserve(slot, spectrum_size(), err);
    if (spectrum)
        spectrum_build(order->basin, order->weather, spectrum);
    return spectrum != NULL;
}

bool engine_pin_weather(Engine *engine, const Sea *sea, int64_t from_us, int64_t to_us,
                        SpectrumMix *out, Error *err)
{
    *out = (SpectrumMix){.basin = &sea->basin, .mix = sea_mix(sea, from_us, to_us)};
    for (uint32_t part = 0; part < out->mix.count; part++) {
        SpectrumOrder order = {&sea->basin, out->mix.weathers[part]};
        const Mix alone = {.count = 1, .weathers[0] = order.weather};
        const CacheKey key = {.subject = mix_digest(&sea->basin, &alone), .part = SPECTRUM_PART};
        out->spectra[part] =
            cache_pin(engine->cache, key, CACHE_LASTING, build_spectrum, &order, err);
        if (!out->spectra[part]) {
            engine_release_weather(engine, out);
            return false;
        }
    }
    return true;
}

void engine_release_weather(Engine *engine, const SpectrumMix *weather)
{
    for (uint32_t part = 0; part < weather->mix.count; part++)
        cache_release(engine->cache, weather->spectra[part]);
}

static int64_t frame_instant_us(const Sea *sea, FrameRequest request)
{
    return clock_instant_us(layer_clock(&sea->basin, request.layer), request.frame);
}

/* Lacks only its index. */
static CacheKey key_in_weather(Digest weather, uint32_t layer, const FrameStyle *style)
{
    if (style->filter) {
        const struct {
            WaveFilter filter;
            double parameter;
        } filtering = {style->filter, style->parameter};
        weather = digest_extend(weather, &filtering, sizeof filtering);
    }
    return (CacheKey){.subject = weather, .part = (int64_t)style->texels * LAYER_COUNT + layer};
}

CacheKey engine_frame_key(const Sea *sea, FrameRequest request)
{
    const int64_t time_us = frame_instant_us(sea, request);
    const Mix mix = sea_mix(sea, time_us, time_us);
    CacheKey key = key_in_weather(mix_digest(&sea->basin, &mix), request.layer, &request.style);
    key.index = clock_wrap(layer_clock(&sea->basin, request.layer), request.frame);
    return key;
}

typedef struct {
    Engine *engine;
    const Sea *sea;
    FrameRequest request;
} FrameOrder;

static bool build_frame(void *context, CacheSlot *slot, Error *err)
{
    const FrameOrder *const order = context;
    Engine *const engine = order->engine;
    const uint32_t texels = order->request.style.texels;
    const int64_t time_us = frame_instant_us(order->sea, order->request);
    SpectrumMix weather;
    if (!engine_pin_weather(engine, order->sea, time_us, time_us, &weather, err))
        return false;
    void *const scratch = aligned_alloc(64, frame_scratch_size(texels));
    float *const frame = cache_reserve(slot, frame_floats(texels) * sizeof *frame, err);
    const bool possible = frame && (scratch || FAIL_NO_MEMORY(err));
    if (possible) {
        frame_build(engine->fft, engine->kernel, &weather, order->request, scratch, frame);
        engine->frames_built++;
    }
    free(scratch);
    engine_release_weather(engine, &weather);
    return possible;
}

const float *engine_pin_frame(Engine *engine, const Sea *sea, FrameRequest request, Error *err)
{
    FrameOrder order = {engine, sea, request};
    return cache_pin(engine->cache, engine_frame_key(sea, request), CACHE_BRIEF, build_frame,
                     &order, err);
}

/* Lists the first frame of each layer, and the keys of all four. In settled weather those differ
 * only in their index. */
static void list_frames(const Sea *sea, int64_t time_us, const FrameStyle *styles,
                        const Surface *surface, int64_t *firsts, CacheKey *keys)
{
    const Mix mix = sea_mix(sea, time_us - CHANGE_DELAY_US, time_us + CHANGE_DELAY_US);
    const Digest settled = mix_digest(&sea->basin, &mix);
    for (uint32_t i = 0; i < surface->layer_count; i++) {
        const uint32_t layer = surface->layers[i].id;
        const FrameClock clock = layer_clock(&sea->basin, layer);
        const CacheKey shared = key_in_weather(settled, layer, &styles[i]);
        firsts[i] = clock_place(clock, time_us).frame - 1;
        for (int64_t frame = firsts[i]; frame < firsts[i] + 4; frame++)
            *keys++ = mix.count == 1
                          ? (CacheKey){shared.subject, shared.part, clock_wrap(clock, frame)}
                          : engine_frame_key(sea, (FrameRequest){layer, frame, styles[i]});
    }
}

bool engine_pin_surface(Engine *engine, const Sea *sea, int64_t time_us, const FrameStyle *styles,
                        Surface *surface, Error *err)
{
    const uint32_t count = 4 * surface->layer_count;
    int64_t firsts[SURFACE_MAX_LAYERS];
    CacheKey keys[SURFACE_FRAMES];
    const void *frames[SURFACE_FRAMES];
    list_frames(sea, time_us, styles, surface, firsts, keys);
    cache_pin_ready(engine->cache, count, keys, frames);
    for (uint32_t i = 0; i < count; i++) {
        if (!frames[i])
            frames[i] = engine_pin_frame(
                engine, sea,
                (FrameRequest){surface->layers[i / 4].id, firsts[i / 4] + i % 4, styles[i / 4]},
                err);
        if (!frames[i]) {
            cache_release_all(engine->cache, count, frames);
            return false;
        }
        surface->layers[i / 4].frames[i % 4] = frames[i];
        surface->layers[i / 4].texels = styles[i / 4].texels;
    }
    surface->kernel = engine->kernel;
    return true;
}

void engine_release_surface(Engine *engine, const Surface *surface)
{
    const void *frames[SURFACE_FRAMES];
    for (uint32_t i = 0; i < 4 * surface->layer_count; i++)
        frames[i] = surface->layers[i / 4].frames[i % 4];
    cache_release_all(engine->cache, 4 * (size_t)surface->layer_count, frames);
}
