// The routes `buoyancy` and `raycast`.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { assertNear } from "../support/near.js";
import { assertRefused, startService } from "../support/service.js";

const T = 1800000000.25;
const WEIGHT = 1025 * 9.81;

// Each system's axes in glTF's, and its units in a metre.
const SYSTEMS = {
    unity: {
        axes: [
            [1, 0, 0],
            [0, 1, 0],
            [0, 0, -1],
        ],
        hand: -1,
        units: 1,
    },
    unreal: {
        axes: [
            [0, 0, -1],
            [1, 0, 0],
            [0, 1, 0],
        ],
        hand: -1,
        units: 100,
    },
    enu: {
        axes: [
            [1, 0, 0],
            [0, 0, -1],
            [0, 1, 0],
        ],
        hand: 1,
        units: 1,
    },
};

let service;
before(async () => {
    service = await startService();
    await service.ok("PUT", "/v1/seas/flat", { level: 2, weather: {} });
    await service.ok("PUT", "/v1/seas/rough", { weather: { wind: { speed: 12, from: 300 } } });
    await service.ok(
        "PUT",
        "/v1/hulls/wedge",
        "v 0 -1 0\nv 5 1 0\nv -1 1 2\nv -2 1 -1\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3\n",
    );
});
after(() => service.stop());

const forces = async (sea, bodies, query = "") =>
    (await service.json("POST", `/v1/seas/${sea}/buoyancy?${query}`, { t: T, bodies })).bodies;
const cast = async (sea, rays, query = "") =>
    (await service.json("POST", `/v1/seas/${sea}/raycast?${query}`, { t: T, rays })).hits;
const heights = async (points, t = T) =>
    (await service.json("POST", "/v1/seas/rough/sample", { t, points, fields: ["height"] })).height;

test("a box and a sphere feel Archimedes' force, about their centre of mass", async () => {
    const [box, sphere, dry] = await forces("flat", [
        {
            shape: { box: { size: [4, 2, 3] } },
            position: [7, 2.5, -1],
            center_of_mass: [0.5, 0, 0],
        },
        { shape: { sphere: { radius: 2 } }, position: [0, 2, 0], velocity: [3, 0, 0] },
        { shape: { sphere: { radius: 1 } }, position: [0, 9, 0] },
    ]);
    assertNear([box.volume, box.waterplane_area, ...box.center], [6, 12, 7, 1.75, -1], 1e-4);
    assertNear([...box.force, ...box.torque], [0, 6 * WEIGHT, 0, 0, 0, -3 * WEIGHT], 1);
    assertNear([...box.plane.point, ...box.plane.normal], [7, 2, -1, 0, 1, 0], 1e-5);
    assertNear(sphere.volume, (16 * Math.PI) / 3, 0.02);
    assert.ok(sphere.drag[0] < 0);
    assertNear(
        sphere.force,
        sphere.buoyancy.map((part, axis) => part + sphere.drag[axis]),
        0.1,
    );
    assert.deepEqual([dry.volume, dry.center, dry.force.map(Math.abs)], [0, null, [0, 0, 0]]);
    const bodies = [{ shape: { box: { size: [1, 1, 1] } }, position: [0, 0, 0] }];
    assertNear(
        (await service.json("POST", "/v1/seas/flat/buoyancy", { density: 1000, bodies })).bodies[0]
            .force[1],
        9810,
        0.1,
    );
});

for (const [name, { axes, hand, units }] of Object.entries(SYSTEMS)) {
    const turn = (v, scale = 1) =>
        axes.map((axis) => scale * axis.reduce((sum, part, i) => sum + part * v[i], 0));
    const spin = (v, scale = 1) => turn(v, hand * scale);

    test(`a scene in ${name}'s axes has the same physics`, async () => {
        const motion = {
            position: [12, 0.2, -7],
            rotation: [0.1, 0.5, -0.2, 0.8367],
            center_of_mass: [0.3, -0.2, 0.1],
            velocity: [2, -1, 0.5],
            angular_velocity: [0.3, -0.4, 0.2],
        };
        const drag = { linear: [0.1, 0.5, 2], quadratic: [0.2, 1, 3], angular: [1, 0.2, 0.6] };
        const perAxis = (v, scale) => turn(v, scale).map(Math.abs);
        const theirs = {
            position: turn(motion.position, units),
            rotation: [...spin(motion.rotation), motion.rotation[3]],
            center_of_mass: turn(motion.center_of_mass, units),
            velocity: turn(motion.velocity, units),
            angular_velocity: spin(motion.angular_velocity),
            drag: Object.fromEntries(Object.entries(drag).map(([key, v]) => [key, perAxis(v, 1)])),
        };
        const shapes = (size, radius) => [
            { box: { size } },
            { sphere: { radius } },
            { hull: "wedge" },
        ];
        const expected = await forces(
            "rough",
            shapes([5, 1.5, 2], 1.5).map((shape) => ({ shape, ...motion, drag })),
        );
        const got = await forces(
            "rough",
            shapes(perAxis([5, 1.5, 2], units), 1.5 * units).map((shape) => ({ shape, ...theirs })),
            `axes=${name}`,
        );
        for (const [i, body] of expected.entries()) {
            assert.ok(Math.hypot(...body.torque) > 1000);
            assertNear(
                [got[i].volume / units ** 3, got[i].waterplane_area / units ** 2],
                [body.volume, body.waterplane_area],
                1e-4,
            );
            for (const key of ["buoyancy", "drag", "force"]) {
                assertNear(got[i][key], turn(body[key], units), units, key);
            }
            assertNear(got[i].torque, spin(body.torque, units ** 2), units ** 2, "torque");
            assertNear(got[i].center, turn(body.center, units), 1e-4 * units);
            assertNear(got[i].plane.normal, turn(body.plane.normal), 1e-5);
            assertNear(got[i].plane.velocity, turn(body.plane.velocity, units), 1e-4 * units);
        }
        const [hit] = await cast("rough", [{ origin: [3, 9, 4], direction: [2, -1, 3] }]);
        const [same] = await cast(
            "rough",
            [{ origin: turn([3, 9, 4], units), direction: turn([2, -1, 3]) }],
            `axes=${name}`,
        );
        assertNear(
            [same.distance, ...same.point],
            [hit.distance * units, ...turn(hit.point, units)],
            1e-4 * units,
        );
        assertNear(same.normal, turn(hit.normal), 1e-4);
    });
}

