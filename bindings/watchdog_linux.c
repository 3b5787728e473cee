#include "bindings/watchdog.h"

#include "base/log.h"
#include "bindings/script.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { BEAT_MS = 50, MOST_BEATS = 12 };

static lua_State *volatile running; // NULL between calls
static volatile sig_atomic_t beats, stopping;

// It fires at every instruction until the call is over, so no `pcall` can outlast it. The kernel's
// own code is left to finish.
static void stop(lua_State *L, lua_Debug *frame) {
    if (!stopping) {
        lua_sethook(L, NULL, 0, 0);
        return;
    }
    lua_getinfo(L, "S", frame);
    if (!script_is_kernel(frame))
        script_fail(L, "stopped after %g s without returning; is this loop endless?",
                    BEAT_MS * MOST_BEATS / 1000.0);
}

static void beat(int signal) {
    (void)signal;
    lua_State *L = running;
    // Only once: setting a hook visits every frame, which on a deep stack can take longer than a
    // beat.
    if (!L || stopping || ++beats < MOST_BEATS) return;
    stopping = true;
    lua_sethook(L, stop, LUA_MASKCOUNT, 1); // the one part of Lua that is safe in a signal handler
}

static void start_timer(void) {
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
    event._sigev_un._tid = gettid();
    struct timespec period = {.tv_nsec = BEAT_MS * 1000000L};
    timer_t timer;
    if (sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = beat, .sa_flags = SA_RESTART},
                  NULL) != 0 ||
        timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0 ||
        timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL) != 0) {
        log_line("aggro: the system has no processor timer, so an endless loop will hang the game");
    }
}

void watchdog_begin(lua_State *L) {
    static bool started;
    if (!started) start_timer();
    started = true;
    beats = 0;
    running = L;
}

bool watchdog_end(void) {
    running = NULL;
    bool stopped = stopping;
    stopping = false;
    return stopped;
}

void watchdog_follow(lua_State *L) {
    if (!running) return;
    running = L;
    if (stopping) lua_sethook(L, stop, LUA_MASKCOUNT, 1);
}

bool watchdog_stopping(void) {
    return stopping;
}

void watchdog_forgive(void) {
    beats = 0;
    stopping = false;
}
