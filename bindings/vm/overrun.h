// Time that handlers have taken beyond what their ticks allow, and whose it is. It finds the
// handler that stalls the game by many calls, of which none is long enough for the watchdog. Times
// are in the watchdog's beats, and a handler is its serial number.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A tick or a frame begins, which may take this long.
void overrun_allow(int beats);
void overrun_charge(uint64_t handler, int beats);
// It has been stopped, so its time no longer counts against the rest.
void overrun_cancel(uint64_t handler);
// Whether to stop a handler whose present call has taken `beats`. Safe in a signal handler, while
// none of the above is running.
bool overrun_should_stop(uint64_t handler, int beats);
