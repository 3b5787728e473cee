// Rays against the level's triangles. A built tree is immutable, so any thread may query it.
// Every answer is, bit for bit, that of trying each triangle with `cast_triangle`; of those that
// are hit at the same distance, the last counts. So none depends on the tree or on the processor.
#pragma once

#include "collide/shape.h"
#include "content/geometry.h"

typedef struct Bvh Bvh;

// Copies the triangles, which must be finite. There may be none.
Bvh *bvh_build(TriangleList triangles);
void bvh_free(Bvh *bvh);

// Makes it use plain C from now on, as it does on a processor without AVX2.
void bvh_use_portable(Bvh *bvh);

bool bvh_first_hit(const Bvh *bvh, Ray ray, RayHit *hit);
// Cheaper: stops at any triangle. Sight needs nothing more.
bool bvh_blocked(const Bvh *bvh, Ray ray);
// Cheaper again for a ray like an earlier one, since it starts with whatever blocked that. Keep
// `hint` from call to call. Any value is safe, even another tree's, and none changes the answer.
bool bvh_still_blocked(const Bvh *bvh, const Ray *ray, uint32_t *hint);

// Returns whether to go on.
typedef bool BvhVisitor(void *context, const Triangle *triangle);
// Calls it once for each triangle whose bounds overlap these, in an order that the triangles fix.
void bvh_visit(const Bvh *bvh, Bounds bounds, BvhVisitor *visit, void *context);
