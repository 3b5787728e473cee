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
// `type` is 'i', or 'f' if the numbers are the bits of floats.
std::string binary_array(char type, const std::vector<int32_t> &numbers);

} // namespace fbx
