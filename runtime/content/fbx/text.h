// FBX's text form.
#pragma once

#include "content/fbx/element.h"

namespace fbx {

Element read_text(std::string_view file);
std::string write_text(const Element &root);

} // namespace fbx
