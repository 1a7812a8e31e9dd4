#include "boat.h"

#define GRAVITY 9.81

OceandBody boat_launch(double x, double water_height, double z)
{
    const double draught = BOAT_MASS / (1025 * BOAT_SIZE.x * BOAT_SIZE.z);
    return (OceandBody){.box = BOAT_SIZE,
                        .position = {x, water_height + BOAT_SIZE.y / 2 - draught, z},
                        .rotation = {.w = 1},
                        .center_of_mass = {.y = -0.5}};
}

/* The solid box's inertia is diagonal in the boat's own frame. */
static Vector angular_acceleration(const OceandBody *boat, Vector torque)
{
    const Vector size = BOAT_SIZE, own = unrotated(boat->rotation, torque);
    const double xx = size.x * size.x, yy = size.y * size.y, zz = size.z * size.z;
    const Vector per_mass = {own.x / (yy + zz), own.y / (xx + zz), own.z / (xx + yy)};
    return rotated(boat->rotation, scaled(per_mass, 12 / BOAT_MASS));
}

void boat_step(OceandBody *boat, const OceandForces *water, double seconds)
{
    boat->velocity = moved(boat->velocity, water->force, seconds / BOAT_MASS);
    boat->velocity.y -= GRAVITY * seconds;
    boat->angular_velocity =
        moved(boat->angular_velocity, angular_acceleration(boat, water->torque), seconds);
    boat_coast(boat, seconds);
}

void boat_coast(OceandBody *boat, double seconds)
{
    /* The boat turns about its centre of mass, not about the box's origin. */
    Vector centre = moved(boat->position, rotated(boat->rotation, boat->center_of_mass), 1);
    centre = moved(centre, boat->velocity, seconds);
    boat->rotation = turned(boat->rotation, scaled(boat->angular_velocity, seconds));
    boat->position = moved(centre, rotated(boat->rotation, boat->center_of_mass), -1);
}
