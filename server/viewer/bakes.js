// Fills the maps that the passes read. The lasting ones are made again only when their inputs change.
import { COAST_CHANNELS } from "oceand/coast.js";
import { FRAME_APRON } from "oceand/surface.js";

import { clamp, wrapped } from "./vectors.js";

/** @import {Shot, Studio} from "./renderer.js" */

const [NOISE_TEXELS, BILLOW_TEXELS, CROWN_TEXELS, SLOPE_TEXELS] = [512, 64, 512, 256];

/** @type {(wanted: number, most: number) => number} */
const powerOfTwo = (wanted, most) => 2 ** Math.round(Math.log2(clamp(wanted, 64, most)));

/**
 * @param {Studio} studio
 * @param {Shot} shot
 * @param {number} height of the window, in pixels
 */
export function bakeLastingMaps(
    { programs, maps },
    { scene: { detail, look, land }, coast },
    height,
) {
    /** @type {(map: import("./maps.js").Texture, shader: string, texels: number, inputs?: unknown[]) => void} */
    const bake = (map, shader, texels, inputs = []) => {
        if (!map.renew(inputs, texels)) return;
        map.drawInto();
        programs.fill(shader);
        map.finish();
    };
    if (maps.detail.renew([], detail.width)) maps.detail.upload(detail.data);
    bake(maps.noise, "noise", NOISE_TEXELS);
    if (maps.billow.renew([], BILLOW_TEXELS, BILLOW_TEXELS, BILLOW_TEXELS)) {
        for (let slice = 0; slice < BILLOW_TEXELS; slice++) {
            programs.uniforms.slice = (slice + 0.5) / BILLOW_TEXELS;
            maps.billow.drawInto(slice);
            programs.fill("billows");
        }
    }
    const light = [look.sun_bearing, look.sun_elevation, look.clouds, look.overcast];
    bake(maps.cloud, "clouds", powerOfTwo(2 * height, 2048), light);
    if (land) {
        if (maps.ground.renew([land], land.size[0], land.size[1])) maps.ground.upload(land.heights);
        bake(maps.crown, "crowns", CROWN_TEXELS);
        bake(maps.relief, "relief", powerOfTwo(1.2 * height, 2048), [land, ...light]);
    }
    if (coast) uploadCoast(maps.coast, coast);
}

/**
 * A node's eight channels go to two layers.
 * @param {import("./maps.js").Texture} texture
 * @param {import("oceand/coast.js").Coast} coast
 */
function uploadCoast(texture, { grid: { columns, rows }, parts }) {
    const fields = parts.map(({ map }) => map.field);
    if (!texture.renew(fields, columns, rows, 2 * fields.length)) return;
    const texels = new Float32Array(4 * columns * rows);
    for (let layer = 0; layer < 2 * fields.length; layer++) {
        const [field, first] = [fields[layer >> 1], 4 * (layer % 2)];
        for (let i = 0; i < texels.length; i++) {
            texels[i] = field[(i >> 2) * COAST_CHANNELS + first + (i & 3)];
        }
        texture.upload(texels, layer);
    }
}

/**
 * @param {Studio} studio
 * @param {Shot} shot
 */
export function bakeWaveMaps({ programs, maps }, { layers, water, view: { origin } }) {
    const rows = water.waves.flatMap(({ kx, kz, phase, amplitude, chop }) => {
        const here = wrapped(phase + kx * origin[0] + kz * origin[2], 2 * Math.PI);
        return [kx, kz, here, amplitude, chop, 0, 0, 0];
    });
    if (rows.length > 0) {
        maps.wave.resize(2, water.waves.length);
        maps.wave.upload(new Float32Array(rows));
    }
    if (layers.length === 0) return;
    const side = Math.max(...layers.map(({ texels }) => texels)) + FRAME_APRON;
    maps.frame.resize(side, side, layers.length);
    maps.slope.resize(SLOPE_TEXELS, SLOPE_TEXELS, layers.length);
    for (const [index, { blended, texels }] of layers.entries()) {
        maps.frame.upload(blended, index, texels + FRAME_APRON, texels + FRAME_APRON);
        programs.uniforms.layer = index;
        maps.slope.drawInto(index);
        programs.fill("slopes");
    }
    maps.slope.finish();
}
