// Upright boxes that stand for an entity's brushes, since an actor's shape is a box.
#pragma once

#include "content/map/map.h"

// In our space. It stands at `position`, the middle of its underside.
typedef struct {
    Vec3 position, size;
    float yaw;
} Block;

// The box round those of the brushes that are closed, of which there must be one. It is turned only
// if that makes it much smaller.
Block block_around(const MapBrush *brushes, uint32_t count);
