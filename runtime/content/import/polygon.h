// Adds flat polygons to a model that is being read.
#pragma once

#include "content/import/import.h"

// The corners go counter-clockwise seen from the front, and may be concave. Any that has no normal
// gets the polygon's.
bool import_polygon(Import *import, const Vertex *corners, uint32_t count);
