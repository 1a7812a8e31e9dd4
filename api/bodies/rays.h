/* The request and the reply of `raycast`. */
#pragma once

#include "api/bodies/slots.h"
#include "sim/rays/ray.h"

typedef struct {
    Ray ray;
    int64_t time_us; /* -1 for the request's own */
    Hit hit;         /* for the caller to fill */
} TimedRay;

typedef struct {
    Slots slots;
    TimedRay *rays; /* one for each slot */
} RayRequest;

/* Call rays_free() whether or not this succeeds. */
bool rays_read(const Query *query, const Json *root, RayRequest *out, Error *err);
void rays_free(RayRequest *request);

/* Writes the member "hits". */
void rays_write(const RayRequest *request, Buffer *out);
