// A tape as a file. What is written is redacted, and what is read is put back.
#pragma once

#include "replay/tape.h"

#include <stdio.h>

// One that is written as the game runs. With a zeroed one, each function does nothing.
typedef struct {
    const char *path;
    FILE *stream;
    ARRAY(char) written; // the tape as far as the file has it, redacted
    int failure;         // the errno of the first write that failed, or 0
} RecordingFile;

bool recording_file_open(RecordingFile *file, const char *path, Error *error);
// Writes the part of the tape that it lacks.
void recording_file_flush(RecordingFile *file, const Tape *tape);
// The tape has changed from this offset on.
void recording_file_cut(RecordingFile *file, size_t offset);
// Fails if any write has.
bool recording_file_close(RecordingFile *file, const Tape *tape, Error *error);

bool recording_file_write(const char *path, const Tape *tape, Error *error);
// Adds its records to `tape`. `whole` is false if it was cut short.
bool recording_file_read(const char *path, Tape *tape, bool *whole, Error *error);
