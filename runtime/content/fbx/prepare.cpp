#include "content/fbx/prepare.h"

#include "content/fbx/binary.h"
#include "content/fbx/text.h"

#include <algorithm>
#include <cstdlib>
#include <deque>

namespace fbx {

namespace {

// Takes, lights and cameras are not asked of Assimp.
bool is_wanted(const Object *object) {
    return object && object->kind.rfind("Animation", 0) != 0 && object->kind != "NodeAttribute";
}

// In place of any child of that name.
void put(Element &parent, const Element &child) {
    const auto found = std::find_if(parent.children.begin(), parent.children.end(),
                                    [&](const Element &each) { return each.name == child.name; });
    (found == parent.children.end() ? parent.children.emplace_back() : *found) = child;
}

struct LayerKind {
    std::string_view name, values, indices;
};

// NULL for any other element than a layer that Aggro uses.
const LayerKind *kind_of(const Element &layer) {
    static const LayerKind KINDS[] = {{"LayerElementNormal", "Normals", "NormalsIndex"},
                                      {"LayerElementUV", "UV", "UVIndex"},
                                      {"LayerElementColor", "Colors", "ColorIndex"}};
    for (const LayerKind &kind : KINDS) {
        if (kind.name == layer.name) return &kind;
    }
    return nullptr;
}

// Assimp would drop the whole mesh for a layer with no values.
bool is_useless(const Element &layer) {
    const LayerKind *kind = kind_of(layer);
    return kind ? layer.child(kind->values).name.empty()
                : layer.name == "LayerElementTangent" || layer.name == "LayerElementBinormal";
}

// For each corner, its index into a layer's values, or -1 if the layer lacks it. `indices` is the
// layer's own list, if it has one. A face's last corner has its bits flipped.
std::vector<int32_t> by_corner(const Element &geometry, std::string_view mapping,
                               const std::vector<double> &indices) {
    const bool by_vertex = mapping == "ByVertice" || mapping == "ByVertex";
    if (!by_vertex && mapping != "ByPolygon" && mapping != "AllSame") return {};
    std::vector<int32_t> result;
    double face = 0;
    for (const double corner : geometry.child("PolygonVertexIndex").numbers()) {
        double index = by_vertex ? std::max(corner, -corner - 1) : face;
        if (!indices.empty())
            index = index >= 0 && index < double(indices.size()) ? indices[size_t(index)] : -1;
        result.push_back(index >= 0 && index < INT32_MAX ? static_cast<int32_t>(index) : -1);
        face += corner < 0 && mapping == "ByPolygon";
    }
    return result;
}

class Preparer {
  public:
    explicit Preparer(const Document &document)
        : document(document), binary(is_binary(document.file)) {
    }

    std::string write() {
        Element root;
        for (const char *name : {"FBXHeaderExtension", "GlobalSettings", "Definitions"}) {
            const Element &section = document.root.child(name);
            if (section.has_braces) root.children.push_back(section);
        }
        root.children.push_back(objects());
        root.children.push_back(connections());
        return binary ? write_binary(root, document.file) : write_text(root);
    }

  private:
    Element objects() {
        Element section = {"Objects", {}, {}, true};
        for (const Object *object : document.objects) {
            if (is_wanted(object)) section.children.push_back(mended(*object));
        }
        return section;
    }

    Element connections() const {
        Element section = {"Connections", {}, {}, true};
        for (const Element &link : document.root.child("Connections").children) {
            if (is_wanted(document.object(link.integer(1))) &&
                is_wanted(document.object(link.integer(2))))
                section.children.push_back(link);
        }
        return section;
    }

    Element mended(const Object &object) {
        Element element = *object.element;
        if (object.kind == "Model" || object.type == "BlendShapeChannel")
            rename(element, object.id);
        if (object.type == "Shape") mend_shape(object, element);
        if (object.kind == "Geometry") mend_layers(*object.element, element);
        // Assimp reads only this one of a texture's two paths.
        if (object.kind == "Texture" && element.child("RelativeFilename").text().empty())
            put(element, words("RelativeFilename", element.child("FileName").text()));
        return element;
    }

    // Maya leaves its normals out, and Assimp would drop it for that.
    void mend_shape(const Object &shape, Element &element) {
        if (!shape.held_by.empty()) rename(element, shape.held_by[0].other->id);
        if (!element.child("Normals").name.empty()) return;
        const std::vector<int32_t> zeros(element.child("Vertices").numbers().size());
        put(element, array("Normals", 'f', zeros));
    }

    // Assimp reads few mappings other than by corner, and not the one of Blender 4's smooth
    // normals.
    void mend_layers(const Element &geometry, Element &element) {
        std::vector<Element> &parts = element.children;
        parts.erase(std::remove_if(parts.begin(), parts.end(), is_useless), parts.end());
        for (Element &layer : parts) {
            const LayerKind *kind = kind_of(layer);
            const std::string_view mapping = layer.child("MappingInformationType").text();
            if (!kind || mapping == "ByPolygonVertex") continue;
            const bool direct = layer.child("ReferenceInformationType").text() == "Direct";
            const std::vector<int32_t> indices =
                by_corner(geometry, mapping,
                          direct ? std::vector<double>() : layer.child(kind->indices).numbers());
            if (indices.empty()) continue;
            put(layer, array(kind->indices, 'i', indices));
            put(layer, words("MappingInformationType", "ByPolygonVertex"));
            put(layer, words("ReferenceInformationType", "IndexToDirect"));
        }
    }

    void rename(Element &element, int64_t id) {
        if (element.values.size() > 1) element.values[1] = text("Model::" + std::to_string(id));
    }

    Element words(std::string_view name, std::string_view value) {
        return {name, {text(std::string(value))}, {}, false};
    }

    Element array(std::string_view name, char type, const std::vector<int32_t> &numbers) {
        if (binary) return {name, {keep(binary_array(type, numbers))}, {}, false};
        std::string listed;
        for (const int32_t number : numbers)
            listed.append(listed.empty() ? "" : ",").append(std::to_string(number));
        const Element items = {"a", {keep(listed)}, {}, false};
        return {name, {keep("*" + std::to_string(numbers.size()))}, {items}, true};
    }

    Value text(const std::string &value) {
        return keep(binary ? binary_text(value) : '"' + value + '"');
    }

    Value keep(std::string bytes) {
        return {made.emplace_back(std::move(bytes)), binary};
    }

    const Document &document;
    const bool binary;
    std::deque<std::string> made;
};

} // namespace

std::string prepare_for_assimp(const Document &document) {
    return Preparer(document).write();
}

int64_t id_in(const aiString &name) {
    return strtoll(name.C_Str(), nullptr, 10);
}

} // namespace fbx
