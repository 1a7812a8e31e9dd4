// How the shore shapes the water: a port of sim/surface/coast.c and coast_block.c, whose header
// describes each quantity. The method is in docs/coasts.md.
import { sampleSurface } from "./surface.js";

/**
 * @typedef {{columns: number, rows: number, originX: number, originZ: number, cellX: number,
 *     cellZ: number, margin: number}} CoastGrid
 * @typedef {{height: number, wavenumber: number, unshoal: number, handover: number,
 *     regrowth: number}} CoastBand
 * @typedef {{along: number, across: number, amplitude: number, omega: number, phase: number}} Carrier
 * @typedef {{kx: number, kz: number, omega: number, loopUs: number, main: CoastBand,
 *     bands: CoastBand[], carriers: Carrier[]}} CoastWaves
 */

/**
 * One weather's coast.
 * @typedef {object} CoastMap
 * @property {CoastGrid} grid
 * @property {CoastWaves} waves
 * @property {Float32Array} field COAST_CHANNELS values a node, row by row
 */

/**
 * @typedef {object} CoastPart
 * @property {CoastMap} map
 * @property {number} strength the square root of the weather's share of the energy
 * @property {number[]} weights its share of each band's energy
 * @property {number[]} amplitudes m, of each carrier
 * @property {number[]} phases turns
 * @property {number} rippleDepth m in which the wind's ripples have half their height
 */

/** @typedef {{grid: CoastGrid, parts: CoastPart[]}} Coast the weathers in play at one instant */

/**
 * @typedef {object} CoastPoint
 * @property {number[]} gains on each layer, by its id, then on the analytic waves
 * @property {number} height m that the carriers add
 * @property {number} slopeX of that height
 * @property {number} slopeZ
 * @property {number} foam 0 to 1, of the surf and the waterline
 * @property {number} depth m of still water
 * @property {number} shore m to the waterline, negative on land
 */

export const COAST_BANDS = 8;
export const COAST_CARRIERS = 16;
export const COAST_CHANNELS = 8;
const [DEPTH, SHORE, DELAY, SHELTER, HANDOVER, SURF, KX, KZ] = [0, 1, 2, 3, 4, 5, 6, 7];
const BREAKING = 0.78;
const MAX_GAIN = 2.5;
const SHARPEN = 0.2;
const PITCH = 0.12;
const TAU = 2 * Math.PI;

/** @type {(x: number, low: number, high: number) => number} */
const within = (x, low, high) => Math.min(Math.max(x, low), high);

/** @param {number} x */
function ease(x) {
    const t = within(x, 0, 1);
    return t * t * (3 - 2 * t);
}

/** @param {number[]} values */
const total = (values) => values.reduce((sum, value) => sum + value, 0);

/** @type {(waves: CoastWaves, carrier: Carrier, other: CoastWaves) => boolean} */
const hasCarrier = ({ kx, kz }, { omega, phase, across }, other) =>
    other.kx === kx &&
    other.kz === kz &&
    other.carriers.some((c) => c.omega === omega && c.phase === phase && c.across === across);

/**
 * @param {{map: CoastMap, strength: number}[]} weathers
 * @param {number} time Unix seconds
 * @returns {Coast | null} null for open water
 */
export function coastAt(weathers, time) {
    const energies = weathers.map(({ map, strength }) =>
        map.waves.bands.map(({ height }) => (strength * height) ** 2),
    );
    const parts = weathers.map(({ map, strength }, index) => {
        const { bands, carriers, loopUs } = map.waves;
        const seconds = loopUs > 0 ? (Math.round(time * 1e6) % loopUs) / 1e6 : time;
        const weights = energies[index].map((energy, b) =>
            energy > 0 ? energy / total(energies.map((others) => others[b])) : 0,
        );
        // Copies of one carrier in several weathers add as one wave.
        const amplitudes = carriers.map((carrier) => {
            const sharing = weathers.filter((w) => hasCarrier(map.waves, carrier, w.map.waves));
            const together = Math.hypot(...sharing.map((w) => w.strength));
            return together > 0 ? (carrier.amplitude * strength * strength) / together : 0;
        });
        const turns = carriers.map(({ phase, omega }) => (phase - omega * seconds) / TAU);
        const phases = turns.map((turn) => turn - Math.floor(turn));
        const rippleDepth = 4 * Math.hypot(1e-3, ...bands.map((b) => b.height * b.regrowth));
        return { map, strength, weights, amplitudes, phases, rippleDepth };
    });
    return parts.length > 0 ? { grid: parts[0].map.grid, parts } : null;
}

