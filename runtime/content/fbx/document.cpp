#include "content/fbx/document.h"

#include "content/fbx/binary.h"
#include "content/fbx/text.h"

#include <stdexcept>

namespace fbx {

namespace {

constexpr int64_t OLDEST_VERSION = 7100, OLD_TIME_CODE = 127;
constexpr double OLD_TICKS = 46186158000, NEW_TICKS = 141120000; // a second

Element read_elements(std::string_view file) {
    if (is_binary(file)) return read_binary(file);
    if (file.rfind("version https://git-lfs", 0) == 0)
        throw std::runtime_error("it is only a Git LFS pointer; `git lfs pull` fetches the file");
    if (file.find("FBXHeaderExtension") == file.npos)
        throw std::runtime_error("it is not an FBX file, or is cut short");
    return read_text(file);
}

void check_whole(const Element &root) {
    const int64_t version = root.child("FBXHeaderExtension").child("FBXVersion").integer();
    if (version > 0 && version < OLDEST_VERSION) {
        throw std::runtime_error("it is FBX " + std::to_string(version) +
                                 ", which is too old; export it as FBX 2011 or later");
    }
    for (const char *name : {"FBXHeaderExtension", "Objects", "Connections"}) {
        if (!root.child(name).has_braces)
            throw std::runtime_error(std::string("it is cut short or damaged: it has no ") + name);
    }
}

double ticks_of(const Element &header) {
    const Element &code = header.child("OtherFlags").child("TCDefinition");
    return code.values.empty() || code.integer() == OLD_TIME_CODE ? OLD_TICKS : NEW_TICKS;
}

// A binary file has "NAME\0\1CLASS", and a text file "CLASS::NAME".
std::string name_of(const Element &element) {
    const std::string_view given = element.text(1);
    const size_t end = given.find('\0'), start = given.find("::");
    if (end != given.npos) return std::string(given.substr(0, end));
    return std::string(start == given.npos ? given : given.substr(start + 2));
}

} // namespace

const Element *Properties::find(std::string_view name) const {
    for (const Element *list : {own, shared}) {
        for (size_t i = 0; list && i < list->children.size(); i++) {
            if (list->children[i].text(PROPERTY_NAME) == name) return &list->children[i];
        }
    }
    return nullptr;
}

double Properties::number(std::string_view name, double fallback) const {
    const Element *found = find(name);
    return found ? found->number(PROPERTY_VALUE) : fallback;
}

Vector Properties::vector(std::string_view name, const Vector &fallback) const {
    const Element *found = find(name);
    if (!found) return fallback;
    return {found->number(PROPERTY_VALUE), found->number(PROPERTY_VALUE + 1),
            found->number(PROPERTY_VALUE + 2)};
}

std::vector<const Object *> Object::held(std::string_view wanted_kind) const {
    std::vector<const Object *> found;
    for (const auto &[other, property] : holds) {
        if (other->kind == wanted_kind && property.empty()) found.push_back(other);
    }
    return found;
}

Document::Document(std::string_view file)
    : file(file),
      root(read_elements(file)), settings{&root.child("GlobalSettings").child("Properties70")},
      ticks_a_second(ticks_of(root.child("FBXHeaderExtension"))) {
    check_whole(root);
    read_objects();
    for (const Element &link : root.child("Connections").children) {
        const auto held = by_id.find(link.integer(1)), holder = by_id.find(link.integer(2));
        if (held == by_id.end() || holder == by_id.end() || link.text() == "PP") continue;
        holder->second.holds.push_back({&held->second, link.text(3)});
        held->second.held_by.push_back({&holder->second, link.text(3)});
    }
}

void Document::read_objects() {
    std::map<std::string_view, const Element *> templates;
    for (const Element &kind : root.child("Definitions").children)
        templates[kind.text()] = &kind.child("PropertyTemplate").child("Properties70");
    by_id[0].name = "RootNode";
    for (const Element &element : root.child("Objects").children) {
        const auto [entry, is_new] = by_id.try_emplace(element.integer());
        if (!is_new) continue;
        Object &object = entry->second;
        object.id = entry->first;
        object.element = &element;
        object.kind = element.name;
        object.type = element.text(2);
        object.name = name_of(element);
        object.properties = {&element.child("Properties70"), templates[element.name]};
        objects.push_back(&object);
    }
}

const Object *Document::object(int64_t id) const {
    const auto found = by_id.find(id);
    return found == by_id.end() ? nullptr : &found->second;
}

} // namespace fbx
