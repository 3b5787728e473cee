// Which side each channel of a sound file belongs on. libsndfile gives the channels in the file's
// own order, and formats disagree on that.
#pragma once

#include "files/files.h"

#include <sndfile.h>

enum { MOST_CHANNELS = 64 };

// Writes 0 for a channel on the left, 1 for one on the right and a half for any other. A file's
// only channel gets 0. `bytes` are those that `file` reads.
void speakers_pan(SNDFILE *file, const SF_INFO *info, Bytes bytes, float pans[MOST_CHANNELS]);
