// Times each stage of loading a level, and prints a line of JSON: bake LEVEL.obj THREADS
// XDG_CACHE_HOME should be an empty folder.
#include "nav/survey/survey.h"
#include "sim/level/level.h"
#include "system/clock.h"
#include "tests/bench/measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { PATHS = 500 };

// Prints the time since the last call.
static void lap(const char *name) {
    static double wall, processor;
    if (name) {
        printf("\"%s_ms\":%.1f,\"%s_cpu_ms\":%.1f,", name, (clock_seconds() - wall) * 1000, name,
               (processor_seconds() - processor) * 1000);
    }
    wall = clock_seconds();
    processor = processor_seconds();
}

static bool ground_point(NavMesh *mesh, Bounds bounds, Random *random, NavPoint *point) {
    float x = random_between(random, bounds.min.x, bounds.max.x);
    Vec3 at = {x, bounds.min.y, random_between(random, bounds.min.z, bounds.max.z)};
    return navmesh_nearest(mesh, at, 20, ANY_ISLAND, point);
}

// A faster bake must not give worse ways.
static void print_paths(NavMesh *mesh, Bounds bounds) {
    Random random = {1};
    PointArray path = {0};
    double seconds = 0, walked = 0, straight = 0;
    int found = 0;
    for (int i = 0; i < PATHS; i++) {
        NavPoint from, to;
        bool placed = ground_point(mesh, bounds, &random, &from);
        if (!ground_point(mesh, bounds, &random, &to) || !placed) continue;
        double start = processor_seconds();
        if (!navmesh_path(mesh, from, to, &path)) continue;
        seconds += processor_seconds() - start;
        for (uint32_t k = 1; k < path.count; k++)
            walked += vec3_distance(path.items[k - 1], path.items[k]);
        straight += vec3_distance(from.position, to.position);
        found++;
    }
    if (found)
        printf("\"path_us\":%.1f,\"detour\":%.4f,", seconds * 1e6 / found, walked / straight);
    array_free(NULL, &path);
}

int main(int count, char **words) {
    int threads = count == 3 ? (int)strtol(words[2], NULL, 10) : 0;
    if (threads < 1) log_fatal("usage: bake LEVEL.obj THREADS");
    printf("{");
    lap(NULL);
    Geometry geometry = read_geometry(words[1]);
    lap("read");
    Bvh *bvh = bvh_build(geometry_triangles(&geometry));
    lap("bvh");
    NavMesh *baked = navmesh_create(&geometry, DEFAULT_SIZE, DEFAULT_LIMITS, threads);
    lap("bake");
    NavMesh *cached = navmesh_create(&geometry, DEFAULT_SIZE, DEFAULT_LIMITS, threads);
    lap("cached");
    Terrain terrain = {bvh, DEFAULT_SIZE, DEFAULT_LIMITS};
    NavMesh *leapers = navmesh_variant(baked, &geometry, (NavAbilities){.leaps.across = 1});
    navmesh_set_leaps(leapers,
                      survey_leaps(&terrain, &geometry, baked->bake, survey_reach(1), threads));
    lap("jumps");
    printf("\"leaps\":%u,", leapers->leaps->found.count);
    navmesh_free(leapers);
    print_paths(baked, geometry.bounds);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("\"triangles\":%u,\"polygons\":%u,\"peak_mb\":%ld}\n", geometry.triangles.count,
           detour_poly_count(baked->detour), usage.ru_maxrss / 1024);
    navmesh_free(cached);
    navmesh_free(baked);
    bvh_free(bvh);
    geometry_free(&geometry);
    return 0;
}
