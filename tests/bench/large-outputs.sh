#!/bin/bash
# What judge, publish and audit spend on large outputs, beside the bare steps. The entry is the C sample.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
BATS_RUN_TMPDIR=$work
# shellcheck source=tests/support/entries.bash
source "$ROOT/tests/support/entries.bash"
tests=4

# Prints the command's wall time and CPU time, in seconds for each test.
timed() {
    local TIMEFORMAT='%R %U %S'
    { time "$@" >/dev/null 2>>log; } 2>&1 | awk -v tests=$tests '{ print $1 / tests, ($2 + $3) / tests }'
}

# judge_adds [COMMAND...]: the seconds that judge adds to a run. A disturbed run is made again, and counts again.
judge_adds() {
    local seconds
    rm -rf again
    cp -r unjudged again
    sync -f again
    read -r seconds _ < <(timed "$@" "$SHIFTJUDGE" -C again judge --jobs 1)
    sqlite3 again/contest.db "SELECT ($seconds * $tests - sum(wall_ms) / 1000.0) / count(*) FROM runs"
}

least() {
    sort -g "$1" | awk 'NR == 1 { print $1 }'
}

check_and_hash() {
    for name in $(seq -f %02g $tests); do
        "$SHIFTJUDGE" check "boards/$name.inp" "$name.out"
        openssl sha256 "$name.out"
    done
}

mkdir contest
printf '[entries]\nbuild = no\n[tests]\ntest = shuffle 999x999 colours=99 count=%d\n' $tests >contest/contest.ini
{
    pack_c_entry entry.zip <"$ROOT/contrib/entries/c/shifting.c"
    "$SHIFTJUDGE" init contest
    "$SHIFTJUDGE" -C contest generate --seed bench
    "$SHIFTJUDGE" -C contest tests --export boards
    "$SHIFTJUDGE" -C contest submit entry.zip
} &>>log
cp -r contest unjudged
"$SHIFTJUDGE" -C contest judge &>>log
"$SHIFTJUDGE" -C contest finalize --force &>>log
read -r publish_wall publish < <(timed "$SHIFTJUDGE" -C contest publish site)
read -r audit_wall audit < <(timed "$SHIFTJUDGE" audit site)
"$SHIFTJUDGE" audit site &>>log
jq -r '.entries[0].runs[] | "\(.test) \(.output)"' site/results.json | while read -r name hash; do
    sed '1d;$d' "site/files/$hash.js" | base64 -d | gunzip >"$name.out"
done
for _ in 1 2 3; do
    judge_adds >>judge.times
    judge_adds taskset -c "$(taskset -cp $$ | grep -oP ': \K\d+')" >>alone.times
    timed check_and_hash >>bare.times
done
read -r _ gzip < <(timed gzip -1 -c ./*.out boards/*.inp boards/*.out)

echo "large outputs: $tests of $(($(stat -c %s 01.out) / 1000000)) MB, on $(nproc) processors; seconds for each"
awk -v judge="$(least judge.times)" -v alone="$(least alone.times)" -v bare="$(least bare.times)" \
    -v publish="$publish" -v gzip="$gzip" -v publish_wall="$publish_wall" -v audit="$audit" -v audit_wall="$audit_wall" 'BEGIN {
    printf "judge adds     %5.2f   check and SHA-256    %5.2f   %4.2f × (target: at most 1.5)\n", judge, bare, judge / bare
    printf "  with no idle core %.2f %35.2f ×\n", alone, alone / bare
    printf "publish, CPU   %5.2f   gzip -1, same files  %5.2f   %4.2f × (target: under 0.8)\n", publish, gzip, publish / gzip
    printf "processors kept busy: publish %.1f, audit %.1f\n", publish / publish_wall, audit / audit_wall }'
