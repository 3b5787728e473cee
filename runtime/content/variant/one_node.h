// Makes a variant that is only what one node of a scene holds, such as a door in a Blender level.
#pragma once

#include "content/model/model.h"

// Whether the node's own mesh is that of an actor placed at `owner`: it is that node or below it,
// with no other node that has the custom property `spawn` between them.
bool node_belongs_to(const Model *model, uint32_t node, uint32_t owner);

// Keeps the meshes that belong to the node, as they are at rest. They stand on the origin, and face
// +Z as the node does. It has one node then, and no clips or lights.
void keep_one_node(Model *model, const char *name);
