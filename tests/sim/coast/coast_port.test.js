// The JavaScript port of the coast, against tiles and vectors that the C code writes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { coastTileCount, readCoastTile } from "../../../api/clients/js/src/coast-tile.js";
import { coastAt, coastPoint, sampleCoast } from "../../../api/clients/js/src/coast.js";
import { BUILD } from "../../support/build.js";

const folder = mkdtempSync(join(tmpdir(), "oceand-coast-"));
const tool = `${BUILD}/tests/sim/coast/tool_coast_vectors`;
const vectors = JSON.parse(execFileSync(tool, [folder], { maxBuffer: 2 ** 24 }));
const files = [0, 1].map((part) =>
    readdirSync(folder)
        .filter((name) => name.startsWith(`${part}-`))
        .map((name) => readFileSync(join(folder, name))),
);
rmSync(folder, { recursive: true });

async function readMap(tiles) {
    let map;
    for (const tile of tiles) map = await readCoastTile(tile, map);
    return map;
}

test("the port matches C while two coasts blend", async () => {
    const maps = await Promise.all(files.map(readMap));
    const { columns, rows } = maps[0].grid;
    assert.equal(coastTileCount(columns, 0) * coastTileCount(rows, 0), files[0].length);
    const weathers = maps.map((map, part) => ({ map, strength: vectors.strengths[part] }));
    const coast = coastAt(weathers, vectors.t);
    const flat = { level: 0, choppiness: 1, layers: [], waves: [] };
    let open = 0;
    for (let p = 0; p < vectors.height.length; p++) {
        const at = vectors.xz.slice(2 * p, 2 * p + 2);
        const near = (name, got, expected, tolerance) =>
            assert.ok(
                Math.abs(got - expected) < tolerance,
                `${name} at ${at}: ${got}, ${expected}`,
            );
        const point = coastPoint(coast, ...at);
        const { height, normal } = sampleCoast(coast, flat, ...at);
        open += point === null;
        near("height", height, vectors.height[p], 1e-4);
        near("foam", point?.foam ?? 0, vectors.foam[p], 1e-3);
        normal.forEach((part, axis) => near("normal", part, vectors.normal[p][axis], 1e-4));
        vectors.gains.forEach((row, b) => near(`gain ${b}`, point?.gains[b] ?? 1, row[p], 1e-3));
    }
    assert.ok(open > 10 && Math.max(...vectors.foam) > 0.8 && Math.max(...vectors.height) > 1);
});

/** The file with its one section's payload edited, and a sound checksum. */
function edited(file, edit) {
    const payload = edit(inflateSync(file.subarray(20)));
    const packed = deflateSync(payload, { level: 1 });
    const head = Buffer.from(file.subarray(0, 20));
    head.writeUInt32LE(packed.length, 12);
    head.writeUInt32LE(payload.length, 16);
    return Buffer.concat([head, packed]);
}

test("a damaged tile, or one of another grid, is refused", async () => {
    const [file] = files[0];
    const setByte = (at, value) => edited(file, (payload) => payload.fill(value, at, at + 1));
    const map = await readCoastTile(edited(file, (payload) => payload));
    await assert.rejects(readCoastTile(file.subarray(0, file.length - 1)), { code: "truncated" });
    const cut = edited(file, (payload) => payload.subarray(0, payload.length - 1));
    const [beyondGrid, hugeGrid, movedGrid] = [setByte(1, 200), setByte(6, 255), setByte(14, 1)];
    for (const damaged of [cut, beyondGrid, hugeGrid, movedGrid]) {
        await assert.rejects(readCoastTile(damaged, map), { code: "corrupt" });
    }
});
