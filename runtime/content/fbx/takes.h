// An FBX file's takes, as clips that start at 0.
#pragma once

#include "content/fbx/nodes.h"

namespace fbx {

// Comes after the meshes are written. A take that keys nothing is left out.
void write_takes(const Document &document, const Nodes &nodes, Glb &glb);

} // namespace fbx
