// The viewer, in Chromium. Its window is small, since WebGL runs on the CPU here.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { launchBrowser, openPage } from "../../support/browser.js";
import { assertNear } from "../../support/near.js";
import { Picture } from "../../support/picture.js";
import { serviceFor, until } from "../../support/service.js";

const VIEWPORT = { width: 320, height: 180 };

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

async function open(t, url, viewport = VIEWPORT) {
    const { page, faults } = await openPage(browser, url, viewport);
    t.after(async () => {
        await page.close();
        assert.deepEqual(faults, []);
    });
    return page;
}

/** The canvas, straight after the page has drawn on it, and the instant that it shows. */
async function pictureOf(page) {
    const { address, t } = await page.evaluate(async () => {
        const canvas = document.querySelector("canvas");
        const gl = canvas.getContext("webgl2");
        const { Ocean } = await import("/client/index.js");
        const { water } = Ocean.prototype;
        let latest;
        Ocean.prototype.water = function () {
            return (latest = water.call(this));
        };
        await new Promise((drawn) => {
            gl.fenceSync = (...args) => {
                delete gl.fenceSync;
                drawn();
                return gl.fenceSync(...args);
            };
        });
        Ocean.prototype.water = water;
        return { address: canvas.toDataURL(), t: latest.t };
    });
    return Object.assign(new Picture(Buffer.from(address.split(",")[1], "base64")), { t });
}

const number = async (page, selector) =>
    Number(/-?[\d.]+/.exec(await page.textContent(selector))?.[0]);

test("it draws the island as the preview does", async (t) => {
    const service = await serviceFor(t);
    const page = await open(t, service.url);
    const picture = await pictureOf(page);
    const preview = async (query) =>
        new Picture(
            (
                await service.ok(
                    "GET",
                    `/v1/seas/island/preview.png?t=${picture.t}&width=${picture.width}&height=${picture.height}${query}`,
                )
            ).bytes,
        );
    const [same, unmirrored] = [
        picture.distanceFrom(await preview("")),
        picture.distanceFrom(await preview("&reflect=none")),
    ];
    t.diagnostic(
        `${same.toFixed(1)} of 255 apart, and ${unmirrored.toFixed(1)} from a preview with no reflections`,
    );
    assert.ok(same < 3 && 2 * same < unmirrored);
});

test("the water moves, the camera orbits, and a click sets both heights side by side", async (t) => {
    const service = await serviceFor(t);
    await service.ok("PUT", "/v1/seas/swell", {
        level: 5,
        weather: { swells: [{ height: 2, period: 8 }], waves: [{ amplitude: 0.1 }] },
    });
    const page = await open(t, `${service.url}/#sea=swell`);
    const first = await pictureOf(page);
    assert.ok((await pictureOf(page)).changesFrom(first).length > 0);

    await page.mouse.click(200, 150);
    await until(() => page.locator("#marker").isVisible());
    await until(async () => (await number(page, "#server-height")) > 0);
    const [server, client, bound] = await page.evaluate(() =>
        ["#server-height", "#client-height", "#bound"].map((id) =>
            parseFloat(document.querySelector(id).textContent),
        ),
    );
    assertNear(server, 5, 2.5);
    assertNear(client, server, (4 * bound) / 1000 + 0.001);
    await until(async () => Math.abs((await number(page, "#peak")) - 8) < 0.4);

    await page.mouse.move(200, 80);
    await page.mouse.down();
    await page.mouse.move(200, 179);
    await page.mouse.up();
    const skyOf = (picture) =>
        picture.where(([, , blue], _, row) => row < 5 && blue > 195).length / (5 * picture.width);
    const shares = [skyOf(first), skyOf(await pictureOf(page))];
    assert.ok(shares[0] > 0.7 && shares[1] < 0.3, `dragging down must look down: ${shares}`);
});

test("it asks for a token, and then changes the weather for everyone", async (t) => {
    const env = { OCEAND_TOKEN: "writer", OCEAND_READ_TOKEN: "reader" };
    const service = await serviceFor(t, { env });
    await service.ok("PUT", "/v1/seas/pond", {
        look: { clouds: 0 },
        changes: [{ at: 4e9, weather: { wind: { speed: 30 } } }],
        weather: { wind: { speed: 2, from: 10 } },
    });
    const page = await open(t, `${service.url}/#sea=pond&quality=low`);
    await page.press("summary", "Enter");
    await page.fill("#sign-in input", env.OCEAND_TOKEN);
    await page.press("#sign-in input", "Enter");
    await until(async () => (await page.inputValue("[name=speed]")) === "2");
    assert.deepEqual(await page.locator("[name=sea] option").allTextContents(), [
        "default",
        "island",
        "pond",
    ]);
    await page.fill("[name=speed]", "15");
    await page.press("#weather button", "Enter");
    await until(async () => (await number(page, "#state")) >= 0.3);
    const { changes } = (await service.json("GET", "/v1/seas/pond")).definition;
    assert.deepEqual(
        [changes.length, changes[0].weather.wind.speed, changes[0].weather.wind.from],
        [2, 15, 10],
    );
});

test("a sea that does not exist is named as text", async (t) => {
    const service = await serviceFor(t);
    const page = await open(t, `${service.url}/#sea=${encodeURIComponent("<img src=x>")}`);
    await until(async () => /name/.test(await page.textContent("#trouble")));
    assert.equal(await page.locator("img").count(), 0);
});
