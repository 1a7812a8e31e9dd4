// Plays a sea with the JavaScript client and prints what it shows, until its input closes.
// Usage: node player.js URL SEA QUALITY X Z X Z ...
import { connect } from "../../../api/clients/js/src/index.js";

const FRAME_MS = 25;
const FRAMES_PER_READING = 8;

const [url, sea, quality, ...words] = process.argv.slice(2);
const pairs = words.map(Number);
const steady = () => Number(process.hrtime.bigint()) / 1e9;
const ocean = await connect(url, { sea, quality, timeout: 120, token: process.env.PLAYER_TOKEN });

let frame = 0;
const timer = setInterval(() => {
    const [before, now, after] = [steady(), ocean.now(), steady()];
    const water = ocean.water(now);
    const { t, held, coastPending, rev, error, state } = water;
    const wall = Date.now() / 1000;
    const shown = { before, now, after, wall, t, held, coastPending, rev, error, hs: state.hs };
    if (frame++ % FRAMES_PER_READING === 0) {
        shown.heights = [...water.heights(pairs)];
        shown.normals = shown.heights.flatMap((_, p) =>
            water.normal(pairs[2 * p], pairs[2 * p + 1]),
        );
    }
    console.log(JSON.stringify(shown));
}, FRAME_MS);

// The process ends by itself only if closing leaves no timer or socket behind.
process.stdin.resume().on("end", () => {
    clearInterval(timer);
    ocean.close();
});
