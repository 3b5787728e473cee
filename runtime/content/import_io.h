// Lets Assimp read a model and the files beside it through `files.h`, so a mod's model reaches
// nothing outside that mod.
#pragma once

#include "content/files.h"

#include <assimp/scene.h>

// Triangulated, with normals, and with every index in range. Release with `aiReleaseImport`.
const struct aiScene *import_scene(const char *path, Error *error);

// Reads a file that the model at `path` names, relative to itself and perhaps percent-encoded.
bool import_read_sibling(const char *path, const char *relative, Bytes *bytes, Error *error);
