// The model of an entity that is made of brushes, and becomes an actor.
#pragma once

#include "content/map/map.h"

// Adds one to the map's `cutting`, unless it has nothing to draw. Its brushes must be classified.
bool cutout_add(Map *map, const MapEntity *entity, uint32_t node);
