// Uploaded terrains and the meshes made of them. Expected values are from the public data's README.
import validator from "gltf-validator";
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { assertNear } from "../support/near.js";
import { assertRefused, NEEDS_DATA, sharedFile, startService } from "../support/service.js";

// File, parameters, size, range, per cent under water, corners, and metres a cell.
const TERRAINS = [
    [
        "kahului_harbour.tt2",
        "",
        [65, 46],
        [-16.68224, 13.339],
        54.88,
        [3.339, -2.886275, 11.339, 1.339],
        [29, 31],
    ],
    [
        "okushiri_monai.asc",
        "",
        [393, 244],
        [-0.13535, 0.125],
        90.37,
        [-0.13535, 0.125, -0.13535, -0.00795],
        [0.014, 0.014],
    ],
    [
        "marsh_zSW3.asc",
        "",
        [300, 452],
        [-2.609347, 8.461376],
        6.37,
        [7.195774, null, null, null],
        [2, 2],
    ],
    [
        "geoclaw_chile_10min.asc",
        "",
        [361, 361],
        [-7939, 5614],
        80.73,
        [-4207, 191, -4745, -4238],
        [16080, 18475],
    ],
    [
        "geoclaw_etopo1_10min.asc",
        "",
        [7, 4],
        [-294, 636],
        53.57,
        [-89, 507, -110, 636],
        [12370, 18530],
    ],
    ["small_crm.asc", "", [241, 241], [-771, -622], 100, [-684, -771, -622, -747]],
    ["usml_xllcenter.asc", "", [5, 4], [-1430, -1000], 100, [-1000, -1400, -1030, -1430]],
    [
        "etopo2022_world_16bit.png",
        "scale=1&offset=-9674&cell=26090,19570",
        [1536, 1024],
        [-9674, 5968],
        65.86,
        [-4212, -4211, 2835, 2835],
        [26090, 19570],
    ],
    [
        "laparguera_slope.tif",
        "",
        [190, 90],
        [-427.2989, -15.878815],
        100,
        [null, -18.63179, -427.2989, null],
        [19.983716, 19.983716],
    ],
];

const GRID =
    "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\nNODATA_value -9999\n-4.5 -2.25 1.5\n-8.5 -6.25 0.5\n";

let service;
before(async () => (service = await startService()));
after(() => service.stop());

const put = (name, body, query = "") => service.call("PUT", `/v1/terrains/${name}?${query}`, body);

async function depthsOver(terrain, points) {
    await service.ok("PUT", "/v1/seas/s", { terrain, depth: 40, weather: {} });
    return (await service.json("POST", "/v1/seas/s/sample", { points, fields: ["depth"] })).depth;
}

for (const [file, query, size, range, share, corners, cell] of TERRAINS) {
    test(`${file} has its known corners`, NEEDS_DATA, async () => {
        const { json } = await put("real", sharedFile(`terrain/${file}`), query);
        assert.deepEqual(json.size, size);
        assertNear(json.range, range, 1e-4);
        assertNear(100 * json.water_share, share, 0.006);
        assertNear(json.corners, corners, 1e-4);
        assert.deepEqual(json.corners.map(Boolean), corners.map(Boolean));
        if (cell) assertNear(json.cell, cell, 0.01 * cell[0]);
    });
}

test("RAW and PNG name the parameters that they lack", NEEDS_DATA, async () => {
    const raw = sharedFile("terrain/gameplay_256x256.r16");
    assertRefused(await put("raw", raw), 400, "scale", /pass cell too/);
    assertRefused(await put("raw", raw, "scale=1"), 400, "cell");
    assertRefused(await put("png", sharedFile("terrain/etopo2022_world_16bit.png")), 400, "scale");
    const { json } = await put("raw", raw, "scale=1&cell=2");
    assert.deepEqual(
        [json.size, json.range, json.corners[0], json.corners[3]],
        [[256, 256], [4500, 48308], 21914, 40518],
    );
});

test("a grey PNG of 8 or 16 bits reads back as the tile that it was", async () => {
    const tile = async (path) => (await service.ok("GET", `/v1/seas/island/tiles/${path}`)).bytes;
    const deep = await put(
        "png",
        await tile("depth/6/0/0.png?size=8&bits=16&range=-100,100"),
        `scale=${-200 / 65535}&offset=100&cell=128`,
    );
    const points = [
        [0, 0],
        [1024, 0],
        [0, 1024],
        [1024, 1024],
    ];
    const { depth } = await service.json("POST", "/v1/seas/island/sample", {
        points,
        fields: ["depth"],
    });
    assertNear(
        deep.json.corners,
        depth.map((metres) => -metres),
        0.002,
    );
    await service.ok("PUT", "/v1/seas/foamy", {
        weather: { waves: [{ amplitude: 2, length: 16 }] },
    });
    const { bytes } = await service.ok("GET", "/v1/seas/foamy/tiles/foam/0/0/0.png?size=32&t=0");
    const { foam } = await service.json("GET", "/v1/seas/foamy/sample?x=0&z=0&t=0&fields=foam");
    assertNear(
        [(await put("png", bytes, "scale=1&cell=1")).json.corners[0], bytes[24]],
        [255 * foam, 8],
        0.5,
    );
    assert.ok(foam > 0.1);
    assertRefused(
        await put("png", await tile("normal/0/0/0.png?size=8"), "scale=1&cell=1"),
        400,
        "body",
        /colour/,
    );
});

