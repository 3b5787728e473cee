// An FBX file's materials and textures.
#pragma once

#include "content/fbx/glb.h"

#include <assimp/scene.h>

namespace fbx {

// What a material asks of the vertices that have it.
struct Mapping {
    unsigned set = 0; // of texture coordinates
    aiUVTransform transform;
    bool textured = false;
};

// Adds them all, under the same indices.
std::vector<Mapping> write_materials(const aiScene &scene, Glb &glb);

} // namespace fbx
