// Keeps a damaged file from taking the machine's time or memory.
#pragma once

#include <cstddef>

// From now on, more processor time ends this process, and more memory cannot be allocated.
void limit_process(unsigned seconds, size_t bytes);
