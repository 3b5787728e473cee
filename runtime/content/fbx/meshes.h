// An FBX file's meshes, with their skins and blend shapes.
#pragma once

#include "content/fbx/nodes.h"

#include <assimp/scene.h>

namespace fbx {

// Gives each node that has been written its mesh, and notes its blend shapes.
void write_meshes(const Document &document, const aiScene &scene, Nodes &nodes, Glb &glb);

} // namespace fbx
