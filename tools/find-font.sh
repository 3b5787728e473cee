#!/bin/sh
# Prints the path of the font that is built into the executable, or nothing if it is not installed.
find /usr/share/fonts /usr/local/share/fonts -name DejaVuSans.ttf 2>/dev/null | sort | head -n 1
