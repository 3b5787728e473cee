#include "content/fbx/meshes.h"

#include "content/fbx/materials.h"
#include "content/fbx/prepare.h"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <unordered_map>

namespace fbx {

namespace {

// Assimp gives each corner of each face its own vertex. Those with the same bytes become one.
struct Vertex {
    aiVector3D position, normal;
    aiVector2D coordinates;
    aiVector3D color;
    std::array<uint32_t, 4> joints{};
    std::array<float, 4> weights{};
    uint32_t shapes = 0; // a hash of where they move it, so that shut lips can part
};
static_assert(sizeof(Vertex) == 20 * sizeof(float), "it is compared as bytes");

template <typename Value> std::string_view bytes_of(const Value &value) {
    return {reinterpret_cast<const char *>(&value), sizeof value};
}

// Assimp lists a channel's in-between shapes before its full one, all under one name.
std::vector<const aiAnimMesh *> shapes_of(const aiMesh &mesh) {
    std::vector<const aiAnimMesh *> shapes;
    for (unsigned i = 0; i < mesh.mNumAnimMeshes; i++) {
        if (i && mesh.mAnimMeshes[i]->mName == shapes.back()->mName) shapes.pop_back();
        shapes.push_back(mesh.mAnimMeshes[i]);
    }
    return shapes;
}

// Beside a texture they are more often masks for a shader, and all black is a layer left unused.
bool is_painted(const aiMesh &mesh, const Mapping &mapping) {
    const aiColor4D *colors = mesh.mColors[0];
    return colors && !mapping.textured &&
           std::any_of(colors, colors + mesh.mNumVertices,
                       [](const aiColor4D &color) { return color.r + color.g + color.b > 0; });
}

float to_linear(float part) {
    return part <= 0.04045F ? part / 12.92F : std::pow((part + 0.055F) / 1.055F, 2.4F);
}

// FBX's V runs upwards, and glTF's downwards.
aiVector2D mapped(const aiVector3D &given, const aiUVTransform &by) {
    return {given.x * by.mScaling.x + by.mTranslation.x,
            1 - (given.y * by.mScaling.y + by.mTranslation.y)};
}

void add_weight(Vertex &vertex, uint32_t joint, float weight) {
    const auto lightest = std::min_element(vertex.weights.begin(), vertex.weights.end());
    if (!(weight > *lightest)) return;
    *lightest = weight;
    vertex.joints[lightest - vertex.weights.begin()] = joint;
}

// Shops give a mesh several levels of detail, as Rock_LOD0, Rock_LOD1 and so on.
bool is_lesser_detail(std::string name, const std::set<std::string> &names) {
    const size_t at = name.rfind("LOD");
    if (at == std::string::npos || at + 4 != name.size()) return false;
    if (name.back() < '1' || name.back() > '9') return false;
    name.back() = '0';
    return names.count(name);
}

// For all the meshes of one node.
class Writer {
  public:
    Writer(const Document &document, Nodes &nodes, int node, Glb &glb)
        : document(document), nodes(nodes), node(node), glb(glb),
          to_node(scaling(Vector(nodes.all[node].unit)) * nodes.all[node].geometric), turn(to_node),
          turn_normal(aiMatrix3x3(Matrix(nodes.all[node].geometric).Inverse().Transpose())) {
    }

    void write(const aiScene &scene, const aiNode &source, const std::vector<Mapping> &mappings) {
        for (unsigned i = 0; i < source.mNumMeshes; i++)
            skinned |= scene.mMeshes[source.mMeshes[i]]->HasBones();
        for (unsigned i = 0; i < source.mNumMeshes; i++) {
            const aiMesh &part = *scene.mMeshes[source.mMeshes[i]];
            write_primitive(part, mappings.at(part.mMaterialIndex));
        }
        write_shape_names();
        set(glb.item("nodes", node), "mesh", glb.add("meshes", mesh));
        if (joints.empty()) return;
        set(skin, "inverseBindMatrices", glb.add_accessor(binds, 16));
        set(glb.item("nodes", node), "skin", glb.add("skins", skin));
    }

