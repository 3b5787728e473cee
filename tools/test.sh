#!/usr/bin/env bash
# Runs every test against the programs in BUILD, a suite to each core, and ends with the totals:
# test.sh BUILD
set -uo pipefail
cd "$(dirname "$0")/.." || exit 1
build=$PWD/$1 logs=$PWD/$1/logs

export AGGRO=$build/aggro XDG_CACHE_HOME=$build/cache
# The mods and settings of whoever runs the tests are neither read nor written.
rm -rf "${build:?}/home" "$logs"
mkdir -p "$logs"
export XDG_DATA_HOME=$build/home/data XDG_CONFIG_HOME=$build/home/config XDG_STATE_HOME=$build/home/state
export LSAN_OPTIONS="suppressions=\"$PWD/tests/leaks.supp\":print_suppressions=0"
# GCC 12's leak check guesses where a loaded library's thread-local data ends, and can crash on it.
export ASAN_OPTIONS=exitcode=99:intercept_tls_get_addr=0
export UBSAN_OPTIONS=exitcode=99:print_stacktrace=1

# judge NAME PASS FAIL COMMAND...: the patterns catch the counts in the command's output.
judge() {
  local log=$logs/$1.log start=$SECONDS status good bad
  "${@:4}" >"$log" 2>&1 </dev/null
  status=$?
  good=$(sed -nE "s|$2|\1|p" "$log" | tail -n 1)
  bad=$(sed -nE "s|$3|\1|p" "$log" | tail -n 1 | awk '{ print $1 + $(NF - 1) * (NF > 1) }')
  good=${good:-0} bad=${bad:-0}
  if ((bad == 0 && (status != 0 || good + $(grep -ci '^skipped' "$log") == 0))); then bad=1; fi # it crashed, or ran nothing
  if ((bad)); then tail -n 200 "$log"; else grep -ai '^skipped' "$log"; fi
  echo "$1: $good passed and $bad failed, in $((SECONDS - start)) s"
  echo "$good $bad" >"$logs/$1.counts"
}

suite() {
  while (($(jobs -pr | wc -l) >= $(nproc))); do wait -n; done
  judge "$@" &
}

specs() { suite "$1" '^([0-9]+) passed, .*' '^[0-9]+ passed, ([0-9]+) failed.*' "$AGGRO" test "$2"; }

suite unit '^\[  PASSED  \] ([0-9]+) .*' '^ *([0-9]+) FAILED TEST.*' "$build/unit"
specs specs tests/spec
for file in tests/process/*/*_test.lua; do
  suite "$(basename "$file" _test.lua)" '^([0-9]+) success.*' '^[0-9]+ success[a-z]* / ([0-9]+ .* errors?) /.*' \
    lua5.4 "$(command -v busted)" --lpath='tests/process/?.lua' -o plainTerminal "$file"
done
for mod in examples/*/; do specs "example-$(basename "$mod")" "$mod"; done
wait

cat "$logs"/*.counts | awk '{ good += $1; bad += $2 } END { print good " passed, " bad " failed"; exit bad > 0 }' |
  tee "$build/totals"
