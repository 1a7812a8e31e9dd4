// What each release stored and streamed, read by this one.
import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";

import { Ocean } from "../../api/clients/js/src/index.js";
import { assertNear, rms } from "../support/near.js";
import { serviceFor } from "../support/service.js";

const releases = readdirSync("tests/compatibility").filter((name) => /^\d/.test(name));
assert.ok(releases.length > 0);

for (const release of releases) {
    const folder = `tests/compatibility/${release}`;
    const { points, revisions, bodies, volume, streamed } = JSON.parse(
        readFileSync(`${folder}/expected.json`),
    );

    test(`the data of ${release} opens whole, and gives the same waves within 0.1 mm`, async (t) => {
        const service = await serviceFor(t);
        await service.kill("SIGTERM");
        rmSync(`${service.data}/oceand.db`);
        copyFileSync(`${folder}/oceand.db`, `${service.data}/oceand.db`);
        await service.start();
        for (const { sea, rev, t: instant, heights } of revisions) {
            const { height } = await service.json("POST", `/v1/seas/${sea}/sample?rev=${rev}`, {
                t: instant,
                points,
            });
            assertNear(height, heights, 1e-4, sea);
        }
        const { seas } = await service.json("GET", "/v1/seas");
        const latest = (list) =>
            Object.fromEntries(list.map(({ sea, name = sea, rev }) => [name, rev]));
        assert.deepEqual(latest(seas), latest(revisions));
        assert.equal(
            (await service.json("POST", "/v1/seas/default/buoyancy", { bodies })).bodies[0].volume,
            volume,
        );
    });

    test(`a stream of ${release} plays in the JavaScript client`, async (t) => {
        const { t: instant, heights } = revisions.find(({ sea }) => sea === streamed);
        const site = createServer((request, reply) => {
            if (request.url.includes("/stream")) reply.write(readFileSync(`${folder}/stream.bin`));
            else reply.end(JSON.stringify({ t: instant, change_lead: 5 }));
        });
        await once(site.listen(0, "127.0.0.1"), "listening");
        const ocean = new Ocean(`http://127.0.0.1:${site.address().port}`);
        t.after(() => {
            ocean.close();
            site.close();
            site.closeAllConnections();
        });
        await once(ocean, "rev");
        const water = ocean.water(instant);
        const miss = rms(points.map(([x, z], p) => water.height(x, z) - heights[p]));
        assert.ok(!water.held && miss < water.error && water.error < 0.005, `${miss}`);
    });
}
