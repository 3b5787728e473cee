#include "audio/speakers.h"

#include <string.h>

enum { LONGEST_LAYOUT = 8 };

// By the number of channels: each is on the Left, on the Right, or Central, as the subwoofer is
// too. The first are those of Vorbis and Opus, and the second those of FLAC and of a plain WAV.
static const char *const OGG_LAYOUTS[LONGEST_LAYOUT + 1] = {
    "", "L", "LR", "LCR", "LRLR", "LCRLR", "LCRLRC", "LCRLRCC", "LCRLRLRC"};
static const char *const WAV_LAYOUTS[LONGEST_LAYOUT + 1] = {
    "", "L", "LR", "LRC", "LRLR", "LRCLR", "LRCCLR", "LRCCCLR", "LRCCLRLR"};

static char side_of(int speaker) {
    switch (speaker) {
    case SF_CHANNEL_MAP_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER:
    case SF_CHANNEL_MAP_SIDE_LEFT:
    case SF_CHANNEL_MAP_REAR_LEFT:
    case SF_CHANNEL_MAP_TOP_FRONT_LEFT:
    case SF_CHANNEL_MAP_TOP_REAR_LEFT: return 'L';
    case SF_CHANNEL_MAP_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER:
    case SF_CHANNEL_MAP_SIDE_RIGHT:
    case SF_CHANNEL_MAP_REAR_RIGHT:
    case SF_CHANNEL_MAP_TOP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_TOP_REAR_RIGHT: return 'R';
    default: return 'C';
    }
}

// FFmpeg writes an AIFF's layout before its number of channels. libsndfile 1.2 then keeps an empty
// list, and reads past its end if it is asked for it.
static bool has_early_layout(const SF_INFO *info, Bytes bytes) {
    if ((info->format & SF_FORMAT_TYPEMASK) != SF_FORMAT_AIFF) return false;
    const char *count = memmem(bytes.data, bytes.size, "COMM", 4);
    return !count || memmem(bytes.data, (size_t)(count - bytes.data), "CHAN", 4);
}

static const char *usual_layout(const SF_INFO *info) {
    if (info->channels > LONGEST_LAYOUT) return "LR";
    bool ogg = (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    return (ogg ? OGG_LAYOUTS : WAV_LAYOUTS)[info->channels];
}

void speakers_pan(SNDFILE *file, const SF_INFO *info, Bytes bytes, float pans[MOST_CHANNELS]) {
    int speakers[MOST_CHANNELS];
    bool named = info->channels > 2 && !has_early_layout(info, bytes) &&
                 sf_command(file, SFC_GET_CHANNEL_MAP_INFO, speakers,
                            info->channels * (int)sizeof *speakers);
    const char *usual = usual_layout(info);
    for (int channel = 0; channel < info->channels; channel++) {
        int side = named ? side_of(speakers[channel]) : *usual ? *usual++ : 'C';
        pans[channel] = side == 'L' ? 0 : side == 'R' ? 1 : 0.5f;
    }
}
