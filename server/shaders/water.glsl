// The sea. LAND, COAST and WAVES add a terrain, its effect on the waves, and analytic waves.
// VIEW_NAME picks a debug view.
#include "foam.glsl"
#include "grid.glsl"
#include "views.glsl"

VARYING vec3 point;
VARYING vec2 rest; // where this water would lie in a calm
VARYING vec4 haze;
#ifdef VIEW_WIREFRAME
VARYING vec2 lattice;
#endif

#ifdef VERTEX
#include "light.glsl"
uniform float look_displacement;

void main()
{
    rest = grid_vertex();
    float spacing = grid_spacing(rest);
    CoastPoint coast = coast_at(rest, spacing);
    vec3 moved = motion_at(rest, coast, spacing).value * look_displacement;
    point.xz = rest + moved.yz;
    point.y = moved.x + coast_at(point.xz, spacing).height * look_displacement;
    haze = haze_at(point);
    gl_Position = project(point, 0.0);
#ifdef VIEW_WIREFRAME
    lattice = vec2(gl_VertexID % 17, gl_VertexID / 17);
#endif
}
#else
#include "water_light.glsl"
uniform float wave_height; // m, significant
out vec4 pixel;

// A pixel is long on water seen at a slant. This is a compromise between its length and its width.
float footprint_of(float range, vec3 ray)
{
    return range * pixel_angle * clamp(0.4 / abs(ray.y), 1.0, 5.0);
}

void main()
{
    WaterPixel water;
    water.point = point;
    water.range = distance(point, eye);
    water.ray = (point - eye) / water.range;
    water.footprint = footprint_of(water.range, water.ray);
    CoastPoint coast = coast_at(point.xz, 2.0 * water.footprint);
    water.ripples = ripples_at(rest, coast, water.footprint);
    water.open = vec2(unshadowed(point), 1.0);
#ifdef LAND
    Relief relief = relief_at(point.xz + ground_offset);
    float still_depth = -ground_height(point.xz + ground_offset);
    water.depth = max(still_depth + min(point.y, 0.0), 0.0);
    water.open.x *= relief.open.x;
    float from_shore = water.depth / clamp(length(relief.normal.xz), 0.05, 0.5);
#else
    float still_depth = -ground_beyond.x, from_shore = 1e4;
    water.depth = still_depth;
#endif
    float edge = ramp(water.depth, -1e-3, look_edge_depth);

    vec2 foam_place = rest + foam_offset;
    float cover = foam_cover(water.ripples, coast, from_shore, noise_at(foam_place, 256.0, water.footprint));
    float lace = noise_at(foam_place, 8.0, 0.7 * water.footprint).b;
    float foam = foam_opacity(cover, lace, water.footprint) * ramp(from_shore, 0.0, 0.15);

    // Light that scatters inside the water comes from far around, so shadows on it are faint.
    vec3 daylight = skylight() + sunlight() * saturate(0.15 + sun.y) * (0.35 + 0.65 * water.open.x);
    vec3 below = light_from_below(water, daylight, edge);
    // Light comes through the tops of waves.
    float crest = saturate(point.y / (wave_height + 0.6) + 0.15 + 0.6 * water.ripples.pinch);
    below += look_lagoon_color * daylight * (0.3 * square(crest * (1.0 + water.ray.y)) + 0.25 * cover) * edge;

    vec3 normal = visible_normal(water), mirror = light_from_mirror(water, normal);
    float share = reflectance(water, normal);
    vec3 light = mix(below, mirror, share * max(mirrored.x, mirrored.y)) + glitter(water, rest) * edge;
    vec3 white = matte(vec3(0.9), normalize(normal + vec3(0.0, 1.0, 0.0) + 0.3 * sun), water.open * vec2(1.0, 1.25));
    light = mix(light, white * (0.75 + 0.3 * lace), foam);

#if defined VIEW_HEIGHT
    pixel = vec4(on_scale(exact_height(point.xz, rest)), 1.0);
#elif defined VIEW_NORMAL
    pixel = vec4(water.ripples.normal.xzy * vec3(0.5, -0.5, 0.5) + 0.5, 1.0);
#elif defined VIEW_FOAM
    pixel = vec4(on_scale(cover), 1.0);
#elif defined VIEW_DEPTH
    pixel = vec4(on_scale(still_depth), 1.0);
#elif defined VIEW_REFLECTION
    pixel = vec4(tone_map(mirror * ramp(water.depth, 0.0, look_reflection_depth + 1e-3)), 0.0);
#elif defined VIEW_WIREFRAME
    vec3 lines = vec3(lattice, lattice.x + lattice.y);
    vec3 gap = abs(fract(lines + 0.5) - 0.5) / fwidth(lines);
    pixel = vec4(min(gap.x, min(gap.y, gap.z)) < 0.5 ? vec3(1.0, 0.8, 0.2) : on_scale(point.y), 1.0);
#else
    pixel = vec4(finish(light, haze, 0.0), (1.0 - share) * (1.0 - foam));
#endif
}
#endif
