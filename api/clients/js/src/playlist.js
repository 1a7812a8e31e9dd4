// The clips at hand, in order of time. A playlist outlasts connections: a new stream's clips replace
// the old ones one by one, so that there is always something to draw. Times are seconds.

/** @import {Frame, Manifest, Span} from "./sections.js" */

/**
 * A span of the stream with all that it takes to draw it. It never changes.
 * @typedef {object} Clip
 * @property {Manifest} manifest
 * @property {Span} span
 * @property {Frame[]} frames
 */

/** @type {(clip: Clip, from: number, to: number) => boolean} */
const overlaps = ({ span }, from, to) => span.start < to && span.end > from;

export class Playlist {
    /** @type {Clip[]} */
    #clips = [];

    /**
     * Adds a clip in place of any that it overlaps.
     * @param {Clip} clip
     */
    add(clip) {
        this.#clips = this.#clips
            .filter((other) => !overlaps(other, clip.span.start, clip.span.end))
            .concat(clip)
            .sort((a, b) => a.span.start - b.span.start);
    }

    /**
     * Drops what lies outside the two times, bar one clip to go on showing.
     * @param {number} from
     * @param {number} to
     */
    trim(from, to) {
        const kept = this.#clips.filter((clip) => overlaps(clip, from, to));
        this.#clips = kept.length ? kept : this.#clips.slice(0, 1);
    }

    /**
     * The last clip that starts by then, or else the first.
     * @param {number} time
     * @returns {Clip | undefined}
     */
    nearest(time) {
        return this.#clips.filter(({ span }) => span.start <= time).at(-1) ?? this.#clips[0];
    }

    /** @returns {readonly Clip[]} */
    get clips() {
        return this.#clips;
    }
}
