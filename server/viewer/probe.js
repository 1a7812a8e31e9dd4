// Sets the server's height beside this page's, at a point that was clicked.
import { element, show } from "./page.js";
import { plus } from "./vectors.js";

/** @import {Ocean, Water} from "oceand" */
/** @import {Viewpoint} from "./viewpoint.js" */

const FARTHEST = 30000; // m

export class Probe {
    /** @type {{x: number, z: number} | undefined} */
    #place;

    /**
     * Steps along the ray by less than its height over the water. A ray into the sky changes nothing.
     * @param {Water} water
     * @param {number[]} from
     * @param {number[]} ray
     */
    aim(water, from, ray) {
        for (let along = 0; along < FARTHEST;) {
            const [x, y, z] = plus(from, ray, along);
            const above = y - water.height(x, z);
            if (above < 0.01) {
                this.#place = { x: Number(x.toFixed(2)), z: Number(z.toFixed(2)) };
                return;
            }
            along += Math.max(above / (0.5 + Math.abs(ray[1])), 0.001 * along);
        }
    }

    clear() {
        this.#place = undefined;
        element("#probe", HTMLElement).hidden = true;
        show("#place", "Click the water");
    }

    /** @param {Ocean} ocean */
    async compare(ocean) {
        const place = this.#place;
        if (!place) return;
        const { x, z } = place;
        const water = ocean.water();
        const query = `x=${x}&z=${z}&t=${water.t.toFixed(6)}&rev=${water.rev}&fields=height`;
        const { height } = await ocean.request("GET", `sample?${query}`);
        if (place !== this.#place) return;
        const own = water.height(x, z);
        show("#place", `at x ${x}, z ${z}`);
        show("#server-height", `${height.toFixed(3)} m`);
        show("#client-height", `${own.toFixed(3)} m`);
        show("#apart", `${(1000 * Math.abs(own - height)).toFixed(1)} mm`);
        show("#bound", `${(1000 * water.error).toFixed(1)} mm`);
        element("#probe", HTMLElement).hidden = false;
    }

    /**
     * Floats a marker on the point.
     * @param {Water} water
     * @param {Viewpoint} view
     */
    mark(water, view) {
        const marker = element("#marker", HTMLElement);
        const at = this.#place;
        const seen = at && view.placeOf([at.x, water.height(at.x, at.z), at.z]);
        marker.hidden = !seen;
        if (seen) {
            Object.assign(marker.style, { left: `${100 * seen[0]}%`, top: `${100 * seen[1]}%` });
        }
    }
}
