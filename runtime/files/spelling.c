#include "files/spelling.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

static bool is_ascii(const char *name) {
    while (*name && (unsigned char)*name < 0x80) name++;
    return !*name;
}

static bool convert(const char *name, utf8proc_option_t options, char converted[PATH_SIZE]) {
    utf8proc_uint8_t *text;
    if (utf8proc_map((const utf8proc_uint8_t *)name, 0, &text,
                     UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | options) < 0)
        return false;
    snprintf(converted, PATH_SIZE, "%s", (const char *)text);
    free(text);
    return true;
}

void spelling_tidy(const char *name, char tidy[PATH_SIZE]) {
    if (is_ascii(name) || !convert(name, 0, tidy)) snprintf(tidy, PATH_SIZE, "%s", name);
}

static void fold(const char *name, char folded[PATH_SIZE]) {
    spelling_tidy(name, folded);
    convert(folded, UTF8PROC_CASEFOLD, folded);
}

bool spelling_alike(const char *a, const char *b) {
    if (is_ascii(a) && is_ascii(b)) return strcasecmp(a, b) == 0;
    char first[PATH_SIZE], second[PATH_SIZE];
    fold(a, first);
    fold(b, second);
    return strcmp(first, second) == 0;
}
