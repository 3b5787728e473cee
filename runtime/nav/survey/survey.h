// Finds every leap that walkers of one size could make on a level, whatever their limits.
#pragma once

#include "nav/survey/course.h"

// In metres. No wider gap is looked across.
#define WIDEST_LEAP 20.0f

// The smallest of a short ladder of gaps that holds `across`, so that most walkers share a survey.
float survey_reach(float across);

// The result depends on nothing but the geometry, the size, the limits and `reach`: not on threads,
// nor on doors. That of a slow survey is kept in the user's cache.
FoundLeaps survey_leaps(const Terrain *terrain, const Geometry *geometry, const Bake *bake,
                        float reach, int threads);
