// The nested elements that an FBX file is made of, whether it is binary or text.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace fbx {

constexpr int DEEPEST_ELEMENT = 64;

// As it lies in the file, which must outlast it. A binary one starts with the letter of its type,
// and is as long as that says.
struct Value {
    std::string_view bytes;
    bool binary;
};

// Asking for what it lacks gives zero or nothing.
struct Element {
    std::string_view name;
    std::vector<Value> values;
    std::vector<Element> children;
    bool has_braces = false;

    const Element &child(std::string_view wanted) const;
    int64_t integer(size_t index = 0) const;
    double number(size_t index = 0) const;
    std::string_view text(size_t index = 0) const;
    // Of an element that holds an array. Throws if that is damaged.
    std::vector<double> numbers() const;
};

template <typename Number> Number load(const char *bytes) {
    Number number;
    memcpy(&number, bytes, sizeof number);
    return number;
}

[[noreturn]] void fail_damaged(const std::string &reason);

} // namespace fbx
