/* Clips triangles against the water, and integrates over the parts below it. */
#pragma once

#include "sim/bodies/corners.h"
#include "sim/bodies/skin.h"

/* Here and below, vectors are in the body's axes, and places are from the middle of its bounds. */
typedef struct {
    Vector up;
    Vector velocity, spin; /* of that middle */
    Vector quadratic;      /* drag coefficients */
    Vector most_drag;      /* m/s: a limit on each of them times the speed */
    double onset;          /* m of depth over which a face's drag sets in, so that it never jumps */
} Motion;

/* Forces and torques are for water of density 1. */
typedef struct {
    double volume, waterplane_area;
    Vector volume_moment;
    Vector pressure_force, pressure_torque;
    Vector drag_force, drag_torque; /* the quadratic part */
    Vector water_velocity;          /* the mean over the wetted faces */
    double cover; /* m of water over the highest corner; not positive if any is dry */
} Wetted;

/* `corners` has one for each of the skin's vertices. */
Wetted wetted_integrate(const Skin *skin, const Corner *corners, const Motion *motion);
