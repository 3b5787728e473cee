// Every native that the kernel has.
#pragma once

#include "bindings/vm/script.h"

extern const Opener NATIVES[];
