/* Turns shots into pixels, offscreen. A renderer belongs to the thread that made it. */
#pragma once

#include "server/render/shot.h"

typedef struct Renderer Renderer;

/* NULL, with an error that names the cure, where EGL does not work. */
Renderer *renderer_create(Error *err);
void renderer_destroy(Renderer *renderer);

/* As "gpu; NAME" or "software; NAME", with the driver's name for the device. */
const char *renderer_name(const Renderer *renderer);

/* For benchmarks: called after each stage of a picture, once the device has finished it. */
typedef void (*StageObserver)(void *context, const char *stage);
void renderer_observe(Renderer *renderer, StageObserver observer, void *context);

/* Fills `rgb` with width * height pixels of three bytes, the top row first. */
bool renderer_draw(Renderer *renderer, const Shot *shot, uint8_t *rgb, Error *err);
