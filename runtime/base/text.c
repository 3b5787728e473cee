#include "base/text.h"

#include <utf8proc.h>

size_t text_repair(char *repaired, const char *text, size_t size, uint16_t replacement) {
    size_t length = 0;
    for (size_t at = 0; at < size;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t bytes =
            utf8proc_iterate((const uint8_t *)text + at, (utf8proc_ssize_t)(size - at), &code);
        length += (size_t)utf8proc_encode_char(bytes > 0 ? code : replacement,
                                               (uint8_t *)repaired + length);
        at += bytes > 0 ? (size_t)bytes : 1;
    }
    repaired[length] = '\0';
    return length;
}
