#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void blank_controls(unsigned char *text) {
    for (; *text; text++) {
        bool c1_control = text[0] == 0xc2 && text[1] >= 0x80 && text[1] < 0xa0;
        if (c1_control) text[0] = text[1] = '?';
        if ((*text < ' ' && *text != '\n' && *text != '\t') || *text == 0x7f) *text = '?';
    }
}

void log_line(const char *format, ...) {
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    blank_controls((unsigned char *)text);
    fflush(stdout); // keeps the two streams in order when they share a pipe
    fprintf(stderr, "%s\n", text);
}

void log_fatal(const char *message) {
    log_line("aggro: %s", message);
    exit(1);
}
