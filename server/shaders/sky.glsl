// The sky, behind everything else.
#include "fill.glsl"
#include "light.glsl"

#ifdef FRAGMENT
out vec4 pixel;

void main()
{
    vec3 ray = ray_through(uv);
    vec4 sky = sky_toward(ray, 0.0);
    float off_sun = distance(ray, sun);
    float disc = 30.0 * ramp(off_sun, 0.011 + pixel_angle, 0.011) + 2.5 * exp(-45.0 * off_sun);
    pixel = vec4(tone_map(sky.rgb + sunlight() * disc * square(1.0 - sky.a)), SOLID);
}
#endif
