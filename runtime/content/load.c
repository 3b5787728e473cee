#include "content/load.h"

#include "content/gltf/gltf.h"
#include "content/import/converter.h"
#include "content/map/map.h"
#include "content/model/skin.h"
#include "content/obj/obj.h"
#include "content/rig/guess.h"
#include "files/extensions.h"

#include <stdlib.h>

static bool fbx_read(Import *import, const Bytes *bytes) {
    Bytes glb;
    bool ok = import_convert(import, JOB_FBX, bytes, &glb) && gltf_read(import, &glb);
    free(glb.data);
    return ok;
}

bool model_parse(Model *model, const char *path, Bytes *bytes, Error *error) {
    Import import = {.model = model, .path = path, .error = error};
    model->settings.kind = EXTRA_TABLE;
    if (!content_expect(path, CONTENT_MODEL, error)) return false;
    bool read = name_ends(path, ".obj")   ? obj_read(&import, bytes)
                : name_ends(path, ".map") ? map_read(&import, bytes, NULL)
                : name_ends(path, ".fbx") ? fbx_read(&import, bytes)
                                          : gltf_read(&import, bytes);
    return read && (model->indices.count || model->clips.count || import.has_skeleton ||
                    error_set(error, "%s has no triangles", path));
}

static bool read_file(Model *model, const char *path, Error *error) {
    Bytes bytes;
    bool ok = files_read(path, &bytes, error) && model_parse(model, path, &bytes, error);
    free(bytes.data);
    return ok;
}

bool model_read(Model *model, const char *path, Error *error) {
    return read_file(model, path, error) &&
           (model->indices.count || error_set(error, "%s has no triangles, only %s", path,
                                              model->clips.count ? "clips" : "a skeleton"));
}

bool model_load(Model *model, const char *path, Error *error) {
    if (!read_file(model, path, error)) return false;
    model->humanoid = humanoid_guess(model, &model->humanoid);
    Bounds bounds = model_bounds(model);
    bool within = !model->vertices.count ||
                  (vec3_within(bounds.min, MODEL_REACH) && vec3_within(bounds.max, MODEL_REACH));
    for (uint32_t i = 0; i < model->nodes.count; i++)
        within &= vec3_within(model->nodes.items[i].position, MODEL_REACH);
    return within ||
           error_set(error, "%s reaches more than %g m from its origin", path, MODEL_REACH);
}
