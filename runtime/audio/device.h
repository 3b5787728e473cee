// The system's sound output, through SDL. It runs a mixer on a thread of its own.
#pragma once

#include "audio/mixer.h"

// 0 is no device, which every function here accepts.
typedef uint32_t Device;

// Prints nothing, whatever the system's libraries have to say.
Device device_open(Mixer *mixer, Error *error);
void device_close(Device device);
// False for good once it is unplugged, or its server has gone.
bool device_plays(Device device);

// Touch the mixer only between these.
void device_lock(Device device);
void device_unlock(Device device);
