import { execFileSync } from "node:child_process";

/** The environment of a process whose wall clock is an hour fast. */
export function anHourFast() {
    const files = execFileSync("dpkg-query", ["-L", "libfaketime"], { encoding: "utf8" });
    return {
        LD_PRELOAD: /.*libfaketimeMT\.so\.1/.exec(files)[0],
        FAKETIME: "+1h",
        FAKETIME_DONT_FAKE_MONOTONIC: "1",
        FAKETIME_FORCE_MONOTONIC_FIX: "0",
    };
}
