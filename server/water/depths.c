#include "server/water/depths.h"

#include "server/water/sample.h"

typedef struct {
    double bed;
    DecayUse use;
} DecayOrder;

static bool build_decay(void *context, CacheSlot *slot, Error *err)
{
    const DecayOrder *order = context;
    Decay *decay = cache_reserve(slot, sizeof *decay, err);
    if (decay)
        decay_build(order->bed, order->use, decay);
    return decay != NULL;
}

static const Decay *pin_decay(const Water *water, DecayUse use, Error *err)
{
    static const char kind[] = "decay";
    DecayOrder order = {water->sea->basin.depth, use};
    const CacheKey key = {digest_extend(digest_of(kind, sizeof kind), &order.bed, sizeof order.bed),
                          use, 0};
    return cache_pin(engine_cache(water->engine), key, CACHE_LASTING, build_decay, &order, err);
}

static const SurfaceLayer *pin_slice(void *context, uint32_t layer, SliceDetail detail,
                                     uint32_t slice, Error *err)
{
    Depths *depths = context;
    SurfaceLayer *pinned = &depths->slices[layer][detail * DECAY_SLICES + slice];
    if (pinned->frames[0])
        return pinned;
    const Water *water = depths->water;
    const FrameStyle style = decay_slice_style(layer, detail, slice);
    Surface alone = {.layer_count = 1,
                     .layers = {layer_at(&water->sea->basin, layer, water->time_us)}};
    if (!engine_pin_surface(water->engine, water->sea, water->time_us, &style, &alone, err))
        return NULL;
    *pinned = alone.layers[0];
    return pinned;
}

bool depths_open(Water *water, DecayUse use, Depths *depths, Error *err)
{
    const Decay *decay = pin_decay(water, use, err);
    if (!decay)
        return false;
    *depths = (Depths){
        .reader = {water->sea, &water->surface, water_coast(water), decay, pin_slice, depths},
        .water = water};
    for (uint32_t l = 0; l < water->surface.layer_count; l++)
        depths->slices[water->surface.layers[l].id][0] = water->surface.layers[l];
    return true;
}

void depths_close(Depths *depths)
{
    Engine *engine = depths->water->engine;
    for (uint32_t layer = 0; layer < LAYER_COUNT; layer++)
        for (uint32_t slice = 1; slice < SLICE_DETAILS * DECAY_SLICES; slice++)
            if (depths->slices[layer][slice].frames[0])
                engine_release_surface(
                    engine, &(Surface){.layer_count = 1, .layers = {depths->slices[layer][slice]}});
    cache_release(engine_cache(engine), depths->reader.decay);
}
