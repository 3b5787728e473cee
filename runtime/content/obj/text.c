// The lines, words and numbers of .obj and .mtl files.
#include "content/obj/obj.h"

#include <string.h>

static const char SPACES[] = " \t\f\v";

Statements statements_of(Bytes *text) {
    return (Statements){.next = text->data, .end = text->data + text->size, .next_line = 1};
}

// Ends the next line with a zero, and gives its start.
static char *take_line(Statements *s) {
    char *start = s->next + strspn(s->next, SPACES);
    s->line = s->next_line;
    for (bool continued = true; continued;) {
        char *end = memchr(s->next, '\n', (size_t)(s->end - s->next));
        if (!end) end = s->end;
        char *last = end;
        while (last > s->next && last[-1] && strchr(SPACES, last[-1])) last--;
        s->next = end < s->end ? end + 1 : end;
        s->next_line++;
        // A comment may well end in the name of a Windows folder.
        continued = last > start && last[-1] == '\\' && *start != '#' && end < s->end;
        if (continued) last[-1] = *end = ' ';
        if (!continued) *last = '\0';
        if (last < start) start = last;
    }
    return start;
}

char *statements_word(Statements *s) {
    char *word = s->rest;
    if (!*word || *word == '#') return NULL;
    char *end = word + strcspn(word, SPACES);
    s->rest = end + strspn(end, SPACES);
    *end = '\0';
    return word;
}

bool statements_next(Statements *s) {
    while (s->next < s->end) {
        s->rest = take_line(s);
        s->rest += strspn(s->rest, SPACES);
        s->keyword = statements_word(s);
        if (s->keyword) return true;
    }
    return false;
}

int statements_numbers(Statements *s, float *numbers, int most) {
    int count = 0;
    for (; count < most; count++) {
        size_t length = strcspn(s->rest, " \t\f\v#");
        char *comma = memchr(s->rest, ',', length);
        if (comma) *comma = '.';
        const char *end = s->rest;
        double number;
        bool whole = import_number(&end, &number) && end == s->rest + length;
        if (comma) *comma = ',';
        if (!whole || fabs(number) > IMPORT_LARGEST) break;
        numbers[count] = (float)number;
        s->rest += length + strspn(s->rest + length, SPACES);
    }
    return count;
}
