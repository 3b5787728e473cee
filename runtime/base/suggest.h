// Finds the name that a misspelt one most likely meant.
#pragma once

#include <stddef.h>

typedef struct {
    const char *wanted;
    char best[128]; // empty until something close has been offered
    size_t distance;
} Suggestion;

// Start from `(Suggestion){.wanted = name}`. The outcome does not depend on the order of offers. A
// candidate's `mod:` prefix is ignored where that brings it closer.
void suggest_offer(Suggestion *suggestion, const char *candidate);
