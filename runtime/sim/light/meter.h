// How brightly a place is lit, from rays alone. Only one thread at a time may ask.
#pragma once

#include "sim/state/state.h"

// From 0, black, to 1, full sun: the luminance of the sky's light, the sun's and every lamp's, each
// as it falls on a surface that faces it. An actor is measured at its middle.
float light_at(const World *world, Place place);

// Does the slow work that the first `light_at` in a level would. Returns whether there was any.
bool light_meter_prepare(const World *world);
void light_meter_free(struct LightMeter *meter);