  private:
    // `offset` is from the mesh's node to the bone, in the file's units.
    uint32_t joint_for(int bone, const Matrix &offset) {
        const auto [entry, is_new] = joints.emplace(bone, joints.size());
        if (!is_new) return entry->second;
        json_array_append_new(list_in(skin, "joints"), json_integer(bone));
        Matrix bind = scaling(Vector(nodes.all[bone].unit)) * offset *
                      scaling(Vector(1 / nodes.all[node].unit));
        bind.Transpose();
        for (unsigned i = 0; i < 16; i++) binds.push_back(static_cast<float>(bind[i / 4][i % 4]));
        return entry->second;
    }

    // A vertex that no bone holds stays with the mesh's own node.
    void bind(const aiMesh &part, std::vector<Vertex> &vertices) {
        for (unsigned i = 0; i < part.mNumBones; i++) {
            const aiBone &bone = *part.mBones[i];
            const int holder = nodes.find(id_in(bone.mName));
            if (holder < 0 || !bone.mNumWeights) continue;
            const uint32_t joint = joint_for(holder, bone.mOffsetMatrix);
            for (unsigned k = 0; k < bone.mNumWeights; k++)
                add_weight(vertices.at(bone.mWeights[k].mVertexId), joint,
                           bone.mWeights[k].mWeight);
        }
        for (Vertex &vertex : vertices) {
            if (vertex.weights[0] == 0) add_weight(vertex, joint_for(node, Matrix()), 1);
        }
    }

    std::vector<Vertex> read_vertices(const aiMesh &part, const Mapping &mapping) {
        const aiVector3D *coordinates =
            part.mTextureCoords[part.HasTextureCoords(mapping.set) ? mapping.set : 0];
        const aiColor4D *colors = part.mColors[0];
        std::vector<Vertex> vertices(part.mNumVertices);
        for (unsigned i = 0; i < part.mNumVertices; i++) {
            Vertex &vertex = vertices[i];
            vertex.position = to_node * Vector(part.mVertices[i]);
            if (part.mNormals) vertex.normal = turn_normal * part.mNormals[i];
            if (coordinates) vertex.coordinates = mapped(coordinates[i], mapping.transform);
            if (colors)
                vertex.color = {to_linear(colors[i].r), to_linear(colors[i].g),
                                to_linear(colors[i].b)};
            for (unsigned k = 0; k < part.mNumAnimMeshes; k++) {
                const std::string_view place = bytes_of(part.mAnimMeshes[k]->mVertices[i]);
                vertex.shapes = 31 * vertex.shapes + std::hash<std::string_view>()(place);
            }
        }
        if (skinned) bind(part, vertices);
        return vertices;
    }

    // Fills `kept` with one of each set of like vertices, and gives indices into that.
    std::vector<uint32_t> weld(const aiMesh &part, const std::vector<Vertex> &vertices) {
        std::unordered_map<std::string_view, uint32_t> seen(vertices.size());
        std::vector<uint32_t> indices;
        const bool mirrored = to_node.Determinant() < 0;
        kept.clear();
        for (const aiFace *face = part.mFaces; face < part.mFaces + part.mNumFaces; face++) {
            for (unsigned k = 0; k < 3 && face->mNumIndices == 3; k++) {
                const unsigned corner = face->mIndices[mirrored ? 2 - k : k];
                const auto [entry, is_new] =
                    seen.try_emplace(bytes_of(vertices.at(corner)), kept.size());
                if (is_new) kept.push_back(corner);
                indices.push_back(entry->second);
            }
        }
        return indices;
    }

    // The numbers that `value_at` gives for each vertex that is kept.
    template <typename Number, typename Getter> std::vector<Number> column(Getter value_at) const {
        const size_t width = sizeof value_at(0) / sizeof(Number);
        std::vector<Number> numbers(width * kept.size());
        for (size_t i = 0; i < kept.size(); i++) {
            const auto value = value_at(kept[i]);
            memcpy(&numbers[width * i], &value, sizeof value);
        }
        return numbers;
    }

