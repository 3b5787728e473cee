#include "content/fbx/nodes.h"

#include <algorithm>
#include <stdexcept>

namespace fbx {

namespace {

constexpr int INHERIT_NO_SCALE = 2;
constexpr double CANDELA_A_WATT = 54.35; // as Blender's glTF exporter has it

template <typename Value> Value setting(const aiMetadata *data, const char *key, Value fallback) {
    if (data) data->Get(key, fallback);
    return fallback;
}

// A file whose axes make no sense is taken as Y up.
Matrix axes_of(const aiMetadata *settings) {
    Matrix axes = scaling(0);
    const std::string names[] = {"CoordAxis", "UpAxis", "FrontAxis"};
    for (unsigned row = 0; row < 3; row++) {
        const int axis = setting<int32_t>(settings, names[row].c_str(), -1);
        const int sign = setting<int32_t>(settings, (names[row] + "Sign").c_str(), 1);
        if (axis >= 0 && axis < 3) axes[row][axis] = sign < 0 ? -1 : 1;
    }
    return axes.Determinant() != 0 ? axes : Matrix();
}

Vector scale_of(const Matrix &m) {
    return {Vector(m.a1, m.b1, m.c1).Length(), Vector(m.a2, m.b2, m.c2).Length(),
            Vector(m.a3, m.b3, m.c3).Length()};
}

// Blender changes units by scaling each topmost node, which would also scale whatever is attached
// to a bone. Gives that scale, or 1 if it does not look like one.
double unit_change(const Matrix &transform) {
    const Vector scale = scale_of(transform);
    const bool uniform = std::abs(scale.y - scale.x) + std::abs(scale.z - scale.x) < 1e-4 * scale.x;
    return uniform && (scale.x > 2 || (scale.x < 0.5 && scale.x > 1e-5)) ? scale.x : 1;
}

Matrix without_parent_scale(Matrix transform, const Vector &scale) {
    for (unsigned row = 0; row < 3; row++) {
        for (unsigned column = 0; column < 3 && scale[row] > 1e-6; column++)
            transform[row][column] /= scale[row];
    }
    return transform;
}

Parts parts_of(const Matrix &transform) {
    Parts parts;
    transform.Decompose(parts.scale, parts.rotation, parts.translation);
    parts.rotation.Normalize();
    for (unsigned axis = 0; axis < 3; axis++) {
        if (std::abs(parts.scale[axis] - 1) < 1e-5) parts.scale[axis] = 1;
    }
    return parts;
}

json_t *json_property(const aiMetadataEntry &entry) {
    switch (entry.mType) {
    case AI_BOOL: return json_boolean(*static_cast<const bool *>(entry.mData));
    case AI_INT32: return json_integer(*static_cast<const int32_t *>(entry.mData));
    case AI_FLOAT: return json_real(*static_cast<const float *>(entry.mData));
    case AI_AISTRING: return json_text(static_cast<const aiString *>(entry.mData)->C_Str());
    case AI_AIVECTOR3D: {
        const auto &vector = *static_cast<const aiVector3D *>(entry.mData);
        return json_numbers({vector.x, vector.y, vector.z});
    }
    default: return nullptr;
    }
}

// Assimp does not say which properties are the user's. The editors' own all have a capital or a
// space in their names, and Aggro's have none.
json_t *custom_properties(const aiMetadata *data) {
    json_t *properties = json_object();
    std::map<std::string, const aiMetadataEntry *> sorted;
    for (unsigned i = 0; data && i < data->mNumProperties; i++)
        sorted[data->mKeys[i].C_Str()] = &data->mValues[i];
    for (const auto &[key, entry] : sorted) {
        if (key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos)
            set(properties, key.c_str(), json_property(*entry));
    }
    return properties;
}

} // namespace

Matrix scaling(double factor) {
    Matrix matrix;
    return Matrix::Scaling(Vector(factor), matrix);
}

std::string helper_role(const aiNode &node) {
    const std::string name = node.mName.C_Str(), mark = "_$AssimpFbx$_";
    const size_t at = name.rfind(mark);
    return at == std::string::npos ? "" : name.substr(at + mark.size());
}

Nodes::Nodes(const aiScene &scene) : scene(scene), axes(axes_of(scene.mMetaData)) {
    Node root;
    root.unit = setting(scene.mMetaData, "UnitScaleFactor", 1.0F) / 100.0;
    if (!(root.unit > 0)) throw std::runtime_error("it is damaged: its unit is not above zero");
    gather(*scene.mRootNode, root);
}

// `node` has what the helpers above `source` have added so far.
void Nodes::gather(const aiNode &source, Node node) {
    const std::string role = helper_role(source);
    if (role.empty()) {
        const int index = static_cast<int>(all.size());
        node.source = &source;
        node.ignores_parent_scale =
            setting<int32_t>(source.mMetaData, "InheritType", 0) == INHERIT_NO_SCALE;
        all.push_back(node);
        if (node.parent == 0) all.back().unit *= unit_change(file_rest(index));
        int &holder = named.emplace(source.mName.C_Str(), index).first->second;
        if (holder == 0 || (all[holder].source->mNumMeshes && !source.mNumMeshes)) holder = index;
        node = Node();
        node.parent = index;
        node.unit = all.back().unit;
    } else if (role.rfind("Geometric", 0) != 0) {
        node.helpers.push_back(&source);
    } else if (role.find("Inverse") == std::string::npos) {
        node.geometric *= Matrix(source.mTransformation);
    }
    for (unsigned i = 0; i < source.mNumChildren; i++) gather(*source.mChildren[i], node);
}

int Nodes::find(const aiString &name) const {
    const auto found = named.find(name.C_Str());
    return found == named.end() ? -1 : found->second;
}

Matrix Nodes::file_rest(int node) const {
    Matrix transform;
    for (const aiNode *helper : all[node].helpers) transform *= Matrix(helper->mTransformation);
    return transform * Matrix(all[node].source->mTransformation);
}

Parts Nodes::convert(int index, const FileTransform &file_transform) const {
    const Node &node = all[index];
    if (node.parent < 0) return parts_of(Matrix());
    Matrix transform = file_transform(index);
    if (node.ignores_parent_scale)
        transform = without_parent_scale(transform, scale_of(file_transform(node.parent)));
    transform = scaling(all[node.parent].unit) * transform * scaling(1 / node.unit);
    return parts_of(node.parent == 0 ? axes * transform : transform);
}

void Nodes::write(Glb &glb) const {
    for (int i = 0; i < static_cast<int>(all.size()); i++) {
        const aiNode &source = *all[i].source;
        const auto [t, r, s] = convert(i, [this](int node) { return file_rest(node); });
        const bool yields_name = source.mNumMeshes && !all[find(source.mName)].source->mNumMeshes;
        json_t *node = json_object();
        set(node, "name",
            json_text(source.mName.C_Str() + std::string(yields_name ? "_mesh" : "")));
        set(node, "translation", json_numbers({t.x, t.y, t.z}));
        set(node, "rotation", json_numbers({r.x, r.y, r.z, r.w}));
        set(node, "scale", json_numbers({s.x, s.y, s.z}));
        set(node, "extras", custom_properties(source.mMetaData));
        glb.add("nodes", node);
        if (i == 0) continue;
        json_array_append_new(list_in(glb.item("nodes", all[i].parent), "children"),
                              json_integer(i));
    }
    glb.add("scenes", json_pack("{s[i]}", "nodes", 0));
    write_lights(glb);
}

void Nodes::write_lights(Glb &glb) const {
    json_t *lights = json_array();
    for (unsigned i = 0; i < scene.mNumLights; i++) {
        const aiLight &light = *scene.mLights[i];
        const aiColor3D color = light.mColorDiffuse;
        const double watts = std::max({color.r, color.g, color.b});
        if (!(watts > 0) || light.mType == aiLightSource_DIRECTIONAL) continue;
        set(glb.item("nodes", find(light.mName)), "extensions",
            json_pack("{s{si}}", "KHR_lights_punctual", "light", int(json_array_size(lights))));
        json_array_append_new(
            lights, json_pack("{sssosf}", "type", "point", "color",
                              json_numbers({color.r / watts, color.g / watts, color.b / watts}),
                              "intensity", watts * CANDELA_A_WATT));
    }
    set(glb.root, "extensions", json_pack("{s{so}}", "KHR_lights_punctual", "lights", lights));
}

} // namespace fbx
