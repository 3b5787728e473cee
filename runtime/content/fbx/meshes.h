// An FBX file's meshes, with their skins and blend shapes.
#pragma once

#include "content/fbx/materials.h"
#include "content/fbx/nodes.h"

namespace fbx {

// Gives each node that has been written its mesh.
void write_meshes(const aiScene &scene, const Nodes &nodes, const std::vector<Mapping> &mappings,
                  Glb &glb);

} // namespace fbx
