import { resolve } from "node:path";

import { BUILD } from "./build.js";

/** The environment of a process whose wall clock is an hour fast. */
export function anHourFast() {
    return { LD_PRELOAD: resolve(BUILD, "tests/support/fast_clock.so") };
}
