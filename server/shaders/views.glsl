// The colours of the debug views.
#include "camera.glsl"

uniform vec2 view_range;

// From black through blue and cyan to white, so that red + green + blue measures the value.
vec3 on_scale(float value)
{
    float share = saturate((value - view_range.x) / (view_range.y - view_range.x));
    return saturate(3.0 * share - vec3(2.0, 1.0, 0.0));
}
