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

// The same on any one thread, with no cache. Fails if `stop` is set before it has finished.
bool survey_ahead(const Terrain *terrain, const Geometry *geometry, const Bake *bake, float reach,
                  const atomic_bool *stop, FoundLeaps *found);
bool survey_is_cached(const Geometry *geometry, const Bake *bake, float reach);
void survey_keep(const Geometry *geometry, const Bake *bake, float reach, FoundLeaps found);
