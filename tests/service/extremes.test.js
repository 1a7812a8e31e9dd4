// Seas that are legal, but at the edge of what the model means.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { assertNear } from "../support/near.js";
import { assertRefused, startService } from "../support/service.js";

let service;
before(async () => (service = await startService()));
after(() => service.stop());

test("a sea that folds over and over stays within the reach of its waves", async () => {
    const points = Array.from({ length: 1500 }, (_, i) => [0.9 * i, 0.37 * i]);
    const seas = [
        { depth: 1, weather: { wind: { speed: 30, spectrum: "pm" } } },
        { depth: 2, weather: { wind: { speed: 30, fetch: 1e6 }, choppiness: 2 } },
        { depth: 0.5, weather: { wind: { speed: 60, fetch: 1e8 } } },
        { depth: 0.5, weather: { swells: [{ height: 40, period: 30 }] } },
        { weather: { swells: [{ height: 40, period: 1 }] } },
        { weather: { waves: [{ amplitude: 2, length: 1 }] } },
    ];
    for (const sea of seas) {
        const { state } = await service.json("PUT", "/v1/seas/s", sea);
        const { height } = await service.json("POST", "/v1/seas/s/sample", {
            t: 1800000000,
            points,
        });
        // Six standard deviations, or a single wave's amplitude.
        const reach = sea.weather.waves ? 2.005 : 1.5 * state.hs;
        assert.ok(Math.max(...height.map(Math.abs)) < reach, JSON.stringify(sea));
    }
});

test("a wind that turns keeps its speed, and swings the shorter way", async () => {
    for (const [from, to, halfway] of [
        [0, 180, 90],
        [350, 30, 10],
        [90, 0, 45],
    ]) {
        const changes = [{ at: 1000, over: 60, weather: { wind: { speed: 20, from: to } } }];
        await service.ok("PUT", "/v1/seas/s", { weather: { wind: { speed: 20, from } }, changes });
        const { wind } = (await service.json("GET", "/v1/seas/s?t=1032")).state;
        assertNear([wind.speed, wind.from], [20, halfway], 1e-3);
        assert.ok((await service.json("GET", "/v1/seas/s?t=0")).state.from < 360);
    }
});

test("a height is either raised by its wind or refused", async () => {
    const put = (wind) =>
        service.call("PUT", "/v1/seas/s", { weather: { wind: { height: 1, ...wind } } });
    assertRefused(await put({ speed: 0.3 }), 400, "weather.wind.height", /0.5 m\/s/);
    assertRefused(await put({ speed: 2, fetch: 15 }), 400, "weather.wind.height", /fetch to 30 m/);
    for (const spectrum of ["jonswap", "pm", "tma", "phillips"]) {
        for (const [speed, fetch] of [
            [0.5, 120],
            [0.5, 1e8],
            [2, 30],
            [60, 1],
        ]) {
            const { hs } = (await put({ speed, spectrum, fetch })).json.state;
            assertNear(hs, 1, 0.01, `${spectrum} ${speed} ${fetch}`);
        }
    }
});

test("a part of the weather outside its object is sent there", async () => {
    await service.ok("PUT", "/v1/seas/s", {});
    assertRefused(
        await service.call("POST", "/v1/seas/s/changes", { wind: {} }),
        400,
        "wind",
        /inside "weather"/,
    );
});