    json_t *write_attributes(const aiMesh &part, const Mapping &mapping,
                             const std::vector<Vertex> &vertices) {
        json_t *attributes = json_object();
        const auto add = [&](const char *name, auto number, auto member) {
            const auto numbers =
                column<decltype(number)>([&](unsigned i) { return vertices[i].*member; });
            set(attributes, name, glb.add_accessor(numbers, int(numbers.size() / kept.size())));
        };
        add("POSITION", float(), &Vertex::position);
        add("TEXCOORD_0", float(), &Vertex::coordinates);
        if (part.mNormals) add("NORMAL", float(), &Vertex::normal);
        if (is_painted(part, mapping)) add("COLOR_0", float(), &Vertex::color);
        if (skinned) add("JOINTS_0", uint32_t(), &Vertex::joints);
        if (skinned) add("WEIGHTS_0", float(), &Vertex::weights);
        return attributes;
    }

    json_t *write_shape(const aiMesh &part, const aiAnimMesh &shape) {
        json_t *target = json_object();
        set(target, "POSITION", glb.add_sparse_accessor(column<float>([&](unsigned i) {
            return turn * (shape.mVertices[i] - part.mVertices[i]);
        })));
        if (!part.mNormals || !shape.mNormals) return target;
        set(target, "NORMAL", glb.add_sparse_accessor(column<float>([&](unsigned i) {
            const aiVector3D change = shape.mNormals[i] - part.mNormals[i];
            return change.Length() > 1e-4F ? turn_normal * change : aiVector3D();
        })));
        return target;
    }

    void write_primitive(const aiMesh &part, const Mapping &mapping) {
        const std::vector<Vertex> vertices = read_vertices(part, mapping);
        const std::vector<uint32_t> indices = weld(part, vertices);
        if (indices.empty()) return;
        json_t *primitive = json_object();
        set(primitive, "attributes", write_attributes(part, mapping, vertices));
        set(primitive, "indices", glb.add_accessor(indices, 1));
        set(primitive, "material", static_cast<int>(part.mMaterialIndex));
        nodes.all[node].shapes.clear();
        for (const aiAnimMesh *shape : shapes_of(part)) {
            const Object *channel = document.object(id_in(shape->mName));
            if (!channel || !channel->element) continue;
            json_array_append_new(list_in(primitive, "targets"), write_shape(part, *shape));
            nodes.all[node].shapes.push_back(channel);
        }
        json_array_append_new(list_in(mesh, "primitives"), primitive);
    }

    void write_shape_names() {
        json_t *names = json_array();
        std::vector<double> weights;
        for (const Object *shape : nodes.all[node].shapes) {
            json_array_append_new(names, json_text(shape->name));
            weights.push_back(rest_percent(*shape) / 100);
        }
        set(mesh, "extras", json_pack("{so}", "targetNames", names));
        set(mesh, "weights", json_numbers(weights));
    }

    const Document &document;
    Nodes &nodes;
    const int node;
    Glb &glb;
    const Matrix to_node;
    const aiMatrix3x3 turn, turn_normal;
    json_t *const mesh = json_object(), *const skin = json_object();
    bool skinned = false;
    std::map<int, uint32_t> joints; // by node
    std::vector<float> binds;
    std::vector<unsigned> kept;
};

} // namespace

void write_meshes(const Document &document, const aiScene &scene, Nodes &nodes, Glb &glb) {
    const std::vector<Mapping> mappings = write_materials(scene, glb);
    std::set<std::string> names;
    for (const Node &node : nodes.all) names.insert(node.source->name);
    for (std::vector<const aiNode *> waiting = {scene.mRootNode}; !waiting.empty();) {
        const aiNode &source = *waiting.back();
        waiting.pop_back();
        waiting.insert(waiting.end(), source.mChildren, source.mChildren + source.mNumChildren);
        const int node = nodes.find(id_in(source.mName));
        if (node > 0 && source.mNumMeshes && !is_lesser_detail(nodes.all[node].source->name, names))
            Writer(document, nodes, node, glb).write(scene, source, mappings);
    }
}

} // namespace fbx
