// A glTF file's materials and textures.
#include "content/gltf/gltf.h"

#include "content/import/textures.h"
#include "content/model/normal_map.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NEAREST = 9728, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

static bool read_image(Gltf *gltf, const json_t *source, const char *name, int *image) {
    Import *import = gltf->import;
    const char *uri = gltf_text(source, "uri", NULL);
    Bytes bytes;
    ByteSpan span;
    Error error;
    if (!uri) {
        if (!gltf_view(gltf, json_object_get(source, "bufferView"), &span)) return false;
        *image = import_image(import, gltf_text(source, "name", name), span.data, span.size);
    } else if (!name_starts(uri, "data:")) {
        char *path = import_unescape(uri);
        *image = name_ends(import->path, ".fbx") ? import_stray_texture(import, path)
                                                 : import_image_file(import, import->path, path);
        free(path);
    } else if (gltf_read_uri(gltf, uri, &bytes, &error)) {
        *image = import_image(import, name, bytes.data, bytes.size);
        free(bytes.data);
    } else {
        *image = import_lost_image(import, error.message);
    }
    return true;
}

// A texture with no image of its own has one in an extension. Unless that is WebP, decoding it
// fails, naming its format.
static const json_t *source_of(const json_t *texture) {
    const json_t *index = json_object_get(texture, "source");
    if (!index) index = json_object_get(gltf_extension(texture, "EXT_texture_webp"), "source");
    json_t *extensions = json_object_get(texture, "extensions");
    for (void *at = json_object_iter(extensions); at && !index;
         at = json_object_iter_next(extensions, at))
        index = json_object_get(json_object_iter_value(at), "source");
    return index;
}

static Wrap wrap_of(const json_t *sampler, const char *key) {
    uint32_t mode = gltf_whole(json_object_get(sampler, key), 0);
    return mode == CLAMP_TO_EDGE ? WRAP_CLAMP : mode == MIRRORED_REPEAT ? WRAP_MIRROR : WRAP_REPEAT;
}

static Sampler sampler_of(const Gltf *gltf, const json_t *texture) {
    const json_t *sampler =
        json_array_get(json_object_get(gltf->root, "samplers"),
                       gltf_whole(json_object_get(texture, "sampler"), GLTF_NONE));
    return (Sampler){gltf_whole(json_object_get(sampler, "magFilter"), 0) == NEAREST,
                     wrap_of(sampler, "wrapS"), wrap_of(sampler, "wrapT")};
}

static bool use_image(Gltf *gltf, const json_t *source, uint32_t number, Sampler sampler,
                      int *image) {
    ImageUses *uses = &gltf->images[number];
    int *copy = &uses->copies[sampler.blocky][sampler.across][sampler.down];
    if (!*copy) {
        char name[32];
        snprintf(name, sizeof name, "images[%u]", number);
        if (!uses->read && !read_image(gltf, source, name, &uses->first)) return false;
        *copy = 1 + (uses->read ? import_image_copy(gltf->import, name, uses->first) : uses->first);
        uses->read = true;
        gltf->import->model->images.items[*copy - 1].sampler = sampler;
    }
    *image = *copy - 1;
    return true;
}

// Leaves `image` alone if there is no `use` of a texture.
static bool read_texture(Gltf *gltf, const json_t *use, int *image) {
    if (!use) return true;
    const json_t *texture = gltf_item(gltf, "textures", json_object_get(use, "index"));
    if (!texture) return false;
    const json_t *index = source_of(texture);
    if (!index) return true;
    const json_t *source = gltf_item(gltf, "images", index);
    return source &&
           use_image(gltf, source, gltf_whole(index, 0), sampler_of(gltf, texture), image);
}