test("a grid reads the same however it was saved", async () => {
    const forms = [
        `\ufeff${GRID}`,
        GRID.replaceAll("\n", "\r\n"),
        GRID.toUpperCase(),
        GRID.replaceAll(" ", ","),
        GRID.replaceAll(" ", ";").replaceAll(".", ","),
        GRID.replaceAll(" ", "\t").replaceAll("\n", "\n\n"),
        `Survey of 2019\n${GRID.trim()}`,
    ];
    for (const form of forms) {
        const { json } = await put("form", form);
        assert.deepEqual(
            [json.corners, json.cell],
            [
                [-4.5, 1.5, -8.5, 0.5],
                [10, 10],
            ],
            form,
        );
    }
});

test("the bed lies where origin, scale and offset put it, and falls away with no step", async () => {
    await put("placed", GRID, "origin=100,200&scale=2&offset=-1");
    assertNear(
        await depthsOver("placed", [
            [100, 200],
            [120, 210],
            [105, 205],
            [900, 200],
        ]),
        [10, 0, 11.75, 40],
        1e-4,
    );
    const line = await depthsOver(
        "placed",
        Array.from({ length: 1500 }, (_, i) => [115 + i / 10, 200]),
    );
    assert.ok(line.every((depth, i) => i === 0 || Math.abs(depth - line[i - 1]) < 0.1));
    assert.equal(line.at(-1), 40);
});

test("gaps are smoothed over, or filled as asked", async () => {
    const holed = GRID.replace("-2.25", "-9999");
    assert.equal((await put("holed", holed, "origin=0,0")).json.nodata_samples, 1);
    assertNear(await depthsOver("holed", [[10, 0]]), (4.5 - 1.5 + 6.25) / 3, 1);
    await put("holed", holed, "origin=0,0&fill=3");
    assert.deepEqual(await depthsOver("holed", [[10, 0]]), [-3]);
    assertRefused(await service.call("DELETE", "/v1/terrains/holed"), 409, "name");
});

test("a bad grid names the cause", async () => {
    assertRefused(await put("bad", GRID.replace(" 0.5", "")), 400, "body", /6 values, but 5/);
    assertRefused(await put("bad", GRID.replace("-6.25", "deep")), 400, "body", /line 8: "deep"/);
    assertRefused(await put("bad", GRID.replace("cellsize 10\n", "")), 400, "cell");
    assertRefused(await put("bad", GRID.replace("ncols 3", "ncols 1e9")), 413, "body");
    assertRefused(await put("bad", Buffer.alloc(1002), "scale=1&cell=1"), 400, "columns");
    assertRefused(await put("bad", "x,y,z\n1,2,3\n"), 400, "body", /ESRI ASCII/);
    assertRefused(await put("bad", GRID, "cel=2"), 400, "cel", /"cell"/);
});

async function validGlb(path) {
    const { bytes } = await service.ok("GET", `/v1/seas/${path}`);
    const { issues } = await validator.validateBytes(new Uint8Array(bytes));
    assert.deepEqual(
        issues.messages.filter(({ severity }) => severity < 2),
        [],
    );
    const length = bytes.readUInt32LE(12);
    const json = JSON.parse(bytes.subarray(20, 20 + length));
    const attribute = (name, Type) => {
        const view =
            json.bufferViews[
                json.accessors[json.meshes[0].primitives[0].attributes[name]].bufferView
            ];
        return new Type(
            new Uint8Array(
                bytes.subarray(28 + length + (view.byteOffset ?? 0)).subarray(0, view.byteLength),
            ).buffer,
        );
    };
    return { json, attribute };
}

test("mesh.glb is valid, with depth in its colours and land transparent", async () => {
    const { json, attribute } = await validGlb("island/mesh.glb?x=50&z=0&side=600&size=24");
    const [positions, colors] = [
        attribute("POSITION", Float32Array),
        attribute("COLOR_0", Uint8Array),
    ];
    const points = Array.from({ length: 25 * 25 }, (_, v) => [
        positions[3 * v],
        positions[3 * v + 2],
    ]);
    assert.deepEqual(
        [points[0], points.at(-1), json.materials[0].alphaMode],
        [[-250, -300], [350, 300], "BLEND"],
    );
    const { depth } = await service.json("POST", "/v1/seas/island/sample", {
        points,
        fields: ["depth"],
    });
    assert.ok(depth.some((metres) => metres < 0) && depth.some((metres) => metres > 8));
    for (const [v, metres] of depth.entries()) {
        assertNear(colors[4 * v], 255 * Math.min(Math.max(metres / 32, 0), 1), 0.51);
        assert.equal(colors[4 * v + 1], metres > 8 ? 255 : metres > 0.35 ? 128 : 0);
        assert.equal(colors[4 * v + 3] === 0, metres <= 0);
    }
    await validGlb("default/mesh.glb?x=1e7&size=1");
});

test("scene.glb is valid, with palms on the island and none in open water", async () => {
    assert.deepEqual(
        (await validGlb("island/scene.glb?size=32")).json.meshes.map(({ name }) => name),
        ["terrain", "palm"],
    );
    assert.equal((await validGlb("default/scene.glb")).json.meshes.length, 1);
});
