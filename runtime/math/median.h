// The middle one of some numbers.
#pragma once

#include <stddef.h>

// It sorts them. There must be at least one, and no NaN. Of an even count it gives the higher.
float median(float *numbers, size_t count);
