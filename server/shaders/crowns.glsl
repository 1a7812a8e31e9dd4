// Bakes crown_map: four tree crowns, two by two. Red and green: the normal's x and y.
// Blue: how open to the light. Alpha: leaf or gap.
#include "fill.glsl"
#include "hash.glsl"

#ifdef FRAGMENT
uniform sampler2D noise_map;
out vec4 pixel;

void main()
{
    vec2 at = fract(uv * 2.0) * 2.0 - 1.0;
    float kind = dot(floor(uv * 2.0), vec2(1.0, 2.0));
    float leaves = texture(noise_map, uv * 2.0).g - 0.5;
    vec3 front = vec3(at, -1.0), bough_normal = vec3(at, 0.0);
    for (float bough = 0.0; bough < 44.0; bough++) {
        vec3 random = hash(vec3(bough, kind, 7.0));
        float turn = bough * 2.4 + kind, out_by = sqrt(bough / 44.0);
        vec3 center = vec3(cos(turn), 0.85 * sin(turn), 0.0) * out_by * (0.5 + 0.22 * random.x);
        center.z = 0.6 * sqrt(1.0 - out_by * out_by) + 0.2 * random.y;
        float radius = (0.12 + 0.1 * random.z) * (1.0 + 1.3 * leaves);
        vec2 offset = (at - center.xy) * vec2(0.85, 1.15);
        float rise = radius * radius - dot(offset, offset);
        if (rise > 0.0 && center.z + sqrt(rise) > front.z) {
            front.z = center.z + sqrt(rise);
            bough_normal = vec3(offset, sqrt(rise)) / radius;
        }
    }
    vec3 normal = normalize(vec3(at, max(front.z, 0.1)) + 0.7 * bough_normal);
    float open = (0.62 + 0.3 * bough_normal.y + 0.25 * at.y) * (1.0 + 1.1 * leaves);
    pixel = vec4(normal.xy * 0.5 + 0.5, open, step(0.0, front.z));
}
#endif
