// The simulation advances in fixed steps, whatever the frame rate.
#pragma once

enum { TICK_RATE = 60 }; // a second
#define TICK_SECONDS (1.0f / TICK_RATE)
