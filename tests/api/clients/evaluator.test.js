// The JavaScript client's arithmetic: its port of sim/surface, and its clock.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Clock } from "../../../api/clients/js/src/clock.js";
import { sampleAtRest, sampleSurface } from "../../../api/clients/js/src/surface.js";
import { BUILD } from "../../support/build.js";

const vectors = JSON.parse(execFileSync(`${BUILD}/tests/api/clients/tool_vectors`));

function checkPort(sample, expected, tolerances) {
    for (const [field, tolerance] of Object.entries(tolerances)) {
        for (const [p, value] of expected[field].entries()) {
            const gains = vectors.gains.map((row) => row[p]);
            const got = sample(vectors.surface, ...vectors.xz.slice(2 * p, 2 * p + 2), { gains });
            const parts = [got[field]].flat();
            const miss = Math.hypot(...[value].flat().map((part, axis) => part - parts[axis]));
            assert.ok(miss < tolerance, `${field} at point ${p} is off by ${miss}`);
        }
    }
}

test("the port matches C at rest positions, to single precision", () => {
    const tolerances = { height: 5e-5, displacement: 5e-5, normal: 5e-5, stretch: 5e-5 };
    checkPort(sampleAtRest, vectors.atRest, tolerances);
});

// The port inverts to the end. C stops within the 1 cm that it promises for nearly all points.
test("the port matches C at world points", () => {
    checkPort(sampleSurface, vectors.inverted, { height: 0.01, displacement: 0.02, normal: 0.02 });
});

test("the port's inversion finds the water that has moved to a point", () => {
    for (let p = 0; p < vectors.xz.length; p += 2) {
        const [u, v] = vectors.xz.slice(p, p + 2);
        const { height, displacement } = sampleAtRest(vectors.surface, u, v);
        const found = sampleSurface(vectors.surface, u + displacement[0], v + displacement[2]);
        assert.ok(Math.abs(found.height - height) < 2e-5 && found.residual < 1e-5);
    }
});

/** Runs a clock on 100 ms of delay and 30 of jitter, and gives its error after each reply. */
function simulate(seed, replies, serverTime) {
    const trip = () => 0.07 + (0.06 * (seed = (seed * 48271) % 2147483647)) / 2147483647;
    const clock = new Clock();
    assert.ok(Number.isNaN(clock.read(0)));
    let [local, latest] = [0, -Infinity];
    const read = () => {
        assert.ok(!(clock.read(local) < latest), "the clock stepped backward");
        return (latest = clock.read(local));
    };
    return Array.from({ length: replies }, () => {
        const sent = local;
        const stamp = serverTime((local += trip()));
        local += trip();
        read();
        clock.observe(sent, stamp, local);
        read();
        local += clock.settled ? 5 : 0.02;
        return Math.abs(read() - serverTime(local));
    });
}

test("the clock settles within 10 ms, and follows a drifting server for an hour", () => {
    for (let seed = 1; seed <= 50; seed++) {
        const errors = simulate(seed * 7919, 750, (local) => 1.8e9 + local * (1 + 20e-6)).slice(24);
        assert.ok(errors[0] < 0.01, `seed ${seed}: ${errors[0]} s off once settled`);
        assert.ok(Math.max(...errors) < 0.01, `seed ${seed}: ${Math.max(...errors)} s off`);
    }
});

test("the clock follows a server that is reset either way, and never steps backward", () => {
    for (const reset of [-5, -0.3, 0.3, 3600]) {
        const errors = simulate(1, 120, (local) => 1.8e9 + local + (local > 100 ? reset : 0));
        assert.ok(errors.at(-1) < 0.01, `${errors.at(-1)} s off after a reset by ${reset} s`);
    }
});
