// A VRM file's own table of which node plays which humanoid part. Entries that cannot be used are
// passed over.
#include "content/gltf/gltf.h"

#include <ctype.h>
#include <string.h>

// Such as "leftUpperArm".
static HumanBone bone_of(const char *camel_case) {
    char name[64] = "";
    size_t length = 0;
    for (const char *at = camel_case; *at && length + 2 < sizeof name; at++) {
        if (isupper((unsigned char)*at)) name[length++] = '_';
        name[length++] = (char)tolower((unsigned char)*at);
    }
    return bone_named(name);
}

// Before 1.0, a thumb's joints had the names of any finger's.
static HumanBone old_bone_of(const char *name) {
    for (BodySide side = 0; side < SIDE_COUNT; side++) {
        const char *thumb = side == SIDE_LEFT ? "leftThumb" : "rightThumb";
        if (strncmp(name, thumb, strlen(thumb)) != 0) continue;
        const char *joint = name + strlen(thumb);
        if (strcmp(joint, "Proximal") == 0) return bone_on(side, BONE_LEFT_THUMB);
        if (strcmp(joint, "Intermediate") == 0) return bone_on(side, BONE_LEFT_THUMB) + 1;
    }
    return bone_of(name);
}

static void add_bone(const Gltf *gltf, HumanBone bone, const json_t *entry) {
    uint32_t number = gltf_whole(json_object_get(entry, "node"), GLTF_NONE);
    if (bone < BONE_COUNT && number < gltf_count(gltf, "nodes") &&
        gltf->node_of[number] != GLTF_NONE)
        humanoid_set(&gltf->import->model->humanoid, bone, gltf->node_of[number]);
}

static json_t *table_in(const Gltf *gltf, const char *extension) {
    return json_object_get(json_object_get(gltf_extension(gltf->root, extension), "humanoid"),
                           "humanBones");
}

void gltf_add_humanoid(const Gltf *gltf) {
    const json_t *list = table_in(gltf, "VRM");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        add_bone(gltf, old_bone_of(gltf_text(entry, "bone", "")), entry);
    }
    json_t *table = table_in(gltf, "VRMC_vrm");
    if (!table) table = table_in(gltf, "VRMC_vrm_animation");
    for (void *at = json_object_iter(table); at; at = json_object_iter_next(table, at))
        add_bone(gltf, bone_of(json_object_iter_key(at)), json_object_iter_value(at));
}
