// Turns an FBX file into glTF. This folder is part of the converter, and not of
// the game's own program. Failures are thrown, in words for the user.
#pragma once

#include <string>

namespace fbx {

// The result is in metres with Y up, under a root that changes nothing. It names outside textures
// as the file does. `warning` is set if a part of the file could not be read.
std::string to_glb(const std::string &file, std::string &warning);

} // namespace fbx
