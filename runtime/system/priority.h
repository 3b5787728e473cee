#pragma once

// From now on the calling thread gives way to others, though it is never starved.
void priority_lower(void);
