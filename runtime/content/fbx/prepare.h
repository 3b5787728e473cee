// Rewrites an FBX file so that Assimp reads it rightly.
#pragma once

#include "content/fbx/document.h"

namespace fbx {

// Assimp ties things together by name, and names need not differ. So in the result each node and
// blend shape is named by its id, and a shape by its channel's. It has no takes.
std::string prepare_for_assimp(const Document &document);
int64_t id_in(const aiString &name);

} // namespace fbx
