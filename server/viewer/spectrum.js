// Plots the energy of the sea's waves against the logarithm of their period.
import { element, show } from "./page.js";

const [SHORTEST, LONGEST] = [1, 28]; // s
const [WIDTH, HEIGHT] = [260, 68];
const SMOOTHING = 4; // pixels: a wave's energy spreads over about this many
const WAVES = 4000; // the largest, which hold all that would show

/** @param {number} period */
const placeOf = (period) => (WIDTH * Math.log(period / SHORTEST)) / Math.log(LONGEST / SHORTEST);

/** @param {import("oceand").Ocean} ocean */
export async function plotSpectrum(ocean) {
    /** @type {{waves: {amplitude: number, omega: number}[]}} */
    const { waves } = await ocean.request("GET", `waves?top=${WAVES}`);
    const energy = Array(WIDTH + 1).fill(0);
    for (const { amplitude, omega } of waves) {
        const place = placeOf((2 * Math.PI) / omega);
        const last = Math.min(place + 3 * SMOOTHING, WIDTH);
        for (let x = Math.max(Math.ceil(place - 3 * SMOOTHING), 0); x <= last; x++) {
            energy[x] += amplitude ** 2 * Math.exp(-0.5 * ((x - place) / SMOOTHING) ** 2);
        }
    }
    const most = Math.max(...energy, 1e-12);
    const points = energy.map(
        (value, x) => `${x},${((HEIGHT - 2) * (1 - value / most) + 2).toFixed(1)}`,
    );
    element("#spectrum path", SVGElement).setAttribute(
        "d",
        `M0,${HEIGHT} L${points.join(" ")} V${HEIGHT}`,
    );
    const peak = SHORTEST * (LONGEST / SHORTEST) ** (energy.indexOf(most) / WIDTH);
    show("#peak", waves.length > 0 ? `most at ${peak.toFixed(1)} s` : "none");

    const axis = element("#spectrum g", SVGElement);
    const labels = [1.5, 3, 5, 8, 12, 20].map((period) => {
        const label = document.createElementNS(axis.namespaceURI, "text");
        label.setAttribute("x", `${placeOf(period)}`);
        label.setAttribute("y", `${HEIGHT + 13}`);
        label.textContent = `${period} s`;
        return label;
    });
    axis.replaceChildren(...labels);
}
