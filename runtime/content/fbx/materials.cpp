#include "content/fbx/materials.h"

#include <algorithm>
#include <cstring>
#include <map>

namespace fbx {

namespace {

struct Texture {
    aiTextureType type = aiTextureType_NONE;
    std::string path; // or "*N" for the file's Nth embedded one

    explicit operator bool() const {
        return !path.empty();
    }
};

// The first that it has. Each editor's materials have their own names for one use.
Texture texture_of(const aiMaterial &material, std::initializer_list<aiTextureType> types) {
    for (const aiTextureType type : types) {
        aiString path;
        if (material.GetTexture(type, 0, &path) == aiReturn_SUCCESS && path.length)
            return {type, path.C_Str()};
    }
    return {};
}

std::string escaped(const std::string &path) {
    std::string uri;
    for (const char letter : path)
        uri += letter == '%' ? "%25" : letter == ':' ? "%3A" : std::string(1, letter);
    return uri;
}

// Many files have a normal map in the place of a map of heights.
bool names_normal_map(const aiScene &scene, const Texture &texture) {
    const aiTexture *embedded = scene.GetEmbeddedTexture(texture.path.c_str());
    const char *name =
        aiScene::GetShortFilename(embedded ? embedded->mFilename.C_Str() : texture.path.c_str());
    return strcasestr(name, "norm") || strcasestr(name, "nrm") || strcasestr(name, "_n.");
}

class Writer {
  public:
    Writer(const aiScene &scene, Glb &glb) : scene(scene), glb(glb) {
    }

    Mapping write(const aiMaterial &source) {
        const Texture base = texture_of(source, {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR});
        json_t *material = json_pack("{sb}", "doubleSided", true);
        write_base(source, base, material);
        write_glow(source, material);
        write_normals(source, material);
        glb.add("materials", material);
        Mapping mapping;
        mapping.textured = bool(base);
        int set = 0;
        source.Get(AI_MATKEY_UVWSRC(base.type, 0), set);
        source.Get(AI_MATKEY_UVTRANSFORM(base.type, 0), mapping.transform);
        mapping.set = std::max(set, 0);
        return mapping;
    }

  private:
    json_t *use(const Texture &texture) {
        const aiTexture *embedded = scene.GetEmbeddedTexture(texture.path.c_str());
        const auto [entry, is_new] = added.try_emplace({embedded, embedded ? "" : texture.path});
        if (is_new) {
            json_t *image = json_object();
            if (embedded) {
                set(image, "name", json_text(aiScene::GetShortFilename(embedded->mFilename.data)));
                set(image, "bufferView", glb.add_view(embedded->pcData, embedded->mWidth));
            } else {
                set(image, "uri", json_text(escaped(texture.path)));
            }
            entry->second =
                glb.add("textures", json_pack("{si}", "source", glb.add("images", image)));
        }
        return json_pack("{si}", "index", entry->second);
    }

    // In FBX a texture takes the colour's place, and is not multiplied by it.
    void write_base(const aiMaterial &source, const Texture &base, json_t *material) {
        aiColor4D color(0.8F);
        source.Get(AI_MATKEY_COLOR_DIFFUSE, color);
        source.Get(AI_MATKEY_BASE_COLOR, color);
        if (base) color = aiColor4D(1);
        float opacity = 1;
        source.Get(AI_MATKEY_OPACITY, opacity);
        const bool cut_out = base && texture_of(source, {aiTextureType_OPACITY});
        // Exporters disagree on which way transparency runs, and nobody means a mesh to vanish.
        const bool blended = !cut_out && opacity > 0.001F && opacity < 0.999F;
        json_t *surface = json_object();
        set(surface, "baseColorFactor",
            json_numbers({color.r, color.g, color.b, blended ? opacity : 1}));
        if (base) set(surface, "baseColorTexture", use(base));
        set(material, "pbrMetallicRoughness", surface);
        set(material, "alphaMode", json_string(cut_out ? "MASK" : blended ? "BLEND" : "OPAQUE"));
    }

    void write_glow(const aiMaterial &source, json_t *material) {
        const Texture glow =
            texture_of(source, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR});
        aiColor4D color(0);
        source.Get(AI_MATKEY_COLOR_EMISSIVE, color);
        if (glow) color = aiColor4D(1);
        if (glow) set(material, "emissiveTexture", use(glow));
        set(material, "emissiveFactor", json_numbers({color.r, color.g, color.b}));
    }

    void write_normals(const aiMaterial &source, json_t *material) {
        const Texture map = texture_of(
            source, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT});
        if (map && (map.type != aiTextureType_HEIGHT || names_normal_map(scene, map)))
            set(material, "normalTexture", use(map));
    }

    const aiScene &scene;
    Glb &glb;
    std::map<std::pair<const aiTexture *, std::string>, int> added;
};

} // namespace

std::vector<Mapping> write_materials(const aiScene &scene, Glb &glb) {
    Writer writer(scene, glb);
    std::vector<Mapping> mappings(scene.mNumMaterials);
    for (unsigned i = 0; i < scene.mNumMaterials; i++)
        mappings[i] = writer.write(*scene.mMaterials[i]);
    return mappings;
}

} // namespace fbx
