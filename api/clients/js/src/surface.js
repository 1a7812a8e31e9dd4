// The water at one instant, read at world points: a port of the server's sim/surface/surface.h.
// Axes are glTF's: x east, y up, z south. Lengths are metres.

/**
 * One periodic band of wavelengths: a cubic B-spline in space and in time.
 * @typedef {object} SurfaceLayer
 * @property {number} id which of the model's layers
 * @property {number} texels a side
 * @property {number} size m a side
 * @property {number} axisX unit vector along a row; columns run along (-axisZ, axisX)
 * @property {number} axisZ
 * @property {Float32Array[]} frames f - 1, f, f + 1 and f + 2: each is `texels + FRAME_APRON` rows
 *     of as many texels of height, x and z displacement
 * @property {number} fraction 0 to 1: how far the instant is from frame f to f + 1
 */

/**
 * With theta = kx u + kz v + phase, the water at rest position (u, v) rises by
 * amplitude cos(theta) and moves by -chop amplitude sin(theta) along the wave vector.
 * @typedef {object} SurfaceWave
 * @property {number} kx rad/m
 * @property {number} kz rad/m
 * @property {number} phase rad at this instant
 * @property {number} omega rad/s at which the phase falls
 * @property {number} amplitude m
 * @property {number} chop
 */

/**
 * @typedef {object} Surface
 * @property {number} level m, still water
 * @property {number} choppiness scales the layers' horizontal displacement
 * @property {SurfaceLayer[]} layers
 * @property {SurfaceWave[]} waves
 */

/**
 * @typedef {object} Sample
 * @property {number} height m, world y
 * @property {number[]} normal unit x, y, z
 * @property {number[]} displacement x, y, z from the water's rest position to the surface point
 * @property {number} stretch area over area at rest: near 0 on a pinched crest
 * @property {number} residual m by which the inversion missed the point
 */

/**
 * Each array has an entry for every layer and a last one for the analytic waves.
 * @typedef {object} SampleOptions
 * @property {ArrayLike<number>} [gains] factors to apply
 * @property {number[] | Float64Array} [parts] receives the heights before gains
 */

export const FRAME_CHANNELS = 3;
/** The first rows and columns of a frame come again at its end, so that no read wraps. */
export const FRAME_APRON = 3;

const TOLERANCE = 1e-5; // m
const MAX_STEPS = 24;
const MIN_STRETCH = 0.05; // below it the surface is about to fold, and Newton's step is useless

// Height, x and z displacement at one rest position, and their derivatives along u and v.
const value = new Float64Array(FRAME_CHANNELS);
const alongU = new Float64Array(FRAME_CHANNELS);
const alongV = new Float64Array(FRAME_CHANNELS);
const [timeWeights, columnWeights, rowWeights] = [0, 0, 0].map(() => new Float64Array(8));

/**
 * The four weights of a cubic B-spline, then their four derivatives.
 * @param {number} t 0 to 1
 * @param {Float64Array} out
 */
export function splineWeights(t, out = new Float64Array(8)) {
    const s = 1 - t;
    out[0] = (s * s * s) / 6;
    out[1] = 2 / 3 - t * t * (1 - t / 2);
    out[2] = 2 / 3 - s * s * (1 - s / 2);
    out[3] = (t * t * t) / 6;
    out[4] = (-s * s) / 2;
    out[5] = t * (1.5 * t - 2);
    out[6] = s * (2 - 1.5 * s);
    out[7] = (t * t) / 2;
    return out;
}

/**
 * Fills the weights along one axis of a layer, and returns the first of the four texels.
 * @param {number} place in texels
 * @param {number} texels
 * @param {Float64Array} weights
 */
function locate(place, texels, weights) {
    const whole = Math.floor(place);
    splineWeights(place - whole, weights);
    return (whole - 1 - Math.floor((whole - 1) / texels) * texels) | 0;
}

/**
 * Adds a layer to the sums, and returns its height before the gain.
 * @param {SurfaceLayer} layer
 * @param {number} u
 * @param {number} v
 * @param {number} gain
 * @param {number} choppiness
 */
function addLayer({ texels, size, axisX, axisZ, frames, fraction }, u, v, gain, choppiness) {
    const density = texels / size;
    const column = locate((u * axisX + v * axisZ) * density, texels, columnWeights);
    const row = locate((v * axisX - u * axisZ) * density, texels, rowWeights);
    const time = splineWeights(fraction, timeWeights);
    const [a, b, c, d] = frames;
    let height = 0;
    for (let channel = 0; channel < FRAME_CHANNELS; channel++) {
        let [sum, byColumn, byRow] = [0, 0, 0];
        for (let j = 0; j < 4; j++) {
            let at = ((row + j) * (texels + FRAME_APRON) + column) * FRAME_CHANNELS + channel;
            for (let i = 0; i < 4; i++, at += FRAME_CHANNELS) {
                const texel = time[0] * a[at] + time[1] * b[at] + time[2] * c[at] + time[3] * d[at];
                sum += texel * columnWeights[i] * rowWeights[j];
                byColumn += texel * columnWeights[4 + i] * rowWeights[j];
                byRow += texel * columnWeights[i] * rowWeights[4 + j];
            }
        }
        if (channel === 0) height = sum;
        const scale = channel === 0 ? gain : gain * choppiness;
        value[channel] += scale * sum;
        alongU[channel] += scale * density * (byColumn * axisX - byRow * axisZ);
        alongV[channel] += scale * density * (byColumn * axisZ + byRow * axisX);
    }
    return height;
}

