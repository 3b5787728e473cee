// Address space straight from the system. A page costs memory only once it is touched.
#pragma once

#include <stddef.h>

// Zeroed, or NULL if the system refuses.
void *pages_reserve(size_t size);
// Asks for huge pages, which spare a walk of the page tables for each object in a large world. The
// first `touched` bytes are moved into them now. The system may refuse.
void pages_enlarge(void *pages, size_t size, size_t touched);
void pages_release(void *pages, size_t size);
