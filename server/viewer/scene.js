// All that a picture shows besides the waves.
import { Land } from "./land.js";

/**
 * @typedef {Record<string, any>} Look each number and colour is the uniform look_NAME
 * @typedef {object} Scene
 * @property {number} level
 * @property {number} depth
 * @property {Look} look
 * @property {Record<string, Look>} presets
 * @property {ImageData} detail
 * @property {Land | null} land
 * @property {import("./viewpoint.js").Camera | undefined} vantage
 */

/**
 * @param {string} path
 * @param {string} token
 */
async function fetchPixels(path, token) {
    const reply = await fetch(path, { headers: token ? { Authorization: `Bearer ${token}` } : {} });
    if (!reply.ok) throw new Error((await reply.json()).error.message);
    const image = await createImageBitmap(await reply.blob());
    const paper = new OffscreenCanvas(image.width, image.height).getContext("2d");
    if (!paper) throw new Error("the browser cannot decode images");
    paper.drawImage(image, 0, 0);
    return paper.getImageData(0, 0, image.width, image.height);
}

/**
 * @param {import("oceand").Ocean} ocean
 * @param {string} sea
 * @param {string} token
 * @param {Scene} [shown] is given back where the new revision changes none of it
 * @returns {Promise<Scene>}
 */
export async function fetchScene(ocean, sea, token, shown) {
    const { rev } = ocean;
    const facts = await ocean.request("GET", `scene.json?rev=${rev}`);
    const text = JSON.stringify(facts);
    if (shown && sources.get(shown) === text) return shown;
    const pixels = (/** @type {string} */ file) =>
        fetchPixels(`v1/seas/${encodeURIComponent(sea)}/${file}?rev=${rev}`, token);
    const [detail, ground] = await Promise.all([
        pixels("detail.png"),
        facts.land && pixels("ground.png"),
    ]);
    const { level, depth, look, presets } = facts;
    const land = ground ? new Land(facts.land, ground, depth) : null;
    const { camera, target } = look.camera ? look : (facts.land ?? {});
    const scene = {
        level,
        depth,
        look,
        presets,
        detail,
        land,
        vantage: camera && { eye: camera, target },
    };
    sources.set(scene, text);
    return scene;
}

/** @type {WeakMap<Scene, string>} */
const sources = new WeakMap();
