// Reads the stream into clips, and reconnects when it ends.
import { decodeStream } from "./codec.js";
import { asOceanError, OceanError, retryDelay, steadyNow } from "./link.js";

/** @import {Frame, Manifest} from "./sections.js" */

/**
 * @typedef {object} Listener
 * @property {(clip: import("./playlist.js").Clip) => void} clip
 * @property {(time: number) => void} beat
 * @property {(error: OceanError) => void} lost
 */

const SILENCE = 3; // s after which a stream that was flowing is taken for dead
const REFUSED = 30; // a refusal is retried like an outage of this many seconds

/**
 * Frame f is read until the instant of frame f + 2; one more makes up for rounding.
 * @param {Frame} frame
 * @param {Manifest} manifest
 * @param {bigint} timeUs
 */
function stillRead({ layer, frame }, { layers }, timeUs) {
    const { spanUs = 0n, frames = 1n } = layers[layer] ?? {};
    return BigInt(frame + 3) * spanUs > timeUs * frames;
}

/**
 * @param {ReadableStream<Uint8Array>} body
 * @param {Listener} listener
 * @param {() => void} heard
 */
async function readClips(body, listener, heard) {
    /** @type {Manifest | undefined} */
    let latest;
    /** @type {Frame[]} newest first */
    let frames = [];
    for await (const section of decodeStream(body)) {
        heard();
        const manifest = latest;
        if (section.type === "manifest") {
            latest = section;
            if (section.replaces) frames = [];
        } else if (section.type === "frame") {
            frames = [section, ...frames];
        } else if (section.type === "span" && manifest) {
            frames = frames.filter((frame) => stillRead(frame, manifest, section.startUs));
            listener.clip({ manifest, span: section, frames });
        } else if (section.type === "beat") {
            listener.beat(section.time);
        }
    }
}

/**
 * Runs until the link closes.
 * @param {import("./link.js").Link} link
 * @param {string} path
 * @param {Listener} listener
 */
export async function followStream(link, path, listener) {
    let outageBegan = steadyNow();
    while (!link.closed) {
        let flowing = false;
        /** @type {Listener["clip"]} */
        const clip = (made) => {
            flowing = true;
            listener.clip(made);
        };
        const failure = await link
            .exchange(path, { cache: "no-store" }, (reply, allow) => {
                const body = /** @type {ReadableStream<Uint8Array>} */ (reply.body);
                const heard = () => allow(flowing ? SILENCE : undefined);
                return readClips(body, { ...listener, clip }, heard);
            })
            .then(() => new OceanError("the stream ended", { code: "network" }), asOceanError);
        if (flowing) outageBegan = steadyNow();
        listener.lost(failure);
        await link.pause(retryDelay(failure.refused ? REFUSED : steadyNow() - outageBegan)).over;
    }
}
