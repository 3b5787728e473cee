#!/usr/bin/env bash
# Fails if a C file includes what its layer must not see: check-includes.sh [ROOT]
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

# A folder may include its own headers, and those of a lower rank.
declare -A rank=(
  [base]=0 [content]=1 [collide]=2 [nav]=2 [physics]=2 [sim]=3
  [render]=4 [platform]=4 [audio]=4 [replay]=4 [bindings]=5 [app]=6
)

# The folders that may see a library, by the start of its headers' names.
homes_of() {
  case $1 in
    lua* | lauxlib*) echo bindings ;;
    SharedMemory/* | Bullet* | bullet/* | bt*) echo physics ;;
    Recast* | Detour* | recastnavigation/*) echo nav ;;
    SDL* | epoxy/* | GL/*) echo render platform audio ;;
    sndfile*) echo audio ;;
    zip.h) echo content ;;
    jansson*) echo content bindings ;;
  esac
}

status=0
while IFS=: read -r file line text; do
  folder=${file#runtime/}
  folder=${folder%%/*}
  header=${text#*[\"<]}
  header=${header%%[\">]*}
  other=${header%%/*}
  homes=$(homes_of "$header")
  if [[ -z ${rank[$folder]:-} ]]; then
    problem="$folder has no rank in tools/check-includes.sh"
  elif [[ -n $homes && " $homes " != *" $folder "* ]]; then
    problem="only $homes may include $header"
  elif [[ $other == .. || $other != "$folder" && ${rank[$other]:--1} -ge ${rank[$folder]} ]]; then
    problem="$folder may not include $header"
  elif [[ $folder == app && $other == bindings && $header != app/game/game.h && $header != app/commands/duel/fights.h ]]; then
    problem="app sees bindings only through game.h and duel.h"
  else
    continue
  fi
  echo "$file:$line: $problem" >&2
  status=1
done < <(grep -rnE '^\s*#\s*include' runtime bindings app --include='*.[ch]' --include='*.cpp')
exit $status