test("a ray stops at its first crossing, grazing or from below, as a fine walk along it finds", async () => {
    const rays = Array.from({ length: 36 }, (_, i) => {
        const [y, slope] = [
            [8, -0.5],
            [1.2, -0.004],
            [0.9, 0],
            [-1.3, 0.01],
            [-6, 0.7],
            [1.5, 0.02],
        ][i % 6];
        return {
            origin: [90 * i, y, -40 * i],
            direction: [Math.cos(i), slope, Math.sin(i)],
            max_distance: 120,
        };
    });
    const hits = await cast("rough", rays);
    for (const [i, { origin, direction }] of rays.entries()) {
        const at = (distance) =>
            origin.map(
                (from, axis) => from + (distance * direction[axis]) / Math.hypot(...direction),
            );
        const walk = Array.from({ length: 6001 }, (_, step) => at(step / 50));
        const above = (await heights(walk.map(([x, , z]) => [x, z]))).map(
            (height, step) => walk[step][1] - height,
        );
        const side = Math.sign(above[0]);
        // A crest that it clips by less than 2 mm may go either way.
        const [maybe, surely] = [0.002, -0.002].map((margin) =>
            above.findIndex((gap) => side * gap < margin),
        );
        if (!hits[i]) {
            assert.equal(surely, -1, `ray ${i} passed through the water`);
            continue;
        }
        const { distance, point, from_below, surface } = hits[i];
        assert.ok(
            maybe >= 0 &&
                distance > maybe / 50 - 0.03 &&
                (surely < 0 || distance < surely / 50 + 0.01),
            `ray ${i}`,
        );
        assertNear(point, at(distance), 1e-3);
        assertNear(await heights([[point[0], point[2]]]), point[1], 0.002);
        assert.deepEqual([from_below, surface], [side < 0, "water"]);
    }
    assert.ok(hits.filter(Boolean).length > 20 && hits.includes(null));
});

test("a ray may carry its own instant", async () => {
    const down = { origin: [5, 20, 5], direction: [0, -1, 0] };
    const hits = await cast("rough", [down, { ...down, t: T - 2 }, { ...down, max_distance: 5 }]);
    assertNear(
        [hits[0].point[1], hits[1].point[1]],
        [...(await heights([[5, 5]])), ...(await heights([[5, 5]], T - 2))],
        1e-3,
    );
    assert.equal(hits[2], null);
});

test("a bad body or ray spoils only its own slot", async () => {
    const good = { shape: { sphere: { radius: 1 } }, position: [0, 2, 0] };
    const slots = await forces("flat", [
        { ...good, shape: { sphere: { radius: -1 } } },
        { ...good, rotation: [0, 0, 0, 0] },
        { ...good, velocty: [0, 0, 0] },
        { shape: good.shape },
        7,
        good,
    ]);
    const fields = [
        "bodies[0].shape.sphere.radius",
        "bodies[1].rotation",
        "bodies[2].velocty",
        "bodies[3].position",
        "bodies[4]",
        undefined,
    ];
    assert.deepEqual(
        slots.map(({ error }) => error?.field),
        fields,
    );
    assert.deepEqual(slots[5], (await forces("flat", [good]))[0]);
    const [still, falling] = await cast(
        "flat",
        [0, -1].map((y) => ({ origin: [0, 5, 0], direction: [0, y, 0] })),
    );
    assert.deepEqual([still.error.field, falling.distance], ["rays[0].direction", 3]);

    const post = (body) => service.call("POST", "/v1/seas/flat/buoyancy", body);
    assertRefused(await post({}), 400, "bodies");
    assertRefused(await post({ bodies: [], density: 0 }), 400, "density");
    assertRefused(await post({ bodies: Array(20001).fill(good) }), 400, "bodies", /20000/);
});
