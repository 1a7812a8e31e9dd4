// The sliders, which post a change of the sea's weather.
import { element, show } from "./page.js";

/** @import {Ocean} from "oceand" */

const OVER = 10; // s

export class WeatherForm {
    #form = element("#weather", HTMLFormElement);
    /** @type {any} the latest weather, whose other parts a change keeps */
    #weather = {};
    /** @type {{at: number, over: number} | undefined} */
    #change;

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
        this.#change = definition.changes.at(-1);
        this.#weather = definition.changes.at(-1)?.weather ?? definition.weather;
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
        const { at, over } = this.#change ?? { at: 0, over: 0 };
        const text = t < at ? `starts in ${Math.ceil(at - t)} s` : t < at + over ? "changing" : "";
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
