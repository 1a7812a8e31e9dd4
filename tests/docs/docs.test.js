// Runs the ```sh blocks of each page, in order and in one shell, against a server of its own.
// The shell stops at any failure, an HTTP error included. Its folder holds the public data files.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";

import { startService } from "../support/service.js";

const SHARED_DATA = resolve("../shared/data");
const BUILD = dirname(resolve(process.env.OCEAND_BINARY ?? "build/oceand"));
const UPLOADS_A_FILE = /--data-binary ["']?@[^-]|\s-T /;

function shellBlocks(text) {
    return [...text.matchAll(/^( *)```sh\n([^]*?)^\1```$/gm)].map((match) => ({
        line: text.slice(0, match.index).split("\n").length,
        script: match[2].replaceAll(new RegExp(`^${match[1]}`, "gm"), ""),
    }));
}

function makeFolder() {
    const folder = fs.mkdtempSync(join(tmpdir(), "oceand-docs-"));
    fs.writeFileSync(join(folder, ".curlrc"), "fail-with-body\nno-progress-meter\n");
    fs.symlinkSync(BUILD, join(folder, "build"));
    fs.symlinkSync(resolve("examples"), join(folder, "examples"));
    if (fs.existsSync(SHARED_DATA)) {
        for (const kind of ["buoy", "hulls", "terrain"]) {
            for (const name of fs.readdirSync(join(SHARED_DATA, kind))) {
                fs.symlinkSync(join(SHARED_DATA, kind, name), join(folder, name));
            }
        }
    }
    return folder;
}

/** Resolves to null, or to the place and output of the block that failed. */
async function run(blocks) {
    const service = await startService();
    const folder = makeFolder();
    const script = blocks
        .map((block) => `echo; echo '--- the block on line ${block.line}'\n${block.script}`)
        .join("")
        .replaceAll(/(localhost|127\.0\.0\.1):8080/g, new URL(service.url).host);
    const shell = spawn("bash", ["-eu", "-o", "pipefail", "-c", `exec 2>&1\n${script}`], {
        cwd: folder,
        env: { ...process.env, CURL_HOME: folder, PATH: `${BUILD}:${process.env.PATH}` },
        stdio: ["ignore", "pipe", "inherit"],
        timeout: 240_000,
    });
    let output = "";
    shell.stdout.on("data", (text) => (output += text));
    const [status] = await once(shell, "close");
    await service.stop();
    fs.rmSync(folder, { recursive: true });
    const last = output.slice(output.lastIndexOf("--- the block on line"));
    return status === 0 ? null : last.slice(0, 2000);
}

test("a refused request fails its page, and names its block", async () => {
    const page = [
        "```sh\ncurl localhost:8080/v1/time\n```",
        "```console\n$ false\n```",
        "```sh\ncurl localhost:8080/v1/nothing | cat\ntrue\n```",
    ];
    assert.match(await run(shellBlocks(page.join("\n"))), /line 7\n[^]*not_found/);
});

const pages = ["README.md", ...fs.readdirSync("docs").map((name) => `docs/${name}`)];
for (const page of pages.filter((path) => path.endsWith(".md") && fs.existsSync(path))) {
    const blocks = shellBlocks(fs.readFileSync(page, "utf8"));
    if (blocks.length === 0) continue;
    test(page, async (context) => {
        const upload = blocks.findIndex(({ script }) => UPLOADS_A_FILE.test(script));
        const cut = upload >= 0 && !fs.existsSync(SHARED_DATA);
        const failure = await run(cut ? blocks.slice(0, upload) : blocks);
        assert.ok(failure === null, failure);
        if (cut) context.skip(`from line ${blocks[upload].line}, it needs ../shared/data`);
    });
}
