// More connections, bytes and work than the server was told to take.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { SANITIZED } from "../support/build.js";
import { assertRefused, serviceFor, sized, until } from "../support/service.js";
import { openSocket, requestText, statusOf } from "../support/sockets.js";

const SAMPLE = "/v1/seas/default/sample?x=0&z=0";

test("it holds its limit of connections, and refuses more at once", async (t) => {
    const limit = sized(300, 10000);
    const service = await serviceFor(t, { args: ["--connections", limit, "--idle", 600] });
    await service.kill("SIGTERM"); // which drops this process's own connection
    await service.start();
    const sockets = [];
    while (sockets.length < limit) {
        sockets.push(await openSocket(service, requestText("GET", SAMPLE)));
    }
    await until(() => sockets.every(({ received }) => received.startsWith("HTTP/1.1 200")));
    t.diagnostic(`${limit} connections in ${Math.round(service.memory("VmRSS") / 1e6)} MB`);
    for (let more = 0; more < 20; more++) assert.equal(await statusOf(service, "GET", SAMPLE), 503);
    for (const socket of sockets) {
        Object.assign(socket, { received: "" }).write(requestText("GET", SAMPLE));
    }
    await until(() => sockets.every(({ received }) => received.startsWith("HTTP/1.1 200")));
    for (const socket of sockets) socket.destroy();
    await until(async () => (await statusOf(service, "GET", SAMPLE)) === 200);
});

test("a sender that is silent or dribbles is dropped", async (t) => {
    const service = await serviceFor(t, { args: ["--idle", 1, "--patience", 1] });
    const starts = [
        "",
        "GET /v1/time HTTP/1.1\r\nX: ",
        requestText("PUT", "/v1/seas/slow", "Content-Length: 100000"),
    ];
    const sockets = await Promise.all(starts.map((text) => openSocket(service, text)));
    const dribble = setInterval(() => sockets.slice(1).forEach((socket) => socket.write(" ")), 200);
    t.after(() => clearInterval(dribble));
    await until(() => sockets.every(({ destroyed }) => destroyed));
    assert.ok((await service.metric("connections_timed_out_total")) >= 2);
});

test("a body that is too large is refused before it is sent", async (t) => {
    const service = await serviceFor(t, { args: ["--traffic-mb", 1] });
    assert.equal(await statusOf(service, "PUT", "/v1/seas/big", "Content-Length: 9999999999"), 413);
    assertRefused(
        await service.call("POST", "/v1/seas/default/tokens", " ".repeat(5000)),
        413,
        "body",
        /4096/,
    );
    assertRefused(
        await service.call("POST", "/v1/seas/default/sample", " ".repeat(2e6)),
        413,
        "body",
        /--traffic-mb/,
    );
    assertRefused(
        await service.call("PUT", "/v1/seas/deep", "[".repeat(1e5)),
        400,
        undefined,
        /32 levels/,
    );
    assert.equal(await service.metric("traffic_bytes"), 0);
});

test("at ten times its capacity it sheds load, keeps its budget and recovers", async (t) => {
    const service = await serviceFor(t, {
        args: ["--threads", 2, "--queue", 32, "--cache-mb", 32, "--traffic-mb", 16],
    });
    let instant = 0;
    const coldTile = () =>
        service.call(
            "GET",
            `/v1/seas/default/tiles/height/4/0/0.bin?size=512&t=${(instant += 100)}`,
        );
    const began = performance.now();
    for (let i = 0; i < 5; i++) await Promise.all([coldTile(), coldTile()]);
    const perMs = 10 / (performance.now() - began);

    const [replies, queries] = [[], []];
    for (
        const start = performance.now(), end = start + sized(3000, 30000);
        performance.now() < end;
        await sleep(20)
    ) {
        while (replies.length < 10 * perMs * (Math.min(performance.now(), end) - start)) {
            replies.push(coldTile().then(({ status, headers }) => ({ status, headers })));
        }
        queries.push(service.ok("GET", SAMPLE));
    }
    await Promise.all(queries);
    const shed = (await Promise.all(replies)).filter(({ status }) => status !== 200);
    assert.ok(shed.every(({ status, headers }) => status === 503 && headers.has("Retry-After")));
    assert.ok(shed.length > 0 && shed.length < replies.length);
    assert.equal((await coldTile()).status, 200);
    assert.ok((await service.metric("cache_peak_bytes")) <= 32 << 20);
    const peak = service.memory("VmHWM") / 2 ** 20;
    t.diagnostic(
        `${shed.length} of ${replies.length} shed, all ${queries.length} queries answered, in ${Math.round(peak)} MB`,
    );
    assert.ok(
        SANITIZED || peak < 32 + 16 + 100,
        "the budgets, and 100 MB for the program and its threads",
    );
});

