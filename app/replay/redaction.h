// Takes the names of this machine's folders out of a recording or a save that is written for
// others, and puts them back in one that is read. No size changes; files/host/redact.h says how.
#pragma once

#include <stddef.h>

// `bytes` are whole records of a tape.
void redact_records(char *bytes, size_t size);
void unredact_records(char *bytes, size_t size);

// Does nothing to a save that is damaged.
void redact_save(char *bytes, size_t size);
