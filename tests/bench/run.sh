#!/bin/bash
# The judge's whole cost for one run, beside bare bubblewrap and a cold Wine; the gain from a second worker;
# and what a program that does nothing is charged in each runtime.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
BATS_RUN_TMPDIR=$work
# shellcheck source=tests/support/entries.bash
source "$ROOT/tests/support/entries.bash"

# make_contest NAME COMPILER TESTS STATEMENT: one entry, which carries out the statement and leaves an empty answer.
make_contest() {
    mkdir "$1" "$1.files"
    printf '[entries]\nbuild = no\n' >"$1/contest.ini"
    echo "#include <stdio.h>
        int main(void) { $4; return !fopen(\"SHIFTING.OUT\", \"w\"); }" >"$1.files/main.c"
    "$2" -O1 -s -o "$1.files/program.exe" "$1.files/main.c"
    pack_files "$1.zip" "$1.files"/*
    printf '[tests]\ntest = shuffle 4x4 colours=4 count=%d\n' "$3" >>"$1/contest.ini"
    "$SHIFTJUDGE" init "$1"
    "$SHIFTJUDGE" -C "$1" generate
    "$SHIFTJUDGE" -C "$1" submit "$1.zip"
} &>>log

# Prints the command's wall time in microseconds.
timed() {
    local start=${EPOCHREALTIME//[.,]/}
    "$@" &>>log || { tail log >&2 && false; }
    echo $((${EPOCHREALTIME//[.,]/} - start))
}

# judge_each CONTEST JOBS: the time of a whole `judge` of a fresh copy, divided by the runs that it stored.
judge_each() {
    local whole
    rm -rf copy
    cp -r "$1" copy
    whole=$(timed "$SHIFTJUDGE" -C copy judge --jobs "$2")
    echo $((whole / $(sqlite3 copy/contest.db "SELECT count(*) FROM runs WHERE verdict = 'unsolved'")))
}

bare_each() {
    seq 200 >count
    echo $(($(timed xargs -a count -I{} bwrap --unshare-all --ro-bind /usr /usr --symlink usr/lib /lib \
        --symlink usr/lib64 /lib64 --proc /proc --dev /dev --tmpfs /tmp --chdir /tmp \
        /proc/self/fd/3 3<elf.files/program.exe) / 200))
}

# Wine with its own defaults and no server running. The server's shutdown is not timed.
cold_wine() {
    WINEPREFIX=$work/prefix timed env -C win32.files -u DISPLAY -u WAYLAND_DISPLAY wine program.exe
    WINEPREFIX=$work/prefix wineserver --kill || true
    WINEPREFIX=$work/prefix wineserver --wait
}

# compare TITLE TARGET COMMAND COMMAND: the two take turns three times, and the quickest of each counts.
compare() {
    for _ in 1 2 3; do
        echo "$($3) $($4)"
    done | awk -v title="$1" -v target="$2" '
        NF != 2 { failed = 1 }
        NR == 1 || $1 < a { a = $1 }
        NR == 1 || $2 < b { b = $2 }
        END { if (failed) exit 1; printf "%-42s %8.2f ms ÷ %8.2f ms = %5.2f  (target: %s)\n", title, a / 1000, b / 1000, a / b, target }'
}

# Judges a program of each kind that does nothing, on 21 tests, and prints the median of the CPU time charged.
idle_charges() {
    mkdir idle idle.files
    printf '%s\n' '[entries]' 'build = no' '[tests]' 'test = shuffle 4x4 colours=4 count=21' >idle/contest.ini
    (
        cd idle.files
        echo 'int main(void) { return 0; }' >idle.c
        echo 'class Idle { static void Main() {} }' >idle.cs
        echo 'public class Idle { public static void main(String[] a) {} }' >Idle.java
        cc -o elf.exe idle.c
        i686-w64-mingw32-gcc -o win32.exe idle.c
        x86_64-w64-mingw32-gcc -o win64.exe idle.c
        mcs -out:dotnet.exe idle.cs
        javac Idle.java && jar cfe java.exe Idle Idle.class
        for program in *.exe; do pack_files "../idle.zips/${program%.exe}.zip" "$program" idle.c; done
    )
    "$SHIFTJUDGE" -C idle run --jobs 1 idle.zips &>>log
    "$SHIFTJUDGE" -C idle rank --format json | jq -r '.entries | sort_by(.id)[] | [.runs[].cpu_ms] as $ms |
        "\(.id) \($ms | sort | .[10]) \($ms | max)"' |
        xargs printf '%-7s median %3d ms, most %3d ms  (target: under 10 ms)\n'
}

make_contest elf cc 200 ''
make_contest win32 i686-w64-mingw32-gcc 30 ''
make_contest busy cc 60 'for (volatile unsigned i = 0, x = 1; i < 70000000; i++) x = x * 3 + 1'
judge_each win32 1 >/dev/null
cold_wine >/dev/null

echo "the judge's whole cost per run"
compare 'ELF: judge ÷ bare bubblewrap' 'at most 1.5' 'judge_each elf 1' bare_each
compare 'Win32: judge ÷ a cold start of Wine' 'at most 0.33' 'judge_each win32 1' cold_wine
compare 'CPU-bound entry: one worker ÷ two workers' 'at least 1.8' 'judge_each busy 1' 'judge_each busy 2'
echo
echo 'the CPU time charged to a program that does nothing'
idle_charges
