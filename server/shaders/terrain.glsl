// The land: sand by the water, rock where it is steep, and green above.
#include "grid.glsl"
#include "ground.glsl"
#include "light.glsl"
#include "sand.glsl"

VARYING vec3 point;
VARYING vec4 haze;

#ifdef VERTEX
void main()
{
    vec2 at = grid_vertex();
    point = vec3(at.x, ground_height(at + ground_offset), at.y);
    haze = haze_at(point);
    gl_Position = project(point, 0.0);
}
#else
out vec4 pixel;

void main()
{
#if defined DATA
    pixel = vec4(0.45, 0.33, 0.2, 1.0);
#else
    vec2 place = point.xz + ground_offset;
    Relief relief = relief_at(place);
    float footprint = 1.5 * distance(point, eye) * pixel_angle;
    // Shearing by height keeps the noise from smearing down cliffs.
    vec2 draped = place + vec2(0.8, 1.3) * point.y;
    vec4 broad = noise_at(draped, 170.0, footprint), fine = noise_at(draped, 13.0, footprint);

    float rocky = ramp(relief.normal.y + 0.25 * (broad.g - 0.5) + 0.1 * (fine.r - 0.5),
                       mix(0.93, 0.7, ramp(point.y, 3.0, 12.0)), mix(0.88, 0.62, ramp(point.y, 3.0, 12.0)));
    float green = ramp(point.y + 2.2 * (broad.g - 0.5) + 1.1 * (fine.r - 0.5), 2.2, 2.55);
    float wetness = ramp(point.y + 0.25 * (broad.r - 0.5), 0.36, 0.26);

    vec3 grass = look_green_color * mix(vec3(0.45, 0.55, 0.6), vec3(1.9, 1.45, 1.0), broad.r * fine.g * 2.0);
    vec3 rock = look_rock_color * (0.25 + 0.8 * broad.g + 0.9 * fine.r * (1.4 - broad.b)) *
                (1.0 - 0.55 * ramp(point.y, 1.2, 0.4));
    vec3 albedo = mix(mix(sand_albedo(broad, fine, wetness), grass, green), rock, rocky);

    vec2 bumps = (fine.rg - 0.5) * (0.35 * (1.0 - wetness) + green + rocky) + (broad.gb - 0.5) * 1.4 * rocky;
    vec3 normal = normalize(relief.normal + vec3(bumps.x, 0.0, bumps.y));
    vec3 light = matte(albedo, normal, relief.open * vec2(unshadowed(point), 1.0));

    // A film of water shines on the wet sand.
    vec3 ray = normalize(point - eye);
    float shine = square(square(1.0 + min(ray.y, 0.0))) * 0.3 * wetness * (1.0 - rocky);
    light = mix(light, air_toward(reflect(ray, relief.normal)), shine);
    pixel = vec4(finish(light, haze, point.y), SOLID);
#endif
}
#endif
