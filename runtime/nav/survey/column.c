#include "nav/survey/column.h"

// A navmesh may come a little nearer to a wall than its radius, so the body is slimmer than that.
#define SLIM 0.75f
#define SHORT 0.95f
#define SPACING 1.6f // between spheres, in radii

static float sphere_radius(NavSize size) {
    return minf(SLIM * size.radius, (SHORT * size.height - SOLE) / 2);
}

static bool spheres_hit(const Column *column, Segment feet, float extra) {
    float radius = sphere_radius(column->size), low = SOLE + radius,
          high = SHORT * column->size.height + extra - radius;
    int gaps = (int)ceilf((high - low) / (SPACING * radius));
    for (int i = 0; i <= gaps; i++) {
        float height = i ? lerpf(low, high, (float)i / (float)gaps) : low;
        Ray ray = {vec3_raised(feet.from, height), vec3_raised(feet.to, height), radius};
        if (column->hits(column->context, ray)) return true;
    }
    return false;
}

// One that is wider than it is tall has a column at each side too.
bool column_hits(const Column *column, Segment feet, float extra) {
    if (spheres_hit(column, feet, extra)) return true;
    float spare = SLIM * column->size.radius - sphere_radius(column->size);
    Vec3 along = vec3_normalized(vec3_flat(vec3_sub(feet.to, feet.from)));
    for (int side = -1; spare > 0.05f && side <= 1; side += 2) {
        Vec3 aside = vec3_scale((Vec3){along.z, 0, -along.x}, (float)side * spare);
        if (spheres_hit(column, (Segment){vec3_add(feet.from, aside), vec3_add(feet.to, aside)},
                        extra))
            return true;
    }
    return false;
}

// What is near the floor, the navmesh has seen to.
bool column_hits_rising(const Column *column, Vec3 floor, float height) {
    float radius = sphere_radius(column->size), head = SHORT * column->size.height - radius;
    Ray ray = {vec3_raised(floor, maxf(head, 1.5f * radius)),
               {floor.x, height + head + ARC_ROOM, floor.z},
               radius};
    return column->hits(column->context, ray);
}

bool column_hits_course(const Column *column, Segment ends, float hurdle) {
    float top = maxf(ends.from.y, ends.to.y) + hurdle;
    Segment over = {{ends.from.x, top, ends.from.z}, {ends.to.x, top, ends.to.z}};
    return column_hits_rising(column, ends.from, top) || column_hits_rising(column, ends.to, top) ||
           column_hits(column, over, ARC_ROOM);
}
