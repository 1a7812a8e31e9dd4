#include "sim/surface/samplers.h"

#include "sim/surface/lanes/scalar.h"

#include "sim/surface/lanes/sample.h"

const Sampler sampler_scalar = {sample_points, blend_layer};
