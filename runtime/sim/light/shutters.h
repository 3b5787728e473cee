// The actors that hide lamps, as walls do: opaque boxes that block sight and are not loose, such as
// doors and lifts.
#pragma once

#include "sim/light/lamp.h"
#include "sim/state/state.h"

typedef struct {
    Shape shape;
    Bounds bounds;
    uint32_t slot;
} Shutter;

typedef ARRAY(Shutter) ShutterArray;

bool actor_is_shutter(const Actor *actor);

// Replaces `shutters` with those that overlap `bounds`, in no set order. Both arrays are the
// heap's.
void shutters_near(const World *world, Bounds bounds, IndexArray *scratch, ShutterArray *shutters);

// Whether any is between the lamp and the point, other than the one in the slot `ignored`, the
// lamp's carrier, and any that has the lamp inside it.
bool shutters_hide(const ShutterArray *shutters, const Lamp *lamp, Vec3 point, uint32_t ignored);
