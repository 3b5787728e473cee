#include "base/suggest.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST = 127 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static int same(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// Insertions, deletions, replacements and swaps of neighbours, ignoring letter case.
static size_t edit_distance(const char *a, const char *b) {
    size_t rows[3][LONGEST + 1] = {{0}}, a_length = strlen(a), b_length = strlen(b);
    for (size_t j = 0; j <= b_length; j++) rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] =
                least(least(row[j - 1], above[j]) + 1, above[j - 1] + !same(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1])) {
                row[j] = least(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

static const char *bare(const char *name) {
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

void suggest_offer(Suggestion *suggestion, const char *candidate) {
    const char *wanted = suggestion->wanted;
    if (strlen(wanted) > LONGEST || strlen(candidate) > LONGEST) return;
    size_t edits = edit_distance(bare(wanted), bare(candidate));
    if (edits > (strlen(bare(wanted)) + 1) / 3) return;
    size_t distance = edits * 2 * LONGEST + edit_distance(wanted, candidate);
    if (suggestion->best[0] && distance > suggestion->distance) return;
    if (suggestion->best[0] && distance == suggestion->distance &&
        strcmp(candidate, suggestion->best) > 0)
        return;
    snprintf(suggestion->best, sizeof suggestion->best, "%s", candidate);
    suggestion->distance = distance;
}
