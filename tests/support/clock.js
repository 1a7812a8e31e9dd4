import { resolve } from "node:path";

/** The environment of a process whose wall clock is an hour fast. */
export function anHourFast() {
    return { LD_PRELOAD: resolve(process.env.BUILD ?? "build", "tests/support/fast_clock.so") };
}
