#include "api/clients/c/clip.h"

#include <stdlib.h>

struct SharedFrame {
    atomic_int holders;
    LayerFrame frame;
};

static void frames_remove(FrameSet *set, size_t index)
{
    SharedFrame *shared = set->frames[index];
    set->frames[index] = set->frames[--set->count];
    if (atomic_fetch_sub(&shared->holders, 1) == 1) {
        free(shared->frame.values);
        free(shared);
    }
}

static void frames_clear(FrameSet *set)
{
    while (set->count)
        frames_remove(set, set->count - 1);
}

/* set->count where there is none. */
static size_t frames_find(const FrameSet *set, uint32_t layer, int64_t frame)
{
    size_t index = 0;
    while (index < set->count &&
           (set->frames[index]->frame.layer != layer || set->frames[index]->frame.frame != frame))
        index++;
    return index;
}

static CodecStatus take_in_frame(ClipMaker *maker, const Section *section)
{
    FrameSet *set = &maker->frames;
    if (set->count == CLIP_MAX_FRAMES)
        return CODEC_CORRUPT;
    SharedFrame *shared = calloc(1, sizeof *shared);
    const CodecStatus status = shared ? layer_frame_read(section, &shared->frame) : CODEC_NO_MEMORY;
    if (status != CODEC_OK) {
        free(shared);
        return status;
    }
    const size_t earlier = frames_find(set, shared->frame.layer, shared->frame.frame);
    if (earlier < set->count)
        frames_remove(set, earlier);
    shared->holders = 1;
    set->frames[set->count++] = shared;
    return CODEC_OK;
}

/* Frame f is read until the instant of frame f + 2; one more makes up for rounding. */
static void forget_frames_before(ClipMaker *maker, int64_t time_us)
{
    for (size_t index = maker->frames.count; index--;) {
        const LayerFrame *frame = &maker->frames.frames[index]->frame;
        const ManifestLayer *layer = &maker->manifest.layers[frame->layer];
        if ((double)(frame->frame + 3) * (double)layer->span_us <=
            (double)time_us * (double)layer->frames)
            frames_remove(&maker->frames, index);
    }
}

static CodecStatus take_in_span(ClipMaker *maker, const Section *section, Clip **made)
{
    Clip *clip = calloc(1, sizeof *clip);
    const CodecStatus status = clip ? span_read(section, &clip->span) : CODEC_NO_MEMORY;
    if (status != CODEC_OK) {
        free(clip);
        return status;
    }
    forget_frames_before(maker, clip->span.start_us);
    clip->holders = 1;
    clip->manifest = maker->manifest;
    clip->frames = maker->frames;
    for (size_t index = 0; index < clip->frames.count; index++)
        clip->frames.frames[index]->holders++;
    if (clip->span.coast_count &&
        (clip->manifest.coast_columns < 2 || clip->manifest.coast_rows < 2)) {
        clip_release(clip);
        return CODEC_CORRUPT;
    }
    *made = clip;
    return CODEC_OK;
}

static CodecStatus take_in_manifest(ClipMaker *maker, const Section *section)
{
    Manifest manifest = {0};
    const CodecStatus status = manifest_read(section, &manifest);
    if (status != CODEC_OK)
        return status;
    maker->manifest = manifest;
    if (manifest.replaces)
        frames_clear(&maker->frames);
    return CODEC_OK;
}

CodecStatus clip_maker_take(ClipMaker *maker, const Section *section, Clip **made)
{
    *made = NULL;
    switch (section->tag) {
    case SECTION_MANIFEST:
        return take_in_manifest(maker, section);
    case SECTION_FRAME:
        return take_in_frame(maker, section);
    case SECTION_SPAN:
        return take_in_span(maker, section, made);
    default:
        return CODEC_OK;
    }
}

void clip_maker_free(ClipMaker *maker)
{
    frames_clear(&maker->frames);
}

Clip *clip_hold(Clip *clip)
{
    if (clip)
        clip->holders++;
    return clip;
}

void clip_release(Clip *clip)
{
    if (!clip || atomic_fetch_sub(&clip->holders, 1) > 1)
        return;
    frames_clear(&clip->frames);
    for (uint32_t c = 0; c < clip->span.coast_count; c++)
        shore_release(clip->shores[c]);
    free(clip->span.waves);
    free(clip);
}

bool clip_surface(const Clip *clip, int64_t time_us, Surface *surface, SurfaceWave *waves)
{
    int64_t first_frames[SURFACE_MAX_LAYERS];
    if (!span_surface(&clip->manifest, &clip->span, time_us, surface, first_frames, waves))
        return false;
    for (uint32_t l = 0; l < surface->layer_count; l++) {
        SurfaceLayer *layer = &surface->layers[l];
        for (int f = 0; f < 4; f++) {
            const size_t index = frames_find(&clip->frames, layer->id, first_frames[l] + f);
            if (index == clip->frames.count ||
                clip->frames.frames[index]->frame.texels != layer->texels)
                return false;
            layer->frames[f] = clip->frames.frames[index]->frame.values;
        }
    }
    return true;
}