/**
 * Adds the analytic waves to the sums, and returns their height before the gain.
 * @param {SurfaceWave[]} waves
 * @param {number} u
 * @param {number} v
 * @param {number} gain
 */
function addWaves(waves, u, v, gain) {
    let height = 0;
    for (const { kx, kz, phase, amplitude, chop } of waves) {
        const theta = kx * u + kz * v + phase;
        const cos = amplitude * Math.cos(theta);
        const sin = amplitude * Math.sin(theta);
        const pull = (-gain * chop) / Math.sqrt(kx * kx + kz * kz);
        for (let channel = 0; channel < FRAME_CHANNELS; channel++) {
            const sideways = pull * (channel === 1 ? kx : kz);
            const byTheta = channel === 0 ? -gain * sin : sideways * cos;
            value[channel] += channel === 0 ? gain * cos : sideways * sin;
            alongU[channel] += byTheta * kx;
            alongV[channel] += byTheta * kz;
        }
        height += cos;
    }
    return height;
}

/**
 * Fills the sums for one rest position, and returns the stretch there.
 * @param {Surface} surface
 * @param {number} u
 * @param {number} v
 * @param {SampleOptions} options
 */
function evaluate({ layers, waves, choppiness }, u, v, { gains, parts }) {
    for (let channel = 0; channel < FRAME_CHANNELS; channel++) {
        value[channel] = alongU[channel] = alongV[channel] = 0;
    }
    for (let part = 0; part <= layers.length; part++) {
        const gain = gains ? gains[part] : 1;
        const height =
            part < layers.length
                ? addLayer(layers[part], u, v, gain, choppiness)
                : addWaves(waves, u, v, gain);
        if (parts) parts[part] = height;
    }
    return (1 + alongU[1]) * (1 + alongV[2]) - alongV[1] * alongU[2];
}

/**
 * @param {number} level
 * @param {number} stretch
 * @param {number} residual
 * @returns {Sample}
 */
function sampleOfSums(level, stretch, residual) {
    const x = alongV[0] * alongU[2] - alongU[0] * (1 + alongV[2]);
    const y = Math.max(stretch, MIN_STRETCH);
    const z = alongU[0] * alongV[1] - alongV[0] * (1 + alongU[1]);
    const length = Math.sqrt(x * x + y * y + z * z);
    return {
        height: level + value[0],
        normal: [x / length, y / length, z / length],
        displacement: [value[1], value[0], value[2]],
        stretch,
        residual,
    };
}

/**
 * The water whose rest position is (u, v).
 * @param {Surface} surface
 * @param {number} u
 * @param {number} v
 * @param {SampleOptions} [options]
 */
export function sampleAtRest(surface, u, v, options = {}) {
    return sampleOfSums(surface.level, evaluate(surface, u, v, options), 0);
}

/**
 * The surface above or below a world point: Newton's method finds the water that has moved there.
 * @param {Surface} surface
 * @param {number} x
 * @param {number} z
 * @param {SampleOptions} [options]
 */
export function sampleSurface(surface, x, z, options = {}) {
    let [u, v, stepU, stepV, best] = [x, z, 0, 0, Infinity];
    for (let step = 0; ; step++) {
        const stretch = evaluate(surface, u + stepU, v + stepV, options);
        const missX = x - (u + stepU) - value[1];
        const missZ = z - (v + stepV) - value[2];
        const miss = Math.sqrt(missX * missX + missZ * missZ);
        if (miss < TOLERANCE || step === MAX_STEPS) {
            return sampleOfSums(surface.level, stretch, miss);
        }
        const newton = stretch > MIN_STRETCH;
        if (miss >= best && newton && Math.hypot(stepU, stepV) > best) {
            // The step overshot a sharp crest.
            stepU /= 2;
            stepV /= 2;
            continue;
        }
        u += stepU;
        v += stepV;
        best = miss;
        stepU = newton ? (missX * (1 + alongV[2]) - missZ * alongV[1]) / stretch : missX;
        stepV = newton ? (missZ * (1 + alongU[1]) - missX * alongU[2]) / stretch : missZ;
    }
}
