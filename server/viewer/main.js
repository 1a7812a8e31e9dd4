// Joins the page's parts to one sea at a time. The address's fragment holds the choices.
import { Ocean } from "oceand";

import { element, show, showTrouble } from "./page.js";
import { Probe } from "./probe.js";
import { fetchShaders } from "./programs.js";
import { SHADERS } from "./renderer.js";
import { fetchScene } from "./scene.js";
import { plotSpectrum } from "./spectrum.js";
import { Stage } from "./stage.js";
import { WeatherForm } from "./weather.js";

const OWN_LOOK = "its own";
const choices = new URLSearchParams(location.hash.slice(1));
const select = (/** @type {string} */ name) =>
    element(`#choices [name=${name}]`, HTMLSelectElement);

/** @type {Ocean} */
let ocean;
/** @type {import("./scene.js").Scene | undefined} */
let scene;

let token = choices.get("token") ?? "";
let plotted = "";

const probe = new Probe();
const weather = new WeatherForm((change) =>
    ocean.request("POST", "changes", change).then(() => showTrouble(), showTrouble),
);

/**
 * @param {string} name
 * @param {string[]} options
 * @param {string} chosen
 */
function offer(name, options, chosen) {
    select(name).replaceChildren(
        ...options.map((text) => new Option(text, text, false, text === chosen)),
    );
}

/**
 * For the panel's own requests. A player's token may not make them, and `status` tells of outages.
 * @param {Error & {status?: number}} error
 */
function unlessExpected(error) {
    if (error.status !== 403 && error.status !== 0 && ocean.status === "live") showTrouble(error);
}

/**
 * @param {Ocean} source
 * @param {string} sea
 */
async function takeRevision(source, sea) {
    weather.refresh(source).catch(unlessExpected);
    const fetched = await fetchScene(source, sea, token, scene);
    if (source !== ocean) return;
    if (!scene) stage.frame(fetched, source.water());
    scene = fetched;
    offer("look", [OWN_LOOK, ...Object.keys(scene.presets)], choices.get("look") ?? OWN_LOOK);
}

/** @param {string} sea */
function open(sea) {
    ocean?.close();
    scene = undefined;
    plotted = "";
    probe.clear();
    const quality = /** @type {"high"} */ (select("quality").value || "high");
    const source = (ocean = new Ocean(new URL(".", location.href), { sea, quality, token }));
    let taken = "";
    const update = () => {
        if (source !== ocean || source.status === "closed") return;
        show("#status", source.status);
        showTrouble(source.error);
        if (source.status !== "live" || taken === source.rev) return;
        taken = source.rev;
        takeRevision(source, sea).catch(showTrouble);
    };
    source.addEventListener("status", update);
    source.addEventListener("rev", update);
    update();
    offer("sea", [sea], sea);
    source
        .request("GET", "/v1/seas")
        .then(
            ({ seas }) =>
                offer(
                    "sea",
                    [...new Set([...seas.map((/** @type {any} */ s) => s.name), sea])],
                    sea,
                ),
            unlessExpected,
        );
}

function drawFrame() {
    if (scene) {
        const water = ocean.water();
        const look = scene.presets[select("look").value] ?? scene.look;
        const view = stage.draw({ ...scene, look }, water);
        if (view) probe.mark(water, view);
    }
    requestAnimationFrame(drawFrame);
}

function updatePanel() {
    if (ocean.status !== "live" || document.hidden) return;
    const water = ocean.water();
    weather.follow(water);
    probe.compare(ocean).catch(unlessExpected);
    const state = [water.rev, water.state.hs.toFixed(1), water.state.tp.toFixed(0)].join();
    if (state !== plotted) plotSpectrum(ocean).catch(unlessExpected);
    plotted = state;
}

function rememberChoices() {
    choices.delete("token");
    history.replaceState(null, "", choices.size > 0 ? `#${choices}` : location.pathname);
}

element("#choices", HTMLElement).addEventListener("change", ({ target }) => {
    const { name, value } = /** @type {HTMLSelectElement} */ (target);
    choices.set(name, value);
    rememberChoices();
    if (name !== "look") open(select("sea").value);
});
element("#sign-in", HTMLElement).addEventListener("submit", (event) => {
    event.preventDefault();
    token = element("#sign-in input", HTMLInputElement).value.trim();
    open(select("sea").value);
});
element("#panel", HTMLDetailsElement).open = innerWidth > 600;
addEventListener("hashchange", () => location.reload());
addEventListener("error", ({ error }) => showTrouble(error));

const stage = new Stage(
    element("#water", HTMLCanvasElement),
    await fetchShaders(SHADERS),
    (from, ray) => {
        if (!scene) return;
        probe.aim(ocean.water(), from, ray);
        probe.compare(ocean).catch(unlessExpected);
    },
);
select("quality").value = choices.get("quality") ?? "high";
open(choices.get("sea") ?? "island");
rememberChoices();
setInterval(updatePanel, 500);
requestAnimationFrame(drawFrame);
