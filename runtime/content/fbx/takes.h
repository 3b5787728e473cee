// An FBX file's takes, as clips that start at 0.
#pragma once

#include "content/fbx/nodes.h"

namespace fbx {

// Comes after the meshes are written.
void write_takes(const aiScene &scene, const Nodes &nodes, Glb &glb);

} // namespace fbx
