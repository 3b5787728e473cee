// The lamplight on what is not part of the level: its own lamps' and the actors', with shadows.
#pragma once

#include "render/scene/context.h"

LampLight lamps_at(const RenderContext *context, Vec3 point);
// One of a crowd is lit more roughly.
LampLight lamps_on_actor(const RenderContext *context, uint32_t slot, Pose pose, bool crowded);
