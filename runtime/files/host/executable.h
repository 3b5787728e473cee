// Where the running program is.
#pragma once

#include "files/files.h"

// Absolute, with every link followed.
bool executable_path(char path[PATH_SIZE]);
