// Numbers and names, read the same way in every locale.
#include "content/import/import.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

bool import_number(const char **text, double *number) {
    // `strtod` alone would also skip spaces, and take hexadecimal and "nan".
    size_t length = 0;
    while ((*text)[length] && strchr("0123456789+-.eE", (*text)[length])) length++;
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain) return false;
    char *end;
    *number = strtod_l(*text, &end, plain);
    freelocale(plain);
    if (end == *text || end > *text + length) return false;
    *text = end;
    return true;
}

static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool name_starts(const char *name, const char *start) {
    while (*start && lower(*name) == lower(*start)) name++, start++;
    return !*start;
}

bool name_equals(const char *name, const char *other) {
    return name_starts(name, other) && !name[strlen(other)];
}

bool name_ends(const char *name, const char *ending) {
    size_t whole = strlen(name), part = strlen(ending);
    return whole >= part && name_starts(name + whole - part, ending);
}

const char *name_leaf(const char *name) {
    const char *leaf = name + strlen(name);
    while (leaf > name && leaf[-1] != '/' && leaf[-1] != '\\') leaf--;
    return leaf;
}
