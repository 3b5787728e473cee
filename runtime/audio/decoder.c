#include "audio/decoder.h"

#include "audio/speakers.h"
#include "base/heap.h"
#include "math/maths.h"

#include <sndfile.h>
#include <stdlib.h>
#include <string.h>

enum { HIGHEST_RATE = 768000, FULL_RATE = 44100, SCRATCH = 4096 };

struct Decoder {
    Bytes bytes;
    sf_count_t at;
    SNDFILE *file;
    SF_INFO info;
    // This many frames are averaged into one. A studio's rates only add what nobody can hear, and
    // what the mixer would fold down to where they can.
    size_t merged;
    float pans[MOST_CHANNELS]; // how much of each channel goes to the right, and not the left
};

static sf_count_t memory_size(void *context) {
    return (sf_count_t)((Decoder *)context)->bytes.size;
}

static sf_count_t memory_tell(void *context) {
    return ((Decoder *)context)->at;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *context) {
    Decoder *decoder = context;
    sf_count_t size = memory_size(context);
    sf_count_t from = whence == SEEK_CUR ? decoder->at : whence == SEEK_END ? size : 0;
    if (offset < -from) return -1;
    decoder->at = offset > size - from ? size : from + offset;
    return decoder->at;
}

static sf_count_t memory_read(void *into, sf_count_t count, void *context) {
    Decoder *decoder = context;
    sf_count_t left = memory_size(context) - decoder->at;
    if (count > left) count = left;
    if (count <= 0) return 0;
    memcpy(into, decoder->bytes.data + decoder->at, (size_t)count);
    decoder->at += count;
    return count;
}

static bool check_start(Decoder *decoder, const char *path, Error *error) {
    const SF_INFO *info = &decoder->info;
    if (!decoder->file)
        return error_set(error, "%s is damaged or not a sound: %s", path, sf_strerror(NULL));
    if (info->channels > MOST_CHANNELS)
        return error_set(error, "%s has %d channels; the most is %d", path, info->channels,
                         MOST_CHANNELS);
    if (info->samplerate < 1 || info->samplerate > HIGHEST_RATE)
        return error_set(error, "%s has a sample rate of %d Hz; the most is %d", path,
                         info->samplerate, HIGHEST_RATE);
    decoder->merged = info->samplerate > FULL_RATE ? (size_t)info->samplerate / FULL_RATE : 1;
    speakers_pan(decoder->file, info, decoder->bytes, decoder->pans);
    int16_t first[2];
    if (!decoder_read(decoder, first, 1) || !decoder_rewind(decoder))
        return error_set(error, "%s is damaged or empty: it holds no samples", path);
    return true;
}

Decoder *decoder_open(const char *path, Bytes bytes, Error *error) {
    Decoder *decoder = heap_alloc(1, sizeof *decoder);
    decoder->bytes = bytes;
    SF_VIRTUAL_IO io = {
        .get_filelen = memory_size, .seek = memory_seek, .read = memory_read, .tell = memory_tell};
    decoder->file = sf_open_virtual(&io, SFM_READ, &decoder->info, decoder);
    if (check_start(decoder, path, error)) return decoder;
    decoder_close(decoder);
    return NULL;
}

void decoder_close(Decoder *decoder) {
    if (decoder && decoder->file) sf_close(decoder->file);
    free(decoder);
}

SampleFormat decoder_format(const Decoder *decoder) {
    return (SampleFormat){decoder->info.samplerate / (double)decoder->merged,
                          decoder->info.channels > 1 ? 2 : 1};
}

// One side of the next `merged` frames. A file of floats can hold anything, NaN too.
static int16_t fold(const Decoder *decoder, const float *samples, size_t side) {
    size_t frames = decoder->merged, channels = (size_t)decoder->info.channels;
    float sum = 0;
    for (const float *frame = samples; frame < samples + frames * channels; frame += channels) {
        for (size_t channel = 0; channel < channels; channel++) {
            float share = side ? decoder->pans[channel] : 1 - decoder->pans[channel];
            if (share > 0) sum += share * frame[channel];
        }
    }
    if (isnan(sum)) return 0;
    return (int16_t)lrintf(clampf(sum * 32768 / (float)frames, INT16_MIN, INT16_MAX));
}

size_t decoder_read(Decoder *decoder, int16_t *samples, size_t most) {
    float scratch[SCRATCH];
    size_t channels = (size_t)decoder->info.channels, sides = channels > 1 ? 2 : 1;
    size_t merged = decoder->merged, room = SCRATCH / (channels * merged);
    sf_count_t got =
        sf_readf_float(decoder->file, scratch, (sf_count_t)((most < room ? most : room) * merged));
    size_t frames = got > 0 ? (size_t)got / merged : 0;
    for (size_t frame = 0; frame < frames; frame++) {
        for (size_t side = 0; side < sides; side++)
            *samples++ = fold(decoder, scratch + frame * merged * channels, side);
    }
    return frames;
}

bool decoder_rewind(Decoder *decoder) {
    return sf_seek(decoder->file, 0, SEEK_SET) == 0;
}
