#include "content/fbx/glb.h"

#include <cmath>
#include <cstdlib>
#include <stdexcept>

namespace fbx {

namespace {

constexpr int UNSIGNED_INT = 5125, FLOAT = 5126;

void append_word(std::string &bytes, size_t number) {
    if (number > UINT32_MAX) throw std::runtime_error("it is too large");
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(number >> shift);
}

std::string chunk(const char *kind, std::string data, char padding) {
    data.resize((data.size() + 3) / 4 * 4, padding);
    std::string header;
    append_word(header, data.size());
    return header.append(kind, 4) + data;
}

} // namespace

void set(json_t *object, const char *key, json_t *value) {
    json_object_set_new(object, key, value);
}

void set(json_t *object, const char *key, int value) {
    set(object, key, json_integer(value));
}

json_t *list_in(json_t *object, const char *key) {
    if (!json_object_get(object, key)) set(object, key, json_array());
    return json_object_get(object, key);
}

json_t *json_numbers(const std::vector<double> &numbers) {
    for (const double number : numbers) {
        if (!std::isfinite(number))
            throw std::runtime_error("it is damaged: it has a value that is not a number");
    }
    json_t *list = json_array();
    for (const double number : numbers) json_array_append_new(list, json_real(number));
    return list;
}

json_t *json_text(const std::string &text) {
    if (json_t *valid = json_string(text.c_str())) return valid;
    std::string encoded;
    for (const unsigned char letter : text) {
        if (letter >= 0x80) encoded += static_cast<char>(0xc0 | letter >> 6);
        encoded += static_cast<char>(letter >= 0x80 ? letter & 0xbf : letter);
    }
    return json_string(encoded.c_str());
}

Glb::~Glb() {
    json_decref(root);
}

int Glb::add(const char *list, json_t *item) {
    json_t *items = list_in(root, list);
    json_array_append_new(items, item);
    return static_cast<int>(json_array_size(items)) - 1;
}

json_t *Glb::item(const char *list, int index) const {
    return json_array_get(json_object_get(root, list), index);
}

int Glb::add_view(const void *bytes, size_t size) {
    buffer.resize((buffer.size() + 3) / 4 * 4);
    json_t *view = json_pack("{sisIsI}", "buffer", 0, "byteOffset", json_int_t(buffer.size()),
                             "byteLength", json_int_t(size));
    if (size) buffer.append(static_cast<const char *>(bytes), size);
    return add("bufferViews", view);
}

json_t *Glb::accessor(int type, size_t count, int width) {
    const std::string shape = width == 1    ? "SCALAR"
                              : width == 16 ? "MAT4"
                                            : "VEC" + std::to_string(width);
    return json_pack("{sisIss}", "componentType", type, "count", json_int_t(count / width), "type",
                     shape.c_str());
}

int Glb::add_accessor(const std::vector<float> &numbers, int width) {
    json_t *made = accessor(FLOAT, numbers.size(), width);
    set(made, "bufferView", add_view(numbers.data(), numbers.size() * sizeof(float)));
    return add("accessors", made);
}

int Glb::add_accessor(const std::vector<uint32_t> &numbers, int width) {
    json_t *made = accessor(UNSIGNED_INT, numbers.size(), width);
    set(made, "bufferView", add_view(numbers.data(), numbers.size() * sizeof(uint32_t)));
    return add("accessors", made);
}

int Glb::add_sparse_accessor(const std::vector<float> &numbers) {
    std::vector<uint32_t> places;
    std::vector<float> values;
    for (size_t i = 0; i < numbers.size(); i += 3) {
        if (numbers[i] == 0 && numbers[i + 1] == 0 && numbers[i + 2] == 0) continue;
        places.push_back(i / 3);
        values.insert(values.end(), {numbers[i], numbers[i + 1], numbers[i + 2]});
    }
    json_t *made = accessor(FLOAT, numbers.size(), 3);
    if (places.empty()) return add("accessors", made);
    const int listed = add_view(places.data(), places.size() * sizeof(uint32_t));
    const int moved = add_view(values.data(), values.size() * sizeof(float));
    set(made, "sparse",
        json_pack("{sIs{sisi}s{si}}", "count", json_int_t(places.size()), "indices", "bufferView",
                  listed, "componentType", UNSIGNED_INT, "values", "bufferView", moved));
    return add("accessors", made);
}

std::string Glb::bytes() const {
    set(root, "buffers", json_pack("[{sI}]", "byteLength", json_int_t(buffer.size())));
    char *text = json_dumps(root, JSON_COMPACT);
    if (!text) throw std::bad_alloc();
    const std::string chunks = chunk("JSON", text, ' ') + chunk("BIN", buffer, '\0');
    free(text);
    std::string header = "glTF";
    append_word(header, 2);
    append_word(header, 12 + chunks.size());
    return header + chunks;
}

} // namespace fbx