test(
    "memory stays flat under a long mix of everything",
    { skip: sized("make proof runs it", false) },
    async (t) => {
        const service = await serviceFor(t, { args: ["--cache-mb", 128] });
        const end = Date.now() + (SANITIZED ? 60e3 : 600e3);
        const bodies = Array.from({ length: 50 }, (_, i) => ({
            shape: { box: { size: [6, 2, 3] } },
            position: [20 * i, 0, 200],
        }));
        const sea = (n) => `/v1/seas/${n % 4 ? "default" : "island"}`;
        const jobs = [
            [16, (n) => service.ok("POST", `${sea(n)}/buoyancy`, { bodies })],
            [
                50,
                (n) =>
                    service.ok("POST", `${sea(n)}/raycast`, {
                        t: Date.now() / 1000 - 0.5,
                        rays: [{ origin: [n % 500, 9, 300], direction: [1, -0.1, 0] }],
                    }),
            ],
            [
                100,
                (n) =>
                    service.ok(
                        "GET",
                        `${sea(n)}/tiles/${["height", "normal", "foam"][n % 3]}/3/${n % 7}/0.png?size=64&t=${Math.round(Date.now() / 1000)}`,
                    ),
            ],
            [100, (n) => service.ok("GET", `/v1/seas/default/sample?x=0&z=0&t=${n * 1000}`)],
            [
                50,
                (n) =>
                    service.ok(
                        "GET",
                        `${sea(n)}/stream?duration=0.5&quality=${["low", "medium", "high"][n % 3]}`,
                    ),
            ],
            [200, async (n) => (await fetch(`${service.url}${sea(n)}/stream`)).body.cancel()],
            [
                500,
                (n) =>
                    service
                        .ok("PUT", "/v1/seas/brief", { seed: n })
                        .then(() => service.ok("DELETE", "/v1/seas/brief")),
            ],
            [
                15000,
                (n) =>
                    service.ok("POST", "/v1/seas/default/changes", {
                        over: 10,
                        weather: { wind: { speed: 5 + (n % 15) } },
                    }),
            ],
        ];
        const sizes = [];
        jobs.push([1000, () => sizes.push(service.memory("VmRSS") / 1e6)]);
        await Promise.all(
            jobs.map(async ([pause, job]) => {
                for (let n = 0; Date.now() < end; n++, await sleep(pause)) await job(n);
            }),
        );
        const fifths = [0, 1, 2, 3, 4].map((i) =>
            sizes.slice((i * sizes.length) / 5, ((i + 1) * sizes.length) / 5),
        );
        const means = fifths.map((part) => part.reduce((a, b) => a + b) / part.length);
        t.diagnostic(
            `${means.map(Math.round).join(", ")} MB, over ${await service.metric("requests_total")} requests`,
        );
        assert.ok(SANITIZED || means[4] < 1.05 * means[1]);
        assert.ok(SANITIZED || means[4] < 128 + 100, "the cache's budget, and 100 MB for the rest");
    },
);
