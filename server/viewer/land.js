import { clamp } from "./vectors.js";

const BLOCKS = 32; // a side: each keeps the range of its heights

/** A terrain and its plants, from `scene.json` and `ground.png`. Heights are above still water. */
export class Land {
    /**
     * @param {any} facts the scene's `land`
     * @param {ImageData} ground in Terrarium encoding
     * @param {number} depth m, of the open sea
     */
    constructor(facts, { width, height, data }, depth) {
        /** @type {number[]} */
        this.origin = facts.origin;
        /** @type {number[]} */
        this.cell = facts.cell;
        /** @type {number} */
        this.apron = facts.apron;
        /** @type {number[]} */
        this.shallows = facts.shallows;
        this.palms = new Float32Array(facts.palms);
        this.trees = new Float32Array(facts.trees);
        /** @type {number[][]} */
        this.palmMeshes = facts.palm_meshes;
        this.floor = -depth;
        this.size = [width, height];
        this.heights = new Float32Array(width * height);
        this.lows = new Float32Array(BLOCKS * BLOCKS).fill(Infinity);
        this.highs = new Float32Array(BLOCKS * BLOCKS).fill(-Infinity);
        for (let i = 0; i < this.heights.length; i++) {
            const metres = data[4 * i] * 256 + data[4 * i + 1] + data[4 * i + 2] / 256 - 32768;
            const block =
                this.#block(Math.floor(i / width), 1) * BLOCKS + this.#block(i % width, 0);
            this.heights[i] = metres;
            this.lows[block] = Math.min(this.lows[block], metres);
            this.highs[block] = Math.max(this.highs[block], metres);
        }
    }

    /**
     * Bilinear within the grid, and the open sea's floor beyond it.
     * @param {number} x
     * @param {number} z
     */
    heightAt(x, z) {
        const [u, v] = [this.#sample(x, 0), this.#sample(z, 1)];
        const [columns, rows] = this.size;
        if (!(u >= 0 && v >= 0 && u < columns - 1 && v < rows - 1)) return this.floor;
        const along = (/** @type {number} */ row) => {
            const at = row * columns + Math.floor(u);
            return this.heights[at] + (u % 1) * (this.heights[at + 1] - this.heights[at]);
        };
        const [north, south] = [along(Math.floor(v)), along(Math.floor(v) + 1)];
        return north + (v % 1) * (south - north);
    }

    /**
     * Bounds the heights in a square whose north-west corner is x, z.
     * @param {number} x
     * @param {number} z
     * @param {number} side
     */
    rangeIn(x, z, side) {
        const [across, down] = [x, z].map((from, axis) => {
            const [first, last] = [this.#sample(from, axis), this.#sample(from + side, axis)];
            const beyond = Math.max(-last, first - this.size[axis] + 1) * this.cell[axis];
            const inside = first >= 0 && last <= this.size[axis] - 1;
            return {
                from: this.#block(first - 1, axis),
                to: this.#block(last + 1, axis),
                beyond,
                inside,
            };
        });
        if (Math.max(across.beyond, down.beyond) > this.apron) return [this.floor, this.floor];
        let [low, high] = [across.inside && down.inside ? Infinity : this.floor, -Infinity];
        for (let row = down.from; row <= down.to; row++) {
            for (let column = across.from; column <= across.to; column++) {
                low = Math.min(low, this.lows[row * BLOCKS + column]);
                high = Math.max(high, this.highs[row * BLOCKS + column]);
            }
        }
        return [low, high];
    }

    /** @type {(metres: number, axis: number) => number} */
    #sample = (metres, axis) => (metres - this.origin[axis]) / this.cell[axis];

    /** @type {(sample: number, axis: number) => number} */
    #block = (sample, axis) =>
        Math.floor((clamp(Math.floor(sample), 0, this.size[axis] - 1) * BLOCKS) / this.size[axis]);
}
