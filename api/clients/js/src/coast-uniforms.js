// A coast as the uniforms of server/shaders/coast.glsl: a port of sim/surface/coast_uniforms.c.
import { COAST_BANDS, COAST_CARRIERS } from "./coast.js";

/** @typedef {import("./coast.js").CoastPart} CoastPart */

const HEAD_FLOATS = 12;
const PART_FLOATS = 4 * (3 + 2 * COAST_BANDS + COAST_CARRIERS);
const REPEAT = 256; // wavelengths after which the carriers' pattern repeats

/** @param {number} turns */
const withinRepeat = (turns) => turns - REPEAT * Math.round(turns / REPEAT);

/**
 * @param {CoastPart} part
 * @param {CoastPart[]} drawn
 * @param {number} x
 * @param {number} z
 */
function partRows({ map, strength, weights, phases, amplitudes, rippleDepth }, drawn, x, z) {
    const { main, bands, carriers } = map.waves;
    const [kx, kz] = [map.waves.kx / (2 * Math.PI), map.waves.kz / (2 * Math.PI)];
    return [
        [kx, kz, withinRepeat(kx * x + kz * z), withinRepeat(kx * z - kz * x)],
        [main.height, main.wavenumber, main.unshoal, 0],
        [strength / Math.hypot(...drawn.map((p) => p.strength)), rippleDepth, carriers.length, 0],
        ...bands.flatMap(({ height, wavenumber, unshoal, regrowth, handover }, b) => [
            [height, wavenumber, unshoal, regrowth],
            [handover, weights[b] && weights[b] / drawn.reduce((s, p) => s + p.weights[b], 0), 0, 0],
        ]),
        ...carriers.map(({ along, across }, c) => [along, across, phases[c], amplitudes[c]]),
    ];
}

/**
 * Where more than two weathers blend, the strongest two stand in for all.
 * @param {import("./coast.js").Coast} coast
 * @param {number} originX the world point, near the camera, from which the shader measures
 * @param {number} originZ
 * @param {number} spacing m between samples, to fade out a swell too short for it; or 0
 * @returns `data` for coastData, and the `maps` whose fields are coastField0 and coastField1:
 *     RGBA32F textures of 2 * grid.columns by grid.rows
 */
export function coastUniforms({ grid, parts }, originX, originZ, spacing = 0) {
    const strongest = [...parts].sort((a, b) => b.strength - a.strength).slice(0, 2);
    const drawn = parts.filter((part) => strongest.includes(part));
    const { columns, rows, cellX, cellZ, margin } = grid;
    const head = [
        [(originX - grid.originX) / cellX, (originZ - grid.originZ) / cellZ, 1 / cellX, 1 / cellZ],
        [columns - 1, rows - 1, cellX / margin, cellZ / margin],
        [drawn.length, spacing, 0, 0],
    ];
    const data = new Float32Array(HEAD_FLOATS + 2 * PART_FLOATS);
    data.set(head.flat());
    drawn.forEach((part, index) => {
        data.set(partRows(part, drawn, originX, originZ).flat(), HEAD_FLOATS + index * PART_FLOATS);
    });
    return { data, maps: [drawn[0].map, drawn[drawn.length - 1].map] };
}
