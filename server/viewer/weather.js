// The sliders, which post a change of the sea's weather.
import { element, show } from "./page.js";

/** @import {Ocean} from "oceand" */

const OVER = 10; // s
const SOON = 30; // s: a change that starts within this stands for the present weather

export class WeatherForm {
    #form = element("#weather", HTMLFormElement);
    /** @type {any} the present weather, whose other parts a change keeps */
    #weather = {};
    /** @type {{at: number, over: number, weather: object}[]} those that had not ended */
    #changes = [];

    /** @param {(change: object) => void} post */
    constructor(post) {
        this.#form.addEventListener("input", () => this.#label());
        this.#form.addEventListener("submit", (event) => {
            event.preventDefault();
            post({ over: OVER, weather: this.#read() });
        });
    }

    /** @param {Ocean} ocean */
    async refresh(ocean) {
        const { definition } = await ocean.request("GET", "");
        /** @type {{at: number, over: number, weather: object}[]} */
        const changes = definition.changes;
        const now = ocean.now();
        this.#changes = changes.filter(({ at, over }) => at + over > now);
        this.#weather =
            changes.filter(({ at }) => at < now + SOON).at(-1)?.weather ?? definition.weather;
        const { wind = { speed: 0, from: 270 }, swells = [], choppiness } = this.#weather;
        const {
            height,
            period,
            from: swellFrom,
        } = swells[0] ?? { height: 0, period: 11, from: 240 };
        const values = {
            speed: wind.speed,
            from: wind.from,
            height,
            period,
            swellFrom,
            choppiness,
        };
        for (const [name, value] of Object.entries(values)) this.#slider(name).value = `${value}`;
        this.#label();
    }

    /** @param {import("oceand").Water} water */
    follow({ t, state }) {
        show("#state", `waves ${state.hs.toFixed(1)} m, wind ${state.wind.speed.toFixed(1)} m/s`);
        const { at } = this.#changes.find((change) => change.at + change.over > t) ?? {
            at: Infinity,
        };
        const text = t >= at ? "changing" : at < t + SOON ? `starts in ${Math.ceil(at - t)} s` : "";
        show("#coming", text);
    }

    /** @param {string} name */
    #slider(name) {
        return element(`#weather [name=${name}]`, HTMLInputElement);
    }

    #label() {
        for (const { name, value, dataset } of this.#form.querySelectorAll("input")) {
            show(`#weather [name=${name}] + output`, value + dataset.unit);
        }
    }

    #read() {
        const value = (/** @type {string} */ name) => this.#slider(name).valueAsNumber;
        const [first, ...others] = this.#weather.swells ?? [];
        const swell = {
            ...first,
            height: value("height"),
            period: value("period"),
            from: value("swellFrom"),
        };
        return {
            ...this.#weather,
            // A fixed height would hold the wind sea as it is.
            wind: {
                ...this.#weather.wind,
                height: undefined,
                speed: value("speed"),
                from: value("from"),
            },
            swells: swell.height > 0 ? [swell, ...others] : others,
            choppiness: value("choppiness"),
        };
    }
}
