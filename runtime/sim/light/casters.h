// Which of a level's triangles cast shadows. That goes by how they look, and not by whether they
// are in the way: an invisible wall casts none, and an intangible one does.
#pragma once

#include "content/geometry.h"

typedef ARRAY(Triangle) TriangleArray;

// Each gives a heap array. What glows or can be seen through hides no lamp.
TriangleArray casters_for_lamps(const Model *model);
// The opaque triangles that those leave out, which do hide the sun.
TriangleArray casters_for_sun_alone(const Model *model);
