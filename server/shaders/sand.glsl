// Sand is the same on the beach and under the water, so that the two meet with no seam.
#include "camera.glsl"

uniform sampler2D noise_map;
uniform vec3 look_sand_color, look_rock_color, look_green_color;

// `footprint` is the metres that a pixel covers, and `size` the side of one tile of the noise.
vec4 noise_at(vec2 place, float size, float footprint)
{
    return textureLod(noise_map, place / size, log2(footprint * 512.0 / size));
}

vec3 sand_albedo(vec4 broad, vec4 fine, float wetness)
{
    vec3 dry = look_sand_color * (0.8 + 0.2 * broad.g + 0.2 * fine.g);
    return dry * mix(vec3(1.0), vec3(0.64, 0.6, 0.54), wetness);
}
