// FBX's binary form.
#pragma once

#include "content/fbx/element.h"

namespace fbx {

bool is_binary(std::string_view file);
Element read_binary(std::string_view file);
// `original` is the file that it was read from.
std::string write_binary(const Element &root, std::string_view original);

// Each gives the bytes of a value.
std::string binary_text(const std::string &text);
std::string binary_zeros(size_t count);

} // namespace fbx
