/* The uniforms that hold for a whole picture. docs/shaders.md lists them. */
#pragma once

#include "server/render/programs.h"
#include "server/render/viewpoint.h"

void uniforms_set(Programs *programs, const Shot *shot, const Viewpoint *view);

/* Those of coast.glsl alone, for a drawing origin. */
void uniforms_set_coast(Programs *programs, const Coast *coast, const double origin[3]);

/* The part of `value` above a whole number of periods. */
static inline double wrapped(double value, double period)
{
    return value - floor(value / period) * period;
}
