// The canvas: draws whichever sea it is given, as sharply as the GPU can keep up with.
import { Orbit } from "./orbit.js";
import { Renderer } from "./renderer.js";
import { clamp, plus, toward } from "./vectors.js";
import { Viewpoint } from "./viewpoint.js";

/** @import {Water} from "oceand" */
/** @import {Scene} from "./scene.js" */

const [SLOW_MS, QUICK_MS] = [40, 19]; // between pictures
const JUDGED_MS = 500;
const BREATH_MS = 300; // left to the rest of the page, after a picture that took longer

export class Stage {
    #canvas;
    #renderer;
    #orbit;
    /** @type {Viewpoint | undefined} */
    #view;
    #sharpness = 1; // the canvas's pixels over the page's
    /** @type {number[]} */
    #drawnAt = [];
    #lastCall = 0;
    #restUntil = 0;

    /**
     * @param {HTMLCanvasElement} canvas
     * @param {Map<string, string>} shaders
     * @param {(from: number[], ray: number[]) => void} clicked
     */
    constructor(canvas, shaders, clicked) {
        this.#canvas = canvas;
        this.#renderer = new Renderer(canvas, shaders);
        canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
        canvas.addEventListener(
            "webglcontextrestored",
            () => (this.#renderer = new Renderer(canvas, shaders)),
        );
        this.#orbit = new Orbit(canvas, (across, down) => {
            const view = this.#view;
            if (view) clicked(plus(view.origin, view.eye, 1), view.rayThrough(across, down));
        });
    }

    /**
     * Goes to the scene's own view, or to a deck with the sun's path to one side.
     * @param {Scene} scene
     * @param {Water} water
     */
    frame({ vantage, look, level }, { state }) {
        const height = 2.5 + 1.4 * state.hs;
        const eye = [0, level + height, 0];
        const target = plus([0, level, 0], toward(look.sun_bearing + 14, 0), 8 * height);
        this.#orbit.moveTo(vantage ?? { eye, target });
    }

    /**
     * Gives the view that it drew, or nothing where the GPU is not ready.
     * @param {Scene} scene
     * @param {Water} water
     */
    draw(scene, water) {
        const now = performance.now();
        if (now - this.#lastCall > BREATH_MS) this.#restUntil = now + BREATH_MS;
        this.#lastCall = now;
        if (this.#renderer.busy || now < this.#restUntil) return undefined;
        this.#fit(now);
        const camera = this.#orbit.camera((x, z) => {
            const ground = scene.level + (scene.land?.heightAt(x, z) ?? -Infinity);
            return Math.max(ground + 1, water.height(x, z) + 0.6);
        });
        this.#view = new Viewpoint(camera, this.#canvas, scene, water.state.hs);
        this.#renderer.draw(scene, this.#view, water);
        return this.#view;
    }

    /** @param {number} now */
    #fit(now) {
        if (this.#drawnAt.push(now) > 3 && now - this.#drawnAt[0] > JUDGED_MS) {
            const gaps = this.#drawnAt.slice(1).map((time, i) => time - this.#drawnAt[i]);
            const median = gaps.sort((a, b) => a - b)[gaps.length >> 1];
            const factor = median > SLOW_MS ? 0.8 : median < QUICK_MS ? 1.1 : 1;
            this.#sharpness = clamp(this.#sharpness * factor, 0.5, Math.min(devicePixelRatio, 2));
            this.#drawnAt = [];
        }
        const canvas = this.#canvas;
        const pixels = (/** @type {number} */ side) =>
            Math.max(Math.round(side * this.#sharpness), 1);
        const [width, height] = [pixels(canvas.clientWidth), pixels(canvas.clientHeight)];
        if (canvas.width !== width || canvas.height !== height) {
            Object.assign(canvas, { width, height });
        }
    }
}