static void read_mapping(Subject *subject, const json_t *use, Mapping *mapping) {
    const json_t *transform = gltf_extension(use, "KHR_texture_transform");
    mapping->set = gltf_whole(json_object_get(transform, "texCoord"),
                              gltf_whole(json_object_get(use, "texCoord"), 0));
    float offset[2] = {0, 0}, scale[2] = {1, 1},
          angle = gltf_number(subject, transform, "rotation", 0);
    gltf_numbers(subject, transform, "offset", offset, 2);
    gltf_numbers(subject, transform, "scale", scale, 2);
    float c = cosf(angle), s = sinf(angle);
    memcpy(mapping->u, (float[]){c * scale[0], s * scale[1], offset[0]}, sizeof mapping->u);
    memcpy(mapping->v, (float[]){-s * scale[0], c * scale[1], offset[1]}, sizeof mapping->v);
}

static Vec3 read_glow(Subject *subject, const json_t *source) {
    float glow[3] = {0};
    gltf_numbers(subject, source, "emissiveFactor", glow, 3);
    float strength = gltf_number(subject, gltf_extension(source, "KHR_materials_emissive_strength"),
                                 "emissiveStrength", 1);
    return vec3_scale(vec3_saturated(vec3_of(glow[0], glow[1], glow[2])),
                      clampf(strength, 0, 1000));
}

static Material read_factors(Subject *subject, const json_t *source, float opacity) {
    Material material = PLAIN_MATERIAL;
    const char *mode = gltf_text(source, "alphaMode", "");
    if (strcmp(mode, "BLEND") == 0) material.alpha = ALPHA_BLEND;
    if (strcmp(mode, "MASK") == 0) {
        material.alpha = ALPHA_MASK;
        material.cutoff = gltf_number(subject, source, "alphaCutoff", 0.5f);
    }
    if (material.alpha != ALPHA_OPAQUE) material.opacity = clampf(opacity, 0, 1);
    material.two_sided = json_is_true(json_object_get(source, "doubleSided"));
    material.unlit = gltf_extension(source, "KHR_materials_unlit") != NULL;
    if (!material.unlit) material.glow = read_glow(subject, source);
    return material;
}

static bool read_normal_map(Gltf *gltf, Subject *subject, const json_t *use, Surface *surface) {
    if (!use || surface->material.unlit) return true;
    int image = -1;
    float scale = gltf_number(subject, use, "scale", 1);
    read_mapping(subject, use, &surface->normal_mapping);
    if (!subject->ok || !read_texture(gltf, use, &image)) return false;
    material_set_normal_map(&surface->material, gltf->import->model, image, scale);
    return true;
}

bool gltf_surface(Gltf *gltf, const json_t *index, Surface *surface) {
    const json_t *source = index ? gltf_item(gltf, "materials", index) : NULL;
    if (index && !source) return false;
    const json_t *glossy = gltf_extension(source, "KHR_materials_pbrSpecularGlossiness");
    const json_t *base = glossy ? glossy : json_object_get(source, "pbrMetallicRoughness");
    const json_t *texture = json_object_get(base, glossy ? "diffuseTexture" : "baseColorTexture");
    Subject subject = gltf_subject(gltf, "material", source, gltf_whole(index, 0));
    const char *factor = glossy ? "diffuseFactor" : "baseColorFactor";
    float color[4] = {1, 1, 1, 1};
    // Some exporters leave the opacity out.
    gltf_numbers(&subject, base, factor, color,
                 json_array_size(json_object_get(base, factor)) == 3 ? 3 : 4);
    surface->color = vec3_saturated(vec3_of(color[0], color[1], color[2]));
    surface->material = read_factors(&subject, source, color[3]);
    const json_t *glow =
        surface->material.unlit ? NULL : json_object_get(source, "emissiveTexture");
    read_mapping(&subject, texture ? texture : glow, &surface->mapping);
    return subject.ok && read_texture(gltf, texture, &surface->material.image) &&
           read_texture(gltf, glow, &surface->material.glow_image) &&
           read_normal_map(gltf, &subject, json_object_get(source, "normalTexture"), surface);
}
