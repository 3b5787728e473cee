#!/usr/bin/env bash
# Plays each base level at the lowest preset, in a real window of 960 x 540 under Xvfb with Mesa's
# software driver on two threads, and prints a line of JSON for each: frames.sh AGGRO [LEVEL...]
set -euo pipefail
export LC_ALL=C
here=$(dirname "$0")
aggro=$1
levels=("${@:2}")
if [[ ${#levels[@]} == 0 ]]; then
  for file in "$here"/../../assets/levels/*.lua; do levels+=("base:$(basename "$file" .lua)"); done
  levels+=(frames:lamps)
fi
home=$(mktemp -d)
server=
game=
trap 'kill $game $server 2>/dev/null || true; wait; rm -r "$home"' EXIT

mkfifo "$home/display" "$home/log"
Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 1280x720x24 3>"$home/display" >/dev/null 2>&1 &
server=$!
read -r display <"$home/display"
export DISPLAY=:$display SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy LIBGL_ALWAYS_SOFTWARE=1 LP_NUM_THREADS=2
export XDG_CONFIG_HOME=$home XDG_DATA_HOME=$home XDG_STATE_HOME=$home

# Of the game and the display together, in clock ticks.
processor_time() {
  sed 's/.*) //' "/proc/$game/stat" "/proc/$server/stat" | awk '{ sum += $12 + $13 } END { print sum }'
}

for level in "${levels[@]}"; do
  "$aggro" play --mod "$here/frames" --level "$level" 2>"$home/log" &
  game=$!
  frames=
  while [[ -z $frames ]] && read -r -t 120 word rest; do
    case $word in
      warm) before=$(processor_time) ;;
      measured)
        read -r frames figures <<<"$rest"
        spent=$((($(processor_time) - before) * 1000 / $(getconf CLK_TCK) / frames))
        echo "{\"scene\":\"frames\",\"level\":\"$level\",$figures,\"cpu_ms\":$spent}"
        ;;
      *) echo "$word $rest" >&2 ;;
    esac
  done <"$home/log"
  [[ -n $frames ]] || { echo "frames.sh: $level gave no figures" >&2 && exit 1; }
  kill "$game"
  wait "$game" || true
done
