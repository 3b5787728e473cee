// An FBX file's objects, with their properties and the connections between them.
#pragma once

#include "content/fbx/element.h"

#include <assimp/types.h>

#include <map>
#include <unordered_map>

namespace fbx {

using Vector = aiVector3t<double>;

// What an object does not say, the file's template for its kind may.
struct Properties {
    const Element *own = nullptr, *shared = nullptr;

    const Element *find(std::string_view name) const;
    double number(std::string_view name, double fallback = 0) const;
    Vector vector(std::string_view name, const Vector &fallback = {}) const;
};

// A property's element has its name, type, label and flags, and then its values.
enum PropertyField { PROPERTY_NAME, PROPERTY_TYPE, PROPERTY_FLAGS = 3, PROPERTY_VALUE };

struct Object;

struct Connection {
    const Object *other;
    std::string_view property; // of the one that holds the other, or empty
};

struct Object {
    int64_t id = 0;
    const Element *element = nullptr;
    std::string_view kind, type; // such as "Deformer" and "Skin"
    std::string name;
    Properties properties;
    std::vector<Connection> holds, held_by; // in the file's order

    std::vector<const Object *> held(std::string_view wanted_kind) const;
};

// The file must outlast it.
class Document {
  public:
    explicit Document(std::string_view file);
    Document(const Document &) = delete;

    // NULL if there is none. The scene itself is 0.
    const Object *object(int64_t id) const;

    const std::string_view file;
    const Element root;
    Properties settings;
    double ticks_a_second;
    std::vector<const Object *> objects; // in the file's order

  private:
    void read_objects();

    std::unordered_map<int64_t, Object> by_id;
};

} // namespace fbx
