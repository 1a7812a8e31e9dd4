// The manual's examples, and scratch folders outside the checkout to run them in.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

/** A page's code blocks in one language, aimed at the test's own server. */
export function examples(page, language, { url }) {
    const { host, port } = new URL(url);
    const fence = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms");
    const blocks = [...readFileSync(`docs/${page}.md`, "utf8").matchAll(fence)];
    assert.ok(blocks.length > 0, `${page} has no ${language}`);
    return blocks.map(([, code]) =>
        code.replace(/localhost:8080|\b8080\b/g, (found) => (found === "8080" ? port : host)),
    );
}

export function scratchFolder(test) {
    const folder = mkdtempSync(join(tmpdir(), "oceand-outside-"));
    test.after(() => rmSync(folder, { recursive: true }));
    return folder;
}

/** The output of a command line that must succeed. */
export async function shell(command, cwd = ".", env = {}) {
    const options = { cwd, env: { ...process.env, ...env }, timeout: 300e3, maxBuffer: 2 ** 26 };
    const { stdout } = await promisify(execFile)("sh", ["-ec", command], options).catch((error) =>
        assert.fail(`${error.message}\n${error.stdout}`),
    );
    return stdout;
}
