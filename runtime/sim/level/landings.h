// Finds where a walker can step on and off each lift, and links those places on its navmesh.
#pragma once

#include "sim/level/level.h"

// For a mesh that has the level's doors cut into it. It may be assembled afresh.
void landings_link(const Level *level, NavMesh *mesh);
