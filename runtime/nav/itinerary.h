// Chooses which leaps to make on the way to a goal. The walks between them are left to the usual
// searches.
#pragma once

#include "nav/leaps.h"

// Scratch space, good for any mesh.
typedef struct Itinerary Itinerary;

Itinerary *itinerary_create(void);
void itinerary_free(Itinerary *itinerary);

// Gives the link numbers of the leaps on the cheapest way within the table's limits, the last one
// first. They last until the next call. There are none if it is best to walk, or there is no way.
// Adds the polygons that it visited to `work`.
const IndexArray *itinerary_plan(Itinerary *itinerary, const LeapTable *table, const Detour *detour,
                                 NavPoint from, NavPoint to, uint64_t *work);
