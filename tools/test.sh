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

# count NAME XPATH: in a suite's JUnit report.
count() { xmllint --xpath "count($2)" "$logs/$1.xml" 2>/dev/null || echo 0; }

# judge NAME COMMAND...: the command writes its JUnit report to $logs/NAME.xml.
judge() {
  local start=$SECONDS status good bad skipped
  "${@:2}" >"$logs/$1.log" 2>&1 </dev/null
  status=$?
  good=$(count "$1" '//testcase[not(failure | error | skipped)]')
  bad=$(count "$1" '//failure | //error')
  skipped=$(count "$1" '//skipped')
  if ((bad == 0 && (status != 0 || good + skipped == 0))); then bad=1; fi # it crashed, or ran nothing
  if ((bad)); then
    tail -n 200 "$logs/$1.log"
    xmllint --recover --xpath '//*[failure | error]/@name | //failure/text() | //error/text()' "$logs/$1.xml"
  fi
  if ((skipped)); then
    xmllint --xpath '//testcase[skipped]/@name' "$logs/$1.xml" | sed 's/^ name=/skipped /'
  fi
  echo "$1: $good passed, $bad failed and $skipped skipped, in $((SECONDS - start)) s"
  echo "$good $bad $skipped" >"$logs/$1.counts"
}

suite() {
  while (($(jobs -pr | wc -l) >= $(nproc))); do wait -n; done
  judge "$@" &
}

specs() { suite "$1" "$AGGRO" test --junit "$logs/$1.xml" "$2"; }

suite unit env CMOCKA_MESSAGE_OUTPUT=xml CMOCKA_XML_FILE="$logs/unit.xml" "$build/unit"
specs specs tests/spec
for file in tests/process/*/*_test.lua; do
  name=$(basename "$(dirname "$file")")-$(basename "$file" _test.lua)
  # busted splits this option at commas, which the project's own path may have.
  suite "$name" lua5.4 "$(command -v busted)" --lpath='tests/process/?.lua' \
    -o junit -Xoutput "$1/logs/$name.xml" "$file"
done
for mod in examples/*/; do specs "example-$(basename "$mod")" "$mod"; done
wait

awk '{ good += $1; bad += $2; skipped += $3 }
  END { print good " passed, " bad " failed, " skipped " skipped"; exit bad > 0 }' "$logs"/*.counts |
  tee "$build/totals"