// One weather at one point.
const node = new Float64Array(COAST_CHANNELS);
const [bandGains, kept] = [0, 0].map(() => new Float64Array(COAST_BANDS));

/**
 * @param {CoastMap} map
 * @param {number} column
 * @param {number} row
 */
function readNode({ grid, field }, column, row) {
    const c = Math.min(Math.floor(column), grid.columns - 2);
    const r = Math.min(Math.floor(row), grid.rows - 2);
    for (let channel = 0; channel < COAST_CHANNELS; channel++) {
        const north = (r * grid.columns + c) * COAST_CHANNELS + channel;
        const south = north + grid.columns * COAST_CHANNELS;
        const upper = field[north] + (field[north + COAST_CHANNELS] - field[north]) * (column - c);
        const lower = field[south] + (field[south + COAST_CHANNELS] - field[south]) * (column - c);
        node[channel] = upper + (lower - upper) * (row - r);
    }
}

/** @param {CoastBand} band */
function bandGain({ wavenumber, unshoal, regrowth }) {
    const x = within(wavenumber * node[DEPTH], 1e-4, 64);
    const damping = 1 + x * (0.074233 * x - 0.012047);
    const squared = damping * damping;
    const fourth = 1 + (1 + x * (0.324234 * x - 2.886581)) / (4 * x * squared * squared);
    const shoaling = Math.sqrt(Math.sqrt(fourth));
    return Math.min(shoaling * unshoal * node[SHELTER], MAX_GAIN) * (1 - regrowth);
}

/**
 * Shoals, shelters and breaks one weather's bands, and adds their energy to `energies`. Returns the
 * carriers' gain, and the waves' height over the most that the depth allows.
 * @param {CoastPart} part
 * @param {number} fade
 * @param {number[]} energies
 */
function addGains({ map, weights, rippleDepth }, fade, energies) {
    const { main, bands } = map.waves;
    const depth = Math.max(node[DEPTH], 0);
    const handover = node[HANDOVER] * fade;
    const gain = bandGain(main) * handover;
    let energy = (main.height * gain) ** 2;
    for (let b = 0; b < COAST_BANDS; b++) {
        bandGains[b] = bandGain(bands[b]);
        kept[b] = Math.max(1 - bands[b].handover * handover * handover, 0);
        energy += (bands[b].height * bandGains[b]) ** 2 * kept[b];
    }
    const ratio = Math.sqrt(energy + 1e-12) / (BREAKING * depth + 1e-9);
    const breaking = Math.min(ratio, 1.1) - 2.5 * within(ratio - 0.9, 0, 0.2) ** 2;
    const limit = depth > 0 ? breaking / ratio : 0;
    for (let b = 0; b < COAST_BANDS; b++) {
        const felt = bandGains[b] * limit + (bands[b].regrowth * depth) / (depth + rippleDepth);
        energies[b] += weights[b] * (1 + fade * (felt - 1)) ** 2 * kept[b];
    }
    return { gain: gain * limit, breaking };
}

/**
 * @param {CoastPart} part
 * @param {number} real of the carriers' sum
 * @param {number} imaginary
 */
function foamOf({ map, strength }, real, imaginary) {
    const { height } = map.waves.main;
    const perAmplitude = 2 / (height * strength + 1e-9);
    const [y, q] = [real * perAmplitude, imaginary * perAmplitude];
    const turned = y / (4 * (Math.abs(y) + Math.abs(q)) + 1e-9);
    const age = q > 0 ? 0.75 + turned : 0.25 - turned;
    const pulse = (1 - age) ** 3 + ease(12 * age - 11);
    const surf = node[SURF] * (0.15 + 0.85 * pulse * ease(3 * (y * y + q * q)));
    const width = (1.5 + Math.min(height, 3)) * (1 + 0.4 * within(y, -1, 1));
    const ring = ease(height / 0.2) * (1 - ease(node[SHORE] / width));
    return surf + ring - surf * ring;
}

