/* Lends out spectra and frames from the cache, building those that are missing. Thread-safe. */
#pragma once

#include "server/cache/cache.h"
#include "sim/waves/frame.h"

typedef struct Engine Engine;

/* Call before any thread starts. NULL when out of memory. */
Engine *engine_create(size_t cache_bytes, Kernel kernel);
void engine_destroy(Engine *engine);

Cache *engine_cache(const Engine *engine);
Kernel engine_kernel(const Engine *engine);
uint64_t engine_frames_built(const Engine *engine);

/* Pins the spectra of what is in play in from_us..to_us, as sea_mix() finds it. */
bool engine_pin_weather(Engine *engine, const Sea *sea, int64_t from_us, int64_t to_us,
                        SpectrumMix *out, Error *err);
void engine_release_weather(Engine *engine, const SpectrumMix *weather);

/* Equal keys mean equal frames, across seas and revisions. */
CacheKey engine_frame_key(const Sea *sea, FrameRequest request);

/* NULL, with err, on failure. Give the frame back with cache_release(). */
const float *engine_pin_frame(Engine *engine, const Sea *sea, FrameRequest request, Error *err);

/* Gives each of the surface's layers its four frames for an instant, in styles[layer's index]. */
bool engine_pin_surface(Engine *engine, const Sea *sea, int64_t time_us, const FrameStyle *styles,
                        Surface *surface, Error *err);
void engine_release_surface(Engine *engine, const Surface *surface);
