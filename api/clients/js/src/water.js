import { sampleCoast } from "./coast.js";
import { spanSurface } from "./codec.js";
import { FRAME_APRON, FRAME_CHANNELS, splineWeights } from "./surface.js";

/**
 * One layer at one instant, ready to upload as a repeating RGBA float texture.
 * @typedef {object} LayerTexture
 * @property {number} id the same from frame to frame, as layers come and go
 * @property {number} texels a side
 * @property {number} size m a side, after which it repeats
 * @property {number} axisX unit vector along a row; rows step along (-axisZ, axisX)
 * @property {number} axisZ
 * @property {Float32Array} data x, y and z displacement and a 0 for each texel, as the coefficients
 *     of a cubic B-spline
 */

/** The whole sea at one instant. Axes are glTF's: x east, y up, z south, in metres. */
export class Water {
    /**
     * Use `Ocean.water()`.
     * @param {import("./playlist.js").Clip} clip
     * @param {number} t
     * @param {import("./surveyor.js").Surveyor} surveyor
     */
    constructor({ manifest, span, frames }, t, surveyor) {
        /** Whether the instant asked for is not at hand, and `t` is the nearest that is. */
        this.held = t < span.start || t >= span.end;
        /** Unix seconds. */
        this.t = Math.min(Math.max(t, span.start), span.end);
        this.rev = manifest.rev;
        /** Bound on the RMS distance of a height from the server's. */
        this.error = span.errorRms;
        /** Significant height, peak period in s, and bearings in degrees. */
        this.state = span.state;
        /** Of still water. */
        this.level = manifest.level;
        /**
         * @internal
         * @type {import("./surface.js").Surface}
         */
        this.surface = spanSurface(
            manifest,
            span,
            this.t,
            (layer, frame) => frames.find((f) => f.layer === layer && f.frame === frame)?.values,
        );
        /** The sines and Gerstner waves, to be added to the textures. */
        this.waves = this.surface.waves;
        const { coast, whole } = surveyor.blend(span, this.t);
        /** @internal */
        this.coast = coast;
        /** Whether coast tiles are still coming, so that `error` does not hold near land. */
        this.coastPending = !whole;
    }

    /**
     * The surface above or below a world point.
     * @param {number} x
     * @param {number} z
     */
    sample(x, z) {
        return sampleCoast(this.coast, this.surface, x, z);
    }

    /**
     * @param {number} x
     * @param {number} z
     */
    height(x, z) {
        return this.sample(x, z).height;
    }

    /**
     * @param {number} x
     * @param {number} z
     */
    normal(x, z) {
        return this.sample(x, z).normal;
    }

    /**
     * @param {ArrayLike<number>} pairs x, z, x, z, ...
     * @param {Float32Array} out
     */
    heights(pairs, out = new Float32Array(pairs.length >> 1)) {
        for (let p = 0; 2 * p + 1 < pairs.length; p++) {
            out[p] = this.height(pairs[2 * p], pairs[2 * p + 1]);
        }
        return out;
    }

    /**
     * @param {LayerTexture[]} recycled an earlier result, whose memory is used again
     * @returns {LayerTexture[]}
     */
    textures(recycled = []) {
        return this.surface.layers.map((layer) => {
            const { id, texels, size, axisX, axisZ } = layer;
            const data =
                recycled.find((old) => old.id === id && old.texels === texels)?.data ??
                new Float32Array(4 * texels * texels);
            fillTexture(data, layer, this.surface.choppiness);
            return { id, texels, size, axisX, axisZ, data };
        });
    }
}

/**
 * @param {Float32Array} data
 * @param {import("./surface.js").SurfaceLayer} layer
 * @param {number} choppiness
 */
function fillTexture(data, { texels, frames: [a, b, c, d], fraction }, choppiness) {
    const [wa, wb, wc, wd] = splineWeights(fraction);
    const blend = (/** @type {number} */ at) => wa * a[at] + wb * b[at] + wc * c[at] + wd * d[at];
    for (let row = 0, to = 0; row < texels; row++) {
        let from = row * (texels + FRAME_APRON) * FRAME_CHANNELS;
        for (let column = 0; column < texels; column++, from += FRAME_CHANNELS, to += 4) {
            data[to] = blend(from + 1) * choppiness;
            data[to + 1] = blend(from);
            data[to + 2] = blend(from + 2) * choppiness;
        }
    }
}
