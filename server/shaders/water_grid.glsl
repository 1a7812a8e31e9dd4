// The vertex stage of every pass that draws the water's grid.
#include "grid.glsl"
#include "surface.glsl"

VARYING vec3 point;
VARYING vec2 rest; // where this water would lie in a calm
#ifdef VIEW_WIREFRAME
VARYING vec2 lattice;
#endif

#ifdef VERTEX
uniform float look_displacement;

void main()
{
    rest = grid_vertex();
    float spacing = grid_spacing(rest);
    vec3 moved = motion_at(rest, coast_at(rest, spacing), spacing).value * look_displacement;
    point.xz = rest + moved.yz;
    point.y = moved.x + coast_at(point.xz, spacing).height * look_displacement;
    gl_Position = project(point, 0.0);
#ifdef VIEW_WIREFRAME
    lattice = vec2(gl_VertexID % 17, gl_VertexID / 17);
#endif
}
#endif
