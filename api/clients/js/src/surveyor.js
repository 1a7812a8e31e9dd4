// Fetches the tiles of each coast that the playlist uses, the soonest first.
import { coastTileCount, readCoastTile } from "./coast-tile.js";
import { coastAt } from "./coast.js";
import { curveAt } from "./codec.js";
import { asOceanError, retryDelay, steadyNow } from "./link.js";

/** @import {Clip, Playlist} from "./playlist.js" */
/** @import {Link, OceanError} from "./link.js" */
/** @import {Span, SpanCoast} from "./sections.js" */

/**
 * One weather's coast, which fills tile by tile.
 * @typedef {{map?: Awaited<ReturnType<typeof readCoastTile>>, tilesRead: number, complete: boolean}} Shore
 */

const TILES_AT_ONCE = 4; // browsers open six connections, and the stream and the clock need two

export class Surveyor {
    /** @type {Map<string, Shore>} by id */
    #shores = new Map();
    /** @type {{end: () => void} | undefined} */
    #idle;

    /** Call when the playlist has a new clip. */
    wake() {
        this.#idle?.end();
    }

    /**
     * The coast at an instant. Until it is `whole`, the weathers at hand stand in for the rest.
     * @param {Span} span
     * @param {number} t
     */
    blend(span, t) {
        const wanted = span.coasts
            .map(({ id, strength }) => ({ id, strength: curveAt(span, strength, t) }))
            .filter(({ strength }) => strength > 0);
        const parts = wanted.flatMap(({ id, strength }) => {
            const { map, complete } = this.#shores.get(id) ?? {};
            return map && complete ? [{ map, strength }] : [];
        });
        const whole = parts.length === wanted.length;
        const total = whole ? 1 : Math.hypot(...parts.map(({ strength }) => strength));
        for (const part of parts) part.strength /= total;
        return { coast: coastAt(parts, t), whole };
    }

    /**
     * Runs until the link closes.
     * @param {Link} link
     * @param {string} seaPath
     * @param {Playlist} playlist
     * @param {(error?: OceanError) => void} report called after each try
     */
    async run(link, seaPath, playlist, report) {
        let outageBegan = Infinity;
        while (!link.closed) {
            const job = this.#nextJob(playlist);
            if (!job) {
                await (this.#idle = link.pause(3600)).over;
                continue;
            }
            const failure = await fetchSomeTiles(link, seaPath, job).catch(asOceanError);
            outageBegan = failure ? Math.min(outageBegan, steadyNow()) : Infinity;
            report(failure ?? undefined);
            if (failure) await link.pause(retryDelay(steadyNow() - outageBegan)).over;
        }
    }

    /**
     * Also forgets the shores that no clip uses.
     * @param {Playlist} playlist
     */
    #nextJob({ clips }) {
        const before = this.#shores;
        const shores = (this.#shores = new Map());
        const jobs = clips.flatMap((clip) =>
            clip.span.coasts.map((coast) => {
                const fresh = { tilesRead: 0, complete: false };
                const shore = before.get(coast.id) ?? shores.get(coast.id) ?? fresh;
                shores.set(coast.id, shore);
                return { clip, coast, shore };
            }),
        );
        return jobs.find(({ shore }) => !shore.complete);
    }
}

/**
 * @param {Link} link
 * @param {string} seaPath
 * @param {{clip: Clip, coast: SpanCoast, shore: Shore}} job
 */
async function fetchSomeTiles(link, seaPath, { clip: { manifest }, coast, shore }) {
    const across = coastTileCount(manifest.coastColumns, 0);
    const total = across * coastTileCount(manifest.coastRows, 0);
    const query = new URLSearchParams({ weather: `${coast.weather}`, rev: manifest.rev });
    const length = Math.min(TILES_AT_ONCE, total - shore.tilesRead);
    const files = Array.from({ length }, (_, ahead) => {
        const tile = shore.tilesRead + ahead;
        const path = `${seaPath}/coast/0/${tile % across}/${Math.floor(tile / across)}.bin?${query}`;
        return link.exchange(path, {}, (reply) => reply.arrayBuffer());
    });
    for (const file of await Promise.all(files)) {
        shore.map = await readCoastTile(new Uint8Array(file), shore.map);
        shore.tilesRead++;
    }
    shore.complete = shore.tilesRead >= total;
}
