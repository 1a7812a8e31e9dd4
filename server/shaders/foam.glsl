// Foam: a ring along the shore, the surf, and crests where the surface pinches.
#include "ripples.glsl"
#include "sand.glsl"

uniform float look_shore_foam, look_crest_foam;
uniform vec2 foam_offset; // m: the drawing origin, wrapped at 256
uniform vec3 whitecap; // the pinch at which crests start to foam and at which they are white; the most

// The share of the water that foam covers. `from_shore` is in m, and `broad` is slow noise.
float foam_cover(Ripples ripples, CoastPoint coast, float from_shore, vec4 broad)
{
    float lapping = fract(from_shore / 6.0 + clock / 8.0 + 2.5 * broad.r);
    float front = ramp(lapping, 0.0, 0.06) * square(1.0 - lapping);
    float ring = 1.05 * ramp(from_shore, 0.6 + 2.4 * broad.g, 0.0) +
                 (0.2 + 0.7 * front) * ramp(from_shore, 2.0 + 14.0 * broad.r, 0.5);
    float gusts = 0.55 + 0.9 * broad.r;
    float crest = max(ramp(ripples.pinch * gusts, whitecap.x, whitecap.y),
                      0.6 * ramp(ripples.wake * gusts, 0.3 * whitecap.x, 0.8 * whitecap.x));
    return saturate(max(look_shore_foam * max(ring, coast.foam), look_crest_foam * whitecap.z * crest));
}

// Thin foam is a lace. From afar the lace cannot be seen, and the cover is all that is left.
float foam_opacity(float cover, float lace, float footprint)
{
    float near = ramp(lace + 1.15 * cover, 0.95, 1.3) * ramp(cover, 0.0, 0.1);
    return mix(near, ramp(cover, 0.1, 1.0), footprint / (footprint + 0.6));
}
