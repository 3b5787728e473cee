// Turns a sound file's bytes into 16-bit frames, a little at a time, with libsndfile.
#pragma once

#include "files/files.h"

typedef struct Decoder Decoder;

typedef struct {
    double rate;  // frames a second
    int channels; // 1 or 2: any more in the file are folded into those
} SampleFormat;

// The bytes must outlast the decoder. `path` is only for the error. Open decoders on one thread;
// any one thread may then read each.
Decoder *decoder_open(const char *path, Bytes bytes, Error *error);
void decoder_close(Decoder *decoder);

SampleFormat decoder_format(const Decoder *decoder);
// Gives how many frames it wrote, which may be fewer than `most`, and is 0 only at the end.
size_t decoder_read(Decoder *decoder, int16_t *samples, size_t most);
bool decoder_rewind(Decoder *decoder);
