// Reads an FBX file's textures. Its paths are those of its author's disk, and often name the
// painting, such as a .psd, when only a picture of it was handed on.
#pragma once

#include "content/import/import.h"

// Like `import_image_file`, but it tries the places and endings that docs/assets.md lists.
int import_stray_texture(Import *import, const char *path);
