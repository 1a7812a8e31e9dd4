/* A boat is a ballasted box. Its OceandBody is all the state that it has. */
#pragma once

#include "vectors.h"

#define BOAT_SIZE ((Vector){6, 1.5, 2.6}) /* m: length, height and beam */
#define BOAT_MASS 9000.0                  /* kg */

/* At rest on water of the given height. */
OceandBody boat_launch(double x, double water_height, double z);

/* One step of semi-implicit Euler, under gravity and the water's forces. */
void boat_step(OceandBody *boat, const OceandForces *water, double seconds);

/* Dead reckoning, for a tick whose forces are missing. */
void boat_coast(OceandBody *boat, double seconds);
