#include "content/fbx/prepare.h"

#include "content/fbx/binary.h"
#include "content/fbx/text.h"

#include <cstdlib>
#include <deque>

namespace fbx {

namespace {

// Takes, lights and cameras are not asked of Assimp.
bool is_wanted(const Object *object) {
    return object && object->kind.rfind("Animation", 0) != 0 && object->kind != "NodeAttribute";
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
        if (object.type == "Shape") {
            if (!object.held_by.empty()) rename(element, object.held_by[0].other->id);
            // Maya leaves them out, and Assimp would drop the shape.
            if (element.child("Normals").name.empty())
                element.children.push_back(
                    zeros("Normals", element.child("Vertices").numbers().size()));
        }
        // Assimp reads only this one of a texture's two paths.
        if (object.kind == "Texture" && element.child("RelativeFilename").text().empty()) {
            const std::vector<Value> whole = element.child("FileName").values;
            for (Element &child : element.children) {
                if (child.name == "RelativeFilename" && !whole.empty()) child.values = whole;
            }
        }
        return element;
    }

    void rename(Element &element, int64_t id) {
        const std::string name = "Model::" + std::to_string(id);
        if (element.values.size() > 1)
            element.values[1] = keep(binary ? binary_text(name) : '"' + name + '"');
    }

    Element zeros(std::string_view name, size_t count) {
        if (binary) return {name, {keep(binary_zeros(count))}, {}, false};
        const Element items = {"a", std::vector<Value>(count, keep("0")), {}, false};
        return {name, {keep("*" + std::to_string(count))}, {items}, true};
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
