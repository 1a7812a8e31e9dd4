// Three numbers from 0 to 1 for a lattice point. The mixing is PCG3D: Jarzynski and Olano (2020),
// "Hash functions for GPU rendering".
vec3 hash(vec3 cell)
{
    uvec3 v = uvec3(ivec3(cell) + 4096) * 1664525u + 1013904223u;
    v += v.yzx * v.zxy;
    v ^= v >> 16u;
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    return vec3(v >> 8u) / 16777216.0;
}
