// Numbers, read the same way in every locale.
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
