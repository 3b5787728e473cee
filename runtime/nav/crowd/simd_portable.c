// Four lanes, for any processor.
#include "nav/crowd/simd.h"

const GroupWork GROUPS_PORTABLE = {search, steer, separate};
