// What Assimp reads of an FBX file: its meshes, skins, blend shapes, materials and textures.
#pragma once

#include "content/fbx/document.h"

#include <assimp/scene.h>

namespace fbx {

// Sets `warning` if a part could not be read. It is called once, and the scene is never freed.
const aiScene &read_scene(const Document &document, std::string &warning);

} // namespace fbx
