// Four lanes, for any processor.
#include "nav/crowd/simd_lanes.h"

const SquadWork SQUADS_PORTABLE = {search, steer, separate};
