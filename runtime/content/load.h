// Reads a model, in the format that its file extension gives. Each of these fills an empty model,
// which the caller frees even after a failure. A texture that cannot be read is a warning.
#pragma once

#include "content/model/model.h"

// For a level, so it must have triangles. The vertices are finite, but may be out of reach until
// they are placed.
bool model_read(Model *model, const char *path, Error *error);
// For a model that is used as it is, and so must lie within MODEL_REACH. It may be only a skeleton
// or clips, with no vertices and no joints.
bool model_load(Model *model, const char *path, Error *error);
// What those two share, for a file that has been read already, which it may rewrite. `path` gives
// its format, and where the files that it names are.
bool model_parse(Model *model, const char *path, Bytes *bytes, Error *error);
