import assert from "node:assert/strict";

/** For numbers, or lists of them. */
export function assertNear(got, expected, tolerance, what = "") {
    const [a, b] = [[got].flat(), [expected].flat()];
    const near =
        a.length === b.length && a.every((value, i) => Math.abs(value - b[i]) <= tolerance);
    assert.ok(near, `${what} ${got} is not within ${tolerance} of ${expected}`);
}

export const rms = (values) => Math.sqrt(values.reduce((sum, v) => sum + v * v, 0) / values.length);
