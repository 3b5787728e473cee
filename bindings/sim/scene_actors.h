// The meshes of a glTF or FBX level that belong to its actors, such as its doors.
#pragma once

#include "content/geometry.h"

#include <lua.h>

// Gives the table at the top the field `shape`, a kernel.NodeShape, if that node has the property
// `spawn` and meshes. `source` must be what was last placed in `draft`.
void set_node_shape(lua_State *L, const Geometry *draft, const Model *source, uint32_t node,
                    float turn);

// omit(shapes) takes those shapes' triangles out of the level that is being read.
int level_omit(lua_State *L);
