// Eight lanes. On x86 this file is compiled for AVX2, so only such a processor may run it.
#define WIDE_LANES
#include "nav/crowd/simd.h"

const GroupWork GROUPS_AVX2 = {search, steer, separate};
