// Rays against the level's triangles. A built tree is immutable, so any thread may query it.
#pragma once

#include "collide/shape.h"
#include "content/geometry.h"

typedef struct Bvh Bvh;

// Copies the triangles, which must be finite. There may be none.
Bvh *bvh_build(TriangleList triangles);
void bvh_free(Bvh *bvh);

bool bvh_first_hit(const Bvh *bvh, Ray ray, RayHit *hit);
// Cheaper: stops at any triangle. Sight needs nothing more.
bool bvh_blocked(const Bvh *bvh, Ray ray);
