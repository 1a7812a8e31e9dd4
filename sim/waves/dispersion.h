/* Linear (Airy) wave theory over a flat bed. k is in rad/m, omega in rad/s, depth in m. */
#pragma once

double dispersion_omega(double k, double depth);
double dispersion_wavenumber(double omega, double depth);

/* m/s at which the energy travels. */
double dispersion_group_speed(double k, double depth);

/* How far the surface water moves sideways for each metre that it rises: coth kh. */
double dispersion_sway(double k, double depth);
