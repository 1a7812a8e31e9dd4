// Runs either client as a process of its own, and gathers the frames that it shows.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { BUILD } from "../../support/build.js";
import { until } from "../../support/service.js";

const COMMANDS = {
    c: [`${BUILD}/tests/api/clients/tool_player`],
    js: [process.execPath, fileURLToPath(new URL("player.js", import.meta.url))],
};

/** Unix seconds. The server is on this machine, so this is its clock too. */
export const trueNow = () => (performance.timeOrigin + performance.now()) / 1000;

function startPlayer(test, client, { url, sea, quality, points, env }) {
    const [program, ...args] = [...COMMANDS[client], url, sea, quality, ...points.flat()];
    const child = spawn(program, args, {
        env: { ...process.env, ...env },
        stdio: ["pipe", "pipe", "inherit"],
    });
    test.after(() => child.kill());
    const closed = once(child, "close");
    const name = `${client} at ${quality}`;
    const frames = [];
    createInterface({ input: child.stdout }).on("line", (line) => frames.push(JSON.parse(line)));
    return {
        name,
        quality,
        frames,
        /** Waits until the latest frame meets a condition. */
        shows: (condition) =>
            until(() => {
                assert.equal(child.exitCode ?? child.signalCode, null, `${name} ended`);
                return frames.length > 0 && condition(frames.at(-1));
            }),
        async stop() {
            child.stdin.end();
            assert.deepEqual(await closed, [0, null], `${name} must end cleanly`);
        },
    };
}

/** Both clients at each quality, as a list whose `show` and `stop` apply to all. */
export async function startPlayers(
    test,
    { qualities = ["medium"], clients = ["c", "js"], points = [], ...options },
) {
    const players = qualities.flatMap((quality) =>
        clients.map((client) => startPlayer(test, client, { ...options, quality, points })),
    );
    players.show = (condition) => Promise.all(players.map((player) => player.shows(condition)));
    players.stop = () => Promise.all(players.map((player) => player.stop()));
    await players.show(() => true);
    return players;
}