/**
 * @param {CoastPart} part
 * @param {number} x
 * @param {number} z
 * @param {number} fade
 * @param {CoastPoint} point
 */
function addPart(part, x, z, fade, point) {
    const { kx, kz, main, carriers } = part.map.waves;
    const { gain, breaking } = addGains(part, fade, point.gains);
    if (carriers.length === 0 || node[DEPTH] <= 0) return;
    const along = (kx * x + kz * z) / TAU + node[DELAY];
    const across = (kx * z - kz * x) / TAU;
    let [y, q, alongY, alongQ, acrossY, acrossQ] = [0, 0, 0, 0, 0, 0];
    for (let c = 0; c < carriers.length; c++) {
        const carrier = carriers[c];
        const turns = carrier.along * along + carrier.across * across + part.phases[c];
        const angle = TAU * (turns - Math.round(turns));
        const real = part.amplitudes[c] * Math.cos(angle);
        const imaginary = part.amplitudes[c] * Math.sin(angle);
        y += real;
        q += imaginary;
        alongY += carrier.along * real;
        alongQ += carrier.along * imaginary;
        acrossY += carrier.across * real;
        acrossQ += carrier.across * imaginary;
    }
    // With s the sum, the height is the real part of s + h s^2, for a complex h.
    const bend = (2 * breaking * breaking) / main.height;
    const [hsY, hsQ] = [bend * (SHARPEN * y + PITCH * q), bend * (SHARPEN * q - PITCH * y)];
    const byAlong = -gain * ((1 + 2 * hsY) * alongQ + 2 * hsQ * alongY);
    const byAcross = -gain * ((1 + 2 * hsY) * acrossQ + 2 * hsQ * acrossY);
    point.height += gain * (y + hsY * y - hsQ * q);
    point.slopeX += byAlong * node[KX] - byAcross * kz;
    point.slopeZ += byAlong * node[KZ] + byAcross * kx;
    point.foam += part.strength ** 2 * fade * foamOf(part, y, q);
}

/**
 * What the shore does at a world point.
 * @param {Coast | null} coast
 * @param {number} x
 * @param {number} z
 * @returns {CoastPoint | null} null in open water
 */
export function coastPoint(coast, x, z) {
    if (!coast) return null;
    const { columns, rows, originX, originZ, cellX, cellZ, margin } = coast.grid;
    const [column, row] = [(x - originX) / cellX, (z - originZ) / cellZ];
    const fade =
        ease((Math.min(column, columns - 1 - column) * cellX) / margin) *
        ease((Math.min(row, rows - 1 - row) * cellZ) / margin);
    if (!(fade > 0)) return null;
    const gains = new Array(COAST_BANDS).fill(0);
    const point = { gains, height: 0, slopeX: 0, slopeZ: 0, foam: 0, depth: 0, shore: 0 };
    for (const part of coast.parts) {
        readNode(part.map, column, row);
        addPart(part, x, z, fade, point);
    }
    return { ...point, gains: gains.map(Math.sqrt), depth: node[DEPTH], shore: node[SHORE] };
}

/**
 * sampleSurface() with the coast. On land the height is the still level.
 * @param {Coast | null} coast
 * @param {import("./surface.js").Surface} surface
 * @param {number} x
 * @param {number} z
 */
export function sampleCoast(coast, surface, x, z) {
    const point = coastPoint(coast, x, z);
    if (!point) return sampleSurface(surface, x, z);
    const gains = [
        ...surface.layers.map(({ id }) => point.gains[id]),
        point.gains[COAST_BANDS - 1],
    ];
    const sample = sampleSurface(surface, x, z, { gains });
    const [east, up, south] = sample.normal;
    const tilted = [east - point.slopeX * up, up, south - point.slopeZ * up];
    const length = Math.hypot(...tilted);
    sample.normal = tilted.map((part) => part / length);
    sample.height += point.height;
    sample.displacement[1] += point.height;
    return sample;
}
