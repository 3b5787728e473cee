#include "content/fbx/element.h"

#include <zlib.h>

#include <charconv>
#include <stdexcept>

namespace fbx {

namespace {

constexpr size_t TEXT_HEADER = 5, ARRAY_HEADER = 13;
constexpr size_t MOST_RATIO = 1032; // that zlib can shrink anything by

template <typename Number> Number parsed(std::string_view text) {
    Number number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

template <typename Number> std::vector<double> unpack(std::string_view array) {
    const size_t count = load<uint32_t>(&array[1]);
    const bool compressed = load<uint32_t>(&array[5]) != 0;
    const std::string_view stored = array.substr(ARRAY_HEADER);
    uLongf size = count * sizeof(Number);
    if (size > stored.size() * (compressed ? MOST_RATIO : 1)) fail_damaged("an array is too short");
    if (!count) return {};
    std::vector<Number> items(count);
    if (!compressed) {
        memcpy(items.data(), stored.data(), size);
    } else if (uncompress(reinterpret_cast<Bytef *>(items.data()), &size,
                          reinterpret_cast<const Bytef *>(stored.data()), stored.size()) != Z_OK ||
               size != count * sizeof(Number)) {
        fail_damaged("an array cannot be decompressed");
    }
    return {items.begin(), items.end()};
}

} // namespace

void fail_damaged(const std::string &reason) {
    throw std::runtime_error("it is damaged: " + reason);
}

const Element &Element::child(std::string_view wanted) const {
    static const Element none;
    for (const Element &each : children) {
        if (each.name == wanted) return each;
    }
    return none;
}

int64_t Element::integer(size_t index) const {
    if (index >= values.size()) return 0;
    const auto [bytes, binary] = values[index];
    if (!binary) return parsed<int64_t>(bytes);
    switch (bytes[0]) {
    case 'C': return bytes[1] & 1;
    case 'Y': return load<int16_t>(&bytes[1]);
    case 'I': return load<int32_t>(&bytes[1]);
    case 'L': return load<int64_t>(&bytes[1]);
    default: return 0;
    }
}

double Element::number(size_t index) const {
    if (index >= values.size()) return 0;
    const auto [bytes, binary] = values[index];
    if (!binary) return parsed<double>(bytes);
    if (bytes[0] == 'F') return load<float>(&bytes[1]);
    return bytes[0] == 'D' ? load<double>(&bytes[1]) : static_cast<double>(integer(index));
}

std::string_view Element::text(size_t index) const {
    if (index >= values.size()) return {};
    const auto [bytes, binary] = values[index];
    if (binary) return bytes[0] == 'S' ? bytes.substr(TEXT_HEADER) : std::string_view();
    return bytes[0] == '"' ? bytes.substr(1, bytes.size() - 2) : bytes;
}

std::vector<double> Element::numbers() const {
    if (values.empty() || !values[0].binary) {
        const Element &items = child("a");
        std::vector<double> all(items.values.size());
        for (size_t i = 0; i < all.size(); i++) all[i] = items.number(i);
        return all;
    }
    switch (const std::string_view array = values[0].bytes; array[0]) {
    case 'f': return unpack<float>(array);
    case 'd': return unpack<double>(array);
    case 'i': return unpack<int32_t>(array);
    case 'l': return unpack<int64_t>(array);
    default: return {};
    }
}

} // namespace fbx
