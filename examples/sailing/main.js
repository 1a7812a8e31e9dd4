// Draws the game server's boat on the same sea, at the same instant. The arrow keys steer.
import { connect } from "oceand";
import * as THREE from "three";

import { makeBoat, makeMark } from "./models.js";
import { Sea } from "./sea.js";

/**
 * @typedef {{url: string, sea: string, t: number, position: number[], rotation: number[],
 *     speed: number, mark: number[], score: number}} Snapshot
 */

const DELAY = 0.1; // s: the picture runs this far behind, to lie between two snapshots
const keys = new Set();
addEventListener("keydown", ({ key }) => keys.add(key));
addEventListener("keyup", ({ key }) => keys.delete(key));

/** @returns {Promise<Snapshot>} */
async function steer() {
    const rudder = Number(keys.has("ArrowRight")) - Number(keys.has("ArrowLeft"));
    return (await fetch(`boat?rudder=${rudder}`)).json();
}

const snapshots = [await steer()];
const ocean = await connect(snapshots[0].url, { sea: snapshots[0].sea });

const renderer = new THREE.WebGLRenderer({ antialias: true });
const camera = new THREE.PerspectiveCamera(55, 1, 0.5, 200);
const scene = new THREE.Scene();
const sun = new THREE.DirectionalLight(0xfff2dd, 2.4);
const [sea, mark, { boat, sail }] = [new Sea(ocean.water()), makeMark(), makeBoat()];
sun.position.set(1, 0.7, 0.5);
scene.background = new THREE.Color(0xbfdff0);
scene.fog = new THREE.Fog(0xbfdff0, 35, 110);
scene.add(sea, mark, boat, sun, new THREE.HemisphereLight(0xffffff, 0x4488aa, 1.8));
document.body.append(renderer.domElement);

function fit() {
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
}

/**
 * Moves the boat to an instant, or as near to it as the snapshots go. Returns that instant.
 * @param {number} t
 */
function placeBoat(t) {
    while (snapshots.length > 2 && snapshots[1].t <= t) snapshots.shift();
    const [from, to = from] = snapshots;
    const share = THREE.MathUtils.clamp((t - from.t) / (to.t - from.t) || 0, 0, 1);
    boat.position.fromArray(from.position).lerp(new THREE.Vector3().fromArray(to.position), share);
    boat.quaternion
        .fromArray(from.rotation)
        .slerp(new THREE.Quaternion().fromArray(to.rotation), share);
    return from.t + share * (to.t - from.t);
}

function draw() {
    const water = ocean.water(placeBoat(ocean.now() - DELAY));
    const [
        {
            speed,
            score,
            mark: [x, z],
        },
    ] = snapshots;
    sea.update(water, boat.position);
    mark.position.set(x, water.height(x, z), z);

    const bow = new THREE.Vector3(1, 0, 0).applyQuaternion(boat.quaternion).setY(0).normalize();
    const offWind = THREE.MathUtils.degToRad(water.state.wind.from) - Math.atan2(bow.x, -bow.z);
    sail.rotation.y = -0.4 * Math.atan2(Math.sin(offWind), Math.cos(offWind));
    camera.position
        .copy(boat.position)
        .addScaledVector(bow, -18)
        .setY(water.level + 6 + water.state.hs);
    camera.lookAt(
        boat.position
            .clone()
            .addScaledVector(bow, 8)
            .setY(water.level + 2),
    );
    renderer.render(scene, camera);

    const way = mark.position.clone().sub(boat.position);
    const side = bow.clone().cross(way).y > 0 ? "port" : "starboard";
    const text = `${speed.toFixed(1)} m/s. Next mark ${way.length().toFixed(0)} m, to ${side}. ${score} rounded.`;
    document.querySelector("output")?.replaceChildren(text);
}

addEventListener("resize", fit);
fit();
renderer.setAnimationLoop(draw);
for (;;) {
    const next = await steer().catch(() => undefined);
    if (next) snapshots.push(next);
    await new Promise((resume) => setTimeout(resume, 30));
}
