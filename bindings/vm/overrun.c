#include "bindings/vm/overrun.h"

// The first leaves time for a level's first tick. Fewer beats than the second may be only chance.
enum { MOST_EXCESS = 40, FEWEST_TO_STOP = 3, MOST_ACCOUNTS = 256 };

typedef struct {
    uint64_t handler;
    int beats;
} Account;

static Account accounts[MOST_ACCOUNTS];
static int count, excess;

// Gives `count` if it has none.
static int find(uint64_t handler) {
    int at = 0;
    while (at < count && accounts[at].handler != handler) at++;
    return at;
}

void overrun_allow(int beats) {
    excess -= beats;
    if (excess <= 0) excess = count = 0;
}

void overrun_charge(uint64_t handler, int beats) {
    int at = find(handler);
    excess += beats;
    if (at == MOST_ACCOUNTS) return;
    if (at == count) accounts[count++] = (Account){.handler = handler};
    accounts[at].beats += beats;
}

void overrun_cancel(uint64_t handler) {
    int at = find(handler);
    if (at == count) return;
    excess -= accounts[at].beats;
    accounts[at] = accounts[--count];
}

bool overrun_should_stop(uint64_t handler, int beats) {
    if (excess + beats < MOST_EXCESS) return false;
    int at = find(handler), own = beats + (at < count ? accounts[at].beats : 0);
    for (int other = 0; other < count; other++) {
        if (accounts[other].beats > 2 * own) return false;
    }
    return own >= FEWEST_TO_STOP;
}
