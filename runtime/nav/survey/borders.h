// Looks outwards from the edges of a navmesh for other ground, and measures the leaps to it.
#pragma once

#include "nav/outlines.h"
#include "nav/survey/course.h"

typedef struct {
    Terrain terrain;
    const Detour *detour;
    const Outline *outlines;
    float reach; // the widest gap to look across
} Survey;

// In metres, up or down.
#define TALLEST_LEAP 50.0f

// Appends the leaps from one polygon, to a heap array. Any thread may ask.
void borders_survey(const Survey *survey, uint32_t poly_index, FoundLeaps *found);
