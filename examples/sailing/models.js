import * as THREE from "three";

/** @type {(geometry: THREE.BufferGeometry, color: number) => THREE.Mesh} */
const part = (geometry, color) =>
    new THREE.Mesh(
        geometry,
        new THREE.MeshStandardMaterial({ color, side: THREE.DoubleSide, flatShading: true }),
    );

/** @type {(corners: number[][]) => THREE.Shape} */
const outline = (corners) => new THREE.Shape(corners.map(([x, y]) => new THREE.Vector2(x, y)));

/** Its bow is +x, and its origin the middle of the hull. */
export function makeBoat() {
    const deck = outline([
        [-3, -1.1],
        [0.8, -1.3],
        [3.4, 0],
        [0.8, 1.3],
        [-3, 1.1],
    ]);
    const hull = new THREE.ExtrudeGeometry(deck, { depth: 1.5, bevelEnabled: false });
    const sail = part(
        new THREE.ShapeGeometry(
            outline([
                [0, 1.6],
                [-4, 1.7],
                [0, 9],
            ]),
        ),
        0xfffaf0,
    );
    sail.position.x = 0.8;
    const mast = new THREE.CylinderGeometry(0.06, 0.09, 9).translate(0.8, 4.8, 0);
    const boat = new THREE.Group().add(
        part(hull.translate(0, 0, -0.75).rotateX(Math.PI / 2), 0xc8482e),
        part(mast, 0x5a4030),
        sail,
    );
    return { boat, sail };
}

export const makeMark = () =>
    part(new THREE.ConeGeometry(1.2, 4, 8).translate(0, 1.5, 0), 0xffc400);
