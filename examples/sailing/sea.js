// The sea as a three.js mesh, displaced by the client's textures.
import * as THREE from "three";

const [SIDE, CELLS, LAYERS] = [240, 192, 7];
const CELL = SIDE / CELLS; // m

const DISPLACEMENT = `
uniform highp sampler2DArray layers;
uniform vec4 places[${LAYERS}]; // the axis in texels a metre, then where the mesh's middle lies
uniform int count;

vec3 displacement(vec2 rest) {
    int texels = textureSize(layers, 0).x;
    vec3 sum = vec3(0);
    for (int layer = 0; layer < count; layer++) {
        vec2 axis = places[layer].xy;
        vec2 place = vec2(dot(rest, axis), dot(rest, vec2(-axis.y, axis.x))) + places[layer].zw;
        for (int tap = 0; tap < 16; tap++) {
            vec2 texel = floor(place) + vec2(tap % 4 - 1, tap / 4 - 1);
            vec2 far = 2.0 - abs(place - texel), near = max(far - 1.0, 0.0);
            vec2 weight = (far * far * far - 4.0 * near * near * near) / 6.0;
            sum += weight.x * weight.y * texelFetch(layers, ivec3(ivec2(texel) & (texels - 1), layer), 0).xyz;
        }
    }
    return sum;
}
`;

/** Draws the layers of open water. A sea's single `waves` and its coast are left out. */
export class Sea extends THREE.Mesh {
    /** @type {import("oceand").LayerTexture[]} */
    #textures = [];
    #uniforms;

    /** @param {import("oceand").Water} water */
    constructor(water) {
        const material = new THREE.MeshStandardMaterial({
            color: 0x0f6f9c,
            roughness: 0.35,
            flatShading: true,
        });
        super(new THREE.PlaneGeometry(SIDE, SIDE, CELLS, CELLS).rotateX(-Math.PI / 2), material);
        const texels = water.textures()[0]?.texels ?? 128;
        const stack = new THREE.DataArrayTexture(
            new Float32Array(4 * texels * texels * LAYERS),
            texels,
            texels,
            LAYERS,
        );
        stack.type = THREE.FloatType;
        this.#uniforms = {
            layers: { value: stack },
            places: { value: new Float32Array(4 * LAYERS) },
            count: { value: 0 },
        };
        material.onBeforeCompile = (shader) => {
            Object.assign(shader.uniforms, this.#uniforms);
            const moved = "vec3 transformed = position + displacement(position.xz);";
            shader.vertexShader =
                DISPLACEMENT + shader.vertexShader.replace("#include <begin_vertex>", moved);
        };
    }

    /**
     * @param {import("oceand").Water} water
     * @param {THREE.Vector3} middle
     */
    update(water, middle) {
        // Whole cells keep the vertices fixed to the world.
        const [x, z] = [middle.x, middle.z].map((metres) => CELL * Math.round(metres / CELL));
        this.position.set(x, water.level, z);
        this.#textures = water.textures(this.#textures);
        const { layers, places, count } = this.#uniforms;
        const coarse = this.#textures.filter(({ size }) => size > 16 * CELL); // the rest would alias
        for (const [i, { data, texels, size, axisX, axisZ }] of coarse.entries()) {
            const [u, v] = [(axisX * texels) / size, (axisZ * texels) / size];
            layers.value.image.data?.set(data, i * data.length);
            places.value.set([u, v, (x * u + z * v) % texels, (z * u - x * v) % texels], 4 * i);
        }
        count.value = coarse.length;
        layers.value.needsUpdate = true;
    }
}
