// How the shore shapes the water at a point: the GLSL port of sim/surface/coast_block.c.
// sim/surface/coast_uniforms.c and coast-uniforms.js fill coastData. See docs/coasts.md.
// Define COAST_SETTLED where one weather is in play: a software renderer pays for both branches.

uniform highp sampler2D coastField0, coastField1; // RGBA32F, two texels a node
uniform vec4 coastData[73];

struct CoastPoint {
    float gains[8]; // on each layer, by its id, then on the analytic waves
    float height;   // m that the carriers add
    vec2 slope;     // of that height
    float foam;     // 0 to 1, of the surf and the waterline
    float depth;    // m of still water; 1e4 beyond the grid
    float shore;    // m to the waterline, negative on land; 1e4 beyond the grid
    float surf;     // 0 to 1: how hard waves break
};

// Where things lie in coastData, and in each weather's part of it.
const int COAST_FIRST_PART = 3, COAST_SECOND_PART = 38, COAST_BANDS_AT = 3, COAST_CARRIERS_AT = 19;
const float COAST_TAU = 6.2831853;

vec4 coastRead(highp sampler2D field, ivec2 texel, vec2 within)
{
    vec4 upper = mix(texelFetch(field, texel, 0), texelFetch(field, texel + ivec2(2, 0), 0), within.x);
    vec4 lower = mix(texelFetch(field, texel + ivec2(0, 1), 0), texelFetch(field, texel + ivec2(2, 1), 0), within.x);
    return mix(upper, lower, within.y);
}

// A band is its height, wavenumber, unshoal and regrowth.
float coastBandGain(vec4 band, float depth, float shelter)
{
    float x = clamp(band.y * depth, 1e-4, 64.0);
    float damping = 1.0 + x * (0.074233 * x - 0.012047), squared = damping * damping;
    float shoaling = sqrt(sqrt(1.0 + (1.0 + x * (0.324234 * x - 2.886581)) / (4.0 * x * squared * squared)));
    return min(shoaling * band.z * shelter, 2.5) * (1.0 - band.w);
}

// `sum` is the carriers' phasor, and `height` their height in open water.
float coastFoam(vec2 sum, float height, float strength, float surf, float shore)
{
    vec2 s = sum * 2.0 / (height * strength + 1e-9);
    float turned = s.x / (4.0 * (abs(s.x) + abs(s.y)) + 1e-9);
    float age = s.y > 0.0 ? 0.75 + turned : 0.25 - turned, left = 1.0 - age;
    float pulse = left * left * left + smoothstep(11.0, 12.0, 12.0 * age);
    surf *= 0.15 + 0.85 * pulse * smoothstep(0.0, 1.0, 3.0 * dot(s, s));
    float width = (1.5 + min(height, 3.0)) * (1.0 + 0.4 * clamp(s.x, -1.0, 1.0));
    float ring = smoothstep(0.0, 0.2, height) * (1.0 - smoothstep(0.0, width, shore));
    return surf + ring - surf * ring;
}

// Adds one weather, with `gains` as energy.
// `bed` is depth, shore, delay and shelter; `swell` is handover, surf and the wave vector.
void coastAdd(inout CoastPoint point, int part, vec2 at, float fade, vec4 bed, vec4 swell)
{
    vec4 course = coastData[part], carried = coastData[part + 1], weather = coastData[part + 2];
    float depth = max(bed.x, 0.0), handover = swell.x * fade, share = weather.x * weather.x;
    float gain = coastBandGain(carried, depth, bed.w) * handover;
    float energy = carried.x * carried.x * gain * gain, gains[8], kept[8];
    for (int b = 0; b < 8; b++) {
        vec4 band = coastData[part + COAST_BANDS_AT + 2 * b];
        gains[b] = coastBandGain(band, depth, bed.w);
        kept[b] = max(1.0 - coastData[part + COAST_BANDS_AT + 2 * b + 1].x * handover * handover, 0.0);
        energy += band.x * band.x * gains[b] * gains[b] * kept[b];
    }
    float ratio = sqrt(energy + 1e-12) / (0.78 * depth + 1e-9), over = clamp(ratio - 0.9, 0.0, 0.2);
    float breaking = min(ratio, 1.1) - 2.5 * over * over;
    float limit = depth > 0.0 ? breaking / ratio : 0.0, ripples = depth / (depth + weather.y);
    for (int b = 0; b < 8; b++) {
        float felt = gains[b] * limit + coastData[part + COAST_BANDS_AT + 2 * b].w * ripples;
        felt = 1.0 + fade * (felt - 1.0);
        point.gains[b] += coastData[part + COAST_BANDS_AT + 2 * b + 1].y * felt * felt * kept[b];
    }
    point.depth = bed.x;
    point.shore = bed.y;
    point.surf += share * fade * swell.y;
    if (weather.z == 0.0 || depth == 0.0)
        return;

    gain *= limit;
    if (coastData[2].y > 0.0)
        gain *= smoothstep(1.0, 2.0, COAST_TAU / 2.0 / (coastData[2].y * length(swell.zw) + 1e-9));
    vec3 place = vec3(course.zw + vec2(dot(course.xy, at) + bed.z, course.x * at.y - course.y * at.x), 1.0);
    vec2 sum = vec2(0.0), by_along = vec2(0.0), by_across = vec2(0.0);
    for (int c = 0; c < 16; c++) {
        vec4 carrier = coastData[part + COAST_CARRIERS_AT + c];
        float angle = COAST_TAU * (fract(dot(carrier.xyz, place) + 0.5) - 0.5);
        vec2 wave = carrier.w * vec2(cos(angle), sin(angle));
        sum += wave;
        by_along += carrier.x * wave;
        by_across += carrier.y * wave;
    }
    // With s the sum, the height is the real part of s + h s^2, for a complex h.
    vec2 hs = breaking * breaking * 2.0 / carried.x * (0.2 * sum + 0.12 * vec2(sum.y, -sum.x));
    point.height += gain * (sum.x + hs.x * sum.x - hs.y * sum.y);
    vec2 rate = -gain * vec2(2.0 * hs.y, 1.0 + 2.0 * hs.x);
    point.slope += dot(rate, by_along) * swell.zw + dot(rate, by_across) * COAST_TAU * vec2(-course.y, course.x);
    point.foam += share * fade * coastFoam(sum, carried.x, weather.x, swell.y, bed.y);
}

// `at` is x and z in metres from the origin that coastData was made for.
CoastPoint coastAt(vec2 at)
{
    vec2 last = coastData[1].xy, place = clamp(coastData[0].xy + at * coastData[0].zw, vec2(0.0), last);
    vec2 faded = smoothstep(0.0, 1.0, min(place, last - place) * coastData[1].zw);
    vec2 node = min(floor(place), last - 1.0), within = place - node;
    ivec2 texel = ivec2(node) * ivec2(2, 1), next = texel + ivec2(1, 0);
    float fade = faded.x * faded.y;
    CoastPoint point = CoastPoint(float[8](0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0), 0.0, vec2(0.0), 0.0, 1e4, 1e4, 0.0);
    if (fade > 0.0) {
        coastAdd(point, COAST_FIRST_PART, at, fade, coastRead(coastField0, texel, within),
                 coastRead(coastField0, next, within));
#ifndef COAST_SETTLED
        if (coastData[2].x > 1.0)
            coastAdd(point, COAST_SECOND_PART, at, fade, coastRead(coastField1, texel, within),
                     coastRead(coastField1, next, within));
#endif
    }
    for (int b = 0; b < 8; b++)
        point.gains[b] = fade > 0.0 ? sqrt(point.gains[b]) : 1.0;
    return point;
}
