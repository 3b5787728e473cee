// Times rays against a level, ours and Embree's in turn, and prints a line of JSON: rays LEVEL.obj
//
// Each ray goes from the eye of one walker to that of another. In `far` the two are anywhere, and
// in `near` they are within 25 m. In `siege` all look at one, who moves between rounds.
#include "sim/level/level.h"
#include "tests/bench/measure.h"

#include <stdio.h>

#if __has_include(<embree3/rtcore.h>)
#include <embree3/rtcore.h>
#define EMBREE
#endif

enum { RAYS = 20000, ROUNDS = 15 };
#define EYE 1.6f

static Ray rays[RAYS];
static uint32_t hints[RAYS];
static Bvh *bvh, *portable;

static bool sight(int i) {
    return bvh_blocked(bvh, rays[i]);
}

static bool portable_sight(int i) {
    return bvh_blocked(portable, rays[i]);
}

static bool hinted_sight(int i) {
    return bvh_still_blocked(bvh, &rays[i], &hints[i]);
}

static bool first_hit(int i) {
    return bvh_first_hit(bvh, rays[i], &(RayHit){0});
}

static bool sphere(int i) {
    return bvh_first_hit(bvh, (Ray){rays[i].from, rays[i].to, 0.4f}, &(RayHit){0});
}

#ifdef EMBREE
static RTCScene scene;

static void embree_build(TriangleList triangles) {
    RTCDevice device = rtcNewDevice("threads=1");
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    Triangle *corners = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                sizeof(Vec3), 3 * triangles.count);
    uint32_t *indices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                3 * sizeof(uint32_t), triangles.count);
    for (uint32_t i = 0; i < triangles.count; i++) corners[i] = triangles.items[i];
    for (uint32_t i = 0; i < 3 * triangles.count; i++) indices[i] = i;
    rtcCommitGeometry(mesh);
    scene = rtcNewScene(device);
    rtcAttachGeometry(scene, mesh);
    rtcCommitScene(scene);
}

static struct RTCRay embree_ray(int i) {
    Vec3 from = rays[i].from, span = vec3_sub(rays[i].to, from);
    return (struct RTCRay){from.x, from.y, from.z, 0, span.x, span.y, span.z, 0, 1, ~0U, 0, 0};
}

static bool embree_sight(int i) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    struct RTCRay ray = embree_ray(i);
    rtcOccluded1(scene, &context, &ray);
    return ray.tfar < 0;
}

static bool embree_first_hit(int i) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    struct RTCRayHit query = {embree_ray(i), {.geomID = RTC_INVALID_GEOMETRY_ID}};
    rtcIntersect1(scene, &context, &query);
    return query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
}
#endif

static const struct {
    const char *name;
    bool (*cast)(int);
} KINDS[] = {
    {"sight", sight},
    {"portable", portable_sight},
    {"hinted", hinted_sight},
    {"first", first_hit},
    {"sphere", sphere},
#ifdef EMBREE
    {"embree_sight", embree_sight},
    {"embree_first", embree_first_hit},
#endif
};

// Prints each kind's best round. Between rounds the far ends move as a walker does in a tick.
static void time_kinds(const char *set) {
    double best[COUNT_OF(KINDS)];
    int hits[COUNT_OF(KINDS)] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < RAYS; i++) rays[i].to.x += round % 2 ? -0.067f : 0.067f;
        for (size_t k = 0; k < COUNT_OF(KINDS); k++) {
            double start = processor_seconds();
            for (int i = 0; i < RAYS; i++) hits[k] += KINDS[k].cast(i);
            double took = processor_seconds() - start;
            if (round == 0 || took < best[k]) best[k] = took;
        }
    }
    for (size_t k = 0; k < COUNT_OF(KINDS); k++) {
        printf(",\"%s_%s_ns\":%.1f,\"%s_%s_share\":%.5f", set, KINDS[k].name, best[k] * 1e9 / RAYS,
               set, KINDS[k].name, (double)hits[k] / RAYS / ROUNDS);
    }
}

static Vec3 eye_near(Level *level, NavPoint center, Vec3 around, float radius, Random *random) {
    Vec3 point = around;
    navmesh_random_point(level_navmesh(level, DEFAULT_SIZE), center, around, radius, random,
                         &point);
    return vec3_raised(point, EYE);
}

int main(int count, char **words) {
    if (count != 2) log_fatal("usage: rays LEVEL.obj");
    Geometry geometry = read_geometry(words[1]);
    Level *level = level_create(&geometry, DEFAULT_LIMITS, DEFAULT_LIGHTING, 1);
    bvh = level->bvh;
    portable = bvh_build(geometry_triangles(&level->geometry));
    bvh_use_portable(portable);
#ifdef EMBREE
    embree_build(geometry_triangles(&level->geometry));
#endif
    NavMesh *mesh = level_navmesh(level, DEFAULT_SIZE);
    NavPoint center;
    Vec3 middle;
    if (!navmesh_roomiest(mesh, &middle) || !navmesh_locate(mesh, middle, 1, 1, &center))
        log_fatal("the level has no floor");
    float width = vec3_distance(level->geometry.bounds.min, level->geometry.bounds.max);
    Random random = {1};
    for (int i = 0; i < RAYS; i++) rays[i].from = eye_near(level, center, middle, width, &random);

    printf("{\"triangles\":%u", level->geometry.triangles.count);
    for (int i = 0; i < RAYS; i++) rays[i].to = rays[(i + 1) % RAYS].from;
    time_kinds("far");
    for (int i = 0; i < RAYS; i++)
        rays[i].to = eye_near(level, center, vec3_raised(rays[i].from, -EYE), 25, &random);
    time_kinds("near");
    for (int i = 0; i < RAYS; i++) rays[i].to = vec3_raised(middle, EYE);
    time_kinds("siege");
    puts("}");
    return 0;
}
