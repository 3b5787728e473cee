// Reads a model, in the format that its file extension gives.
#pragma once

#include "content/model/model.h"

// Reads a .glb, .gltf, .obj or .map file into an empty model, which the caller frees even after a
// failure. A texture that cannot be read is a warning. The vertices are finite, but may be out of
// reach until they are placed.
bool model_read(Model *model, const char *path, Error *error);
// The same for a file that has been read already, which it may rewrite. `path` gives its format,
// and where the files that it names are.
bool model_parse(Model *model, const char *path, Bytes *bytes, Error *error);
// Like `model_read`, for a model that is used as it is, and so must lie within MODEL_REACH.
bool model_load(Model *model, const char *path, Error *error);
