#include "content/fbx/nodes.h"

#include <algorithm>
#include <set>
#include <stdexcept>

namespace fbx {

namespace {

constexpr int DEEPEST = 1000, INHERIT_NO_SCALE = 2, DIRECTIONAL_LIGHT = 1;
// Blender writes a lamp's watts times 100, and gives glTF 54.35 candela for each.
constexpr double CANDELA_AN_INTENSITY = 0.5435;

// A file whose axes make no sense is taken as Y up.
Matrix axes_of(const Properties &settings) {
    Matrix axes = scaling(Vector(0));
    const std::string names[] = {"CoordAxis", "UpAxis", "FrontAxis"};
    for (unsigned row = 0; row < 3; row++) {
        const double sign = settings.number(names[row] + "Sign") < 0 ? -1 : 1;
        for (unsigned axis = 0; axis < 3; axis++)
            axes[row][axis] = settings.number(names[row], row) == axis ? sign : 0;
    }
    return axes.Determinant() != 0 ? axes : Matrix();
}

Matrix moving(const Vector &by) {
    Matrix matrix;
    return Matrix::Translation(by, matrix);
}

Matrix turning(const Vector &degrees, std::string_view order = "XYZ") {
    Matrix all, one;
    for (const char letter : order) {
        const unsigned index = letter - 'X';
        Vector axis;
        axis[index] = 1;
        if (degrees[index] != 0)
            all = Matrix::Rotation(degrees[index] * M_PI / 180, axis, one) * all;
    }
    return all;
}

const char *order_of(double number) {
    static const char *const ORDERS[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    return ORDERS[number > 0 && number < std::size(ORDERS) ? static_cast<int>(number) : 0];
}

Node read_node(const Object &source) {
    const Properties &given = source.properties;
    const Properties turns = given.number("RotationActive") != 0 ? given : Properties();
    const Vector turn_pivot = given.vector("RotationPivot");
    const Vector scale_pivot = given.vector("ScalingPivot");
    Node node;
    node.source = &source;
    for (int motion = 0; motion < MOTIONS; motion++)
        node.rest[motion] = given.vector(MOTION_NAMES[motion], Vector(motion == SCALING));
    node.order = order_of(turns.number("RotationOrder"));
    node.before_turn =
        moving(given.vector("RotationOffset") + turn_pivot) * turning(turns.vector("PreRotation"));
    node.before_scale = turning(turns.vector("PostRotation")).Transpose() *
                        moving(given.vector("ScalingOffset") + scale_pivot - turn_pivot);
    node.last = moving(-scale_pivot);
    node.geometric = moving(given.vector("GeometricTranslation")) *
                     turning(given.vector("GeometricRotation")) *
                     scaling(given.vector("GeometricScaling", Vector(1)));
    node.ignores_parent_scale = given.number("InheritType") == INHERIT_NO_SCALE;
    return node;
}

// Blender changes units by scaling each topmost node, which would also scale whatever is attached
// to a bone. Gives that scale, or 1 if it does not look like one.
double unit_change(const Vector &scale) {
    const bool uniform = std::abs(scale.y - scale.x) + std::abs(scale.z - scale.x) < 1e-4 * scale.x;
    return uniform && (scale.x > 2 || (scale.x < 0.5 && scale.x > 1e-5)) ? scale.x : 1;
}

// How much a parent's scale lengthens an axis of its child, or 1 if it leaves nothing of it.
double stretch(const Vector &scale, const Matrix &child, unsigned axis) {
    const double length =
        Vector(child[0][axis] * scale.x, child[1][axis] * scale.y, child[2][axis] * scale.z)
            .Length();
    return length > 0 ? length : 1;
}

json_t *json_property(const Element &property) {
    const std::string_view type = property.text(PROPERTY_TYPE);
    const auto number = [&](int index) { return property.number(PROPERTY_VALUE + index); };
    if (type == "KString") return json_text(std::string(property.text(PROPERTY_VALUE)));
    if (type == "bool" || type == "Bool") return json_boolean(number(0) != 0);
    if (property.values.size() != PROPERTY_VALUE + 3) return json_real(number(0));
    return json_numbers({number(0), number(1), number(2)});
}

// Editors mark some of their own as the user's too. Those have capitals or spaces in their names.
void write_custom_properties(const Object &source, json_t *node) {
    json_t *extras = json_object();
    set(node, "extras", extras);
    if (!source.element) return;
    for (const Element &property : source.properties.own->children) {
        const std::string name(property.text(PROPERTY_NAME));
        if (property.text(PROPERTY_FLAGS).find('U') != name.npos &&
            name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == name.npos)
            set(extras, name.c_str(), json_property(property));
    }
}

void write_light(const Object &source, json_t *node, json_t *lights) {
    for (const Object *attribute : source.held("NodeAttribute")) {
        const Properties &given = attribute->properties;
        if (attribute->type != "Light" || given.number("LightType") == DIRECTIONAL_LIGHT) continue;
        const Vector color = given.vector("Color", Vector(1));
        set(node, "extensions",
            json_pack("{s{si}}", "KHR_lights_punctual", "light", int(json_array_size(lights))));
        json_t *light = json_pack("{ss}", "type", "point");
        json_array_append_new(lights, light);
        set(light, "color", json_numbers({color.x, color.y, color.z}));
        set(light, "intensity", json_real(given.number("Intensity", 100) * CANDELA_AN_INTENSITY));
    }
}

} // namespace

Matrix scaling(const Vector &factors) {
    Matrix matrix;
    return Matrix::Scaling(factors, matrix);
}

double rest_percent(const Object &shape) {
    return shape.properties.number("DeformPercent", shape.element->child("DeformPercent").number());
}

Nodes::Nodes(const Document &document)
    : axes(axes_of(document.settings)),
      file_unit(document.settings.number("UnitScaleFactor", 1) / 100) {
    if (!(file_unit > 0)) fail_damaged("its unit is not above zero");
    gather(*document.object(0), -1, 0);
}

void Nodes::gather(const Object &source, int parent, int depth) {
    if (depth > DEEPEST)
        throw std::runtime_error("its nodes nest more than " + std::to_string(DEEPEST) + " deep");
    const int index = static_cast<int>(all.size());
    if (!by_id.emplace(source.id, index).second) return;
    Node node = read_node(source);
    node.parent = parent;
    node.unit = parent < 0 ? file_unit : all[parent].unit;
    if (parent == 0) node.unit *= unit_change(node.rest[SCALING]);
    all.push_back(node);
    for (const Object *child : source.held("Model")) gather(*child, index, depth + 1);
}

int Nodes::find(int64_t id) const {
    const auto found = by_id.find(id);
    return found == by_id.end() ? -1 : found->second;
}

// The rotation is found apart from the scale, which may be zero or negative.
Parts Nodes::place(int index, const Pose &pose, const Vector &parent_scale) const {
    const Node &node = all[index];
    if (node.parent < 0) return {Vector(), Rotation(), Vector(1)};
    const Matrix turned = (node.parent == 0 ? axes : Matrix()) * moving(pose[TRANSLATION]) *
                          node.before_turn * turning(pose[ROTATION], node.order) *
                          node.before_scale;
    const double unit = all[node.parent].unit;
    Parts parts = {unit * (turned * scaling(pose[SCALING]) * node.last * Vector()), Rotation(),
                   unit / node.unit * pose[SCALING]};
    const double mirror = turned.Determinant() < 0 ? -1 : 1;
    parts.rotation = Rotation(aiMatrix3x3t<double>(turned * scaling({mirror, 1, 1})));
    parts.scale.x *= mirror;
    for (unsigned axis = 0; axis < 3; axis++) {
        if (node.ignores_parent_scale) parts.scale[axis] /= stretch(parent_scale, turned, axis);
        if (std::abs(parts.scale[axis] - 1) < 1e-5) parts.scale[axis] = 1;
    }
    return parts;
}

void Nodes::write(Glb &glb) const {
    std::set<std::string> bones;
    for (const Node &node : all) {
        if (node.source->type != "Mesh") bones.insert(node.source->name);
    }
    json_t *lights = json_array();
    set(glb.root, "extensions", json_pack("{s{so}}", "KHR_lights_punctual", "lights", lights));
    for (int i = 0; i < static_cast<int>(all.size()); i++) {
        const Object &source = *all[i].source;
        const auto [t, r, s] = place(i, all[i].rest, all[std::max(all[i].parent, 0)].rest[SCALING]);
        json_t *node = glb.item("nodes", glb.add("nodes", json_object()));
        // Clips and sockets go by name, and mean the bone "Head", not the mesh.
        const bool clashes = source.type == "Mesh" && bones.count(source.name);
        set(node, "name", json_text(source.name + (clashes ? "_mesh" : "")));
        set(node, "translation", json_numbers({t.x, t.y, t.z}));
        set(node, "rotation", json_numbers({r.x, r.y, r.z, r.w}));
        set(node, "scale", json_numbers({s.x, s.y, s.z}));
        write_custom_properties(source, node);
        write_light(source, node, lights);
        if (i == 0) continue;
        json_array_append_new(list_in(glb.item("nodes", all[i].parent), "children"),
                              json_integer(i));
    }
    glb.add("scenes", json_pack("{s[i]}", "nodes", 0));
}

} // namespace fbx
