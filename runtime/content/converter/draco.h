// Meshes that are compressed with Draco.
#pragma once

#include <string>

// Does JOB_DRACO, or throws the reason why not.
std::string decode_draco(const std::string &input);
