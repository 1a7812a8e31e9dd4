/* A peer, on one thread: Blender's Ocean modifier. A step is one 256 x 256 grid of height and
 * both displacements, with no normals or foam. A point is one bilinear read, not inverted. */
#include "tests/bench/bench.h"

#include <stdio.h>
#include <stdlib.h>

enum { POINTS = 200000, RATE_HZ = 30 };

/* Prints the median CPU seconds of a frame, for a mesh of one vertex and then for one of many. */
static const char command[] =
    "blender --background --factory-startup --threads 1 --python-expr '\n"
    "import bpy, random, statistics, time\n"
    "for count in (1, %d):\n"
    "    bpy.data.batch_remove(bpy.data.objects)\n"
    "    mesh = bpy.data.meshes.new(\"points\")\n"
    "    spots = [(random.uniform(0, 999), random.uniform(0, 999), 0) for _ in range(count)]\n"
    "    mesh.from_pydata(spots, [], [])\n"
    "    thing = bpy.data.objects.new(\"points\", mesh)\n"
    "    bpy.context.collection.objects.link(thing)\n"
    "    ocean = thing.modifiers.new(\"ocean\", \"OCEAN\")\n"
    "    ocean.geometry_mode = \"DISPLACE\"\n"
    "    ocean.viewport_resolution = 16\n"
    "    for frame in (0, 50):\n"
    "        ocean.time = frame / 30\n"
    "        ocean.keyframe_insert(\"time\", frame=frame)\n"
    "    marks = []\n"
    "    for frame in range(50):\n"
    "        bpy.context.scene.frame_set(frame)\n"
    "        marks.append(time.process_time())\n"
    "    print(\"=\", statistics.median(b - a for a, b in zip(marks, marks[1:])))\n"
    "' | sed -n 's/^= //p'";

int main(void)
{
    char line[sizeof command + 16], printed[128] = "";
    snprintf(line, sizeof line, command, POINTS);
    FILE *const blender = popen(line, "r"); /* NOLINT(cert-env33-c): a fixed command */
    const size_t size = blender ? fread(printed, 1, sizeof printed - 1, blender) : 0;
    if (!blender || pclose(blender) != 0 || size == 0) {
        fprintf(stderr, "blender gave no timings\n");
        return EXIT_FAILURE;
    }
    char *rest;
    const double step = strtod(printed, &rest) / bench_yardstick();
    const double with_points = strtod(rest, NULL) / bench_yardstick();
    bench_heading("Blender's Ocean modifier");
    bench_report("one step", step, "yardsticks");
    bench_report("a simulated second at 30 Hz", RATE_HZ * step, "yardsticks");
    bench_report("scattered points, not inverted", POINTS / (with_points - step), "per yardstick");
    return bench_status();
}
