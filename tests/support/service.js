// The real server, on a free loopback port and a scratch data folder, for node:test files.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const BINARY = process.env.OCEAND_BINARY ?? "build/oceand";

class Service {
    /** "http://127.0.0.1:PORT", which a restart keeps. */
    url = "http://127.0.0.1:0";
    data = mkdtempSync(join(tmpdir(), "oceand-test-"));
    #child;
    #options;
    #cleanUp = () => {
        this.#child?.kill("SIGKILL");
        rmSync(this.data, { recursive: true, force: true });
    };

    constructor(options) {
        this.#options = options;
        process.once("exit", this.#cleanUp);
    }

    /** Starts the process, or starts it again after kill(). */
    async start() {
        const { binary = BINARY, args = [], env, cwd } = this.#options;
        const place = ["--listen", new URL(this.url).host, "--data", this.data];
        this.#child = spawn(binary, [...place, ...args], {
            cwd,
            env: { ...process.env, ...env },
            stdio: ["ignore", "pipe", "pipe"],
        });
        let log = "";
        this.#child.stderr.on("data", (text) => (log = (log + text).slice(-4000)));
        await once(this.#child, "spawn");
        for await (const line of createInterface({ input: this.#child.stdout })) {
            const ready = /^listening on (\S+)/.exec(line);
            if (ready) {
                this.url = ready[1];
                this.#child.stdout.resume();
                return;
            }
        }
        throw new Error(`the server ended before it listened:\n${log}`);
    }

    /** Ends the process and keeps its data. */
    async kill(signal = "SIGKILL") {
        if (this.#child.exitCode !== null || this.#child.signalCode !== null) return;
        this.#child.kill(signal);
        await once(this.#child, "exit");
    }

    /** Ends the process and removes its data. */
    async stop() {
        await this.kill();
        this.#cleanUp();
        process.off("exit", this.#cleanUp);
    }

    /** Sends bytes or text as they are and anything else as JSON. Throws unless the reply is 2xx. */
    async json(method, path, body) {
        const raw = typeof body === "string" || ArrayBuffer.isView(body);
        const reply = await fetch(this.url + path, {
            method,
            body: raw ? body : JSON.stringify(body),
        });
        const text = await reply.text();
        if (!reply.ok) throw new Error(`${method} ${path}: ${reply.status} ${text}`);
        return text ? JSON.parse(text) : null;
    }
}

/** Resolves once it listens. Options: args, env, cwd and binary. Call stop() on the result. */
export async function startService(options = {}) {
    const service = new Service(options);
    await service.start();
    return service;
}
