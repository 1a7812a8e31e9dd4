import { FRAME_APRON, FRAME_CHANNELS, splineWeights } from "oceand/surface.js";

/**
 * A layer at one instant, as frame_map holds it. `slope` is its RMS slope.
 * @typedef {import("oceand/surface.js").SurfaceLayer & {blended: Float32Array, slope: number}} Layer
 */

/**
 * @param {import("oceand").Water} water
 * @param {Layer[]} recycled an earlier result, whose memory is used again
 * @returns {Layer[]}
 */
export function blendLayers(water, recycled) {
    return water.surface.layers.map((layer, index) => {
        const [a, b, c, d] = layer.frames;
        const [wa, wb, wc, wd] = splineWeights(layer.fraction);
        const old = recycled[index]?.blended;
        const blended = old?.length === a.length ? old : new Float32Array(a.length);
        for (let i = 0; i < a.length; i++) {
            blended[i] = wa * a[i] + wb * b[i] + wc * c[i] + wd * d[i];
        }

        const stride = (layer.texels + FRAME_APRON) * FRAME_CHANNELS;
        let squares = 0;
        for (let row = 0; row < layer.texels; row++) {
            for (
                let column = 0, at = row * stride;
                column < layer.texels;
                column++, at += FRAME_CHANNELS
            ) {
                squares +=
                    (blended[at + FRAME_CHANNELS] - blended[at]) ** 2 +
                    (blended[at + stride] - blended[at]) ** 2;
            }
        }
        return { ...layer, blended, slope: Math.sqrt(squares) / layer.size + 1e-6 };
    });
}
