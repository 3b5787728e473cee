// Carries a clip's channels into another space.
#pragma once

#include "content/model/clip.h"

// A copy with keys of its own, as if `change` came between the node and its parent. The scale of
// that must be alike on each axis.
Channel channel_changed(const Channel *channel, Transform change);
