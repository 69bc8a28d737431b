#!/bin/bash
# Times the whole `shiftjudge check` process beside the plain checker, on 5 million moves of each shape.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
moves=5000000

# quickest_ms TIMES COMMAND...: the wall time of its quickest run. What it printed is left in `said`.
quickest_ms() {
    for _ in $(seq "$1"); do
        local start=${EPOCHREALTIME//[.,]/}
        "${@:2}" >said
        echo $((${EPOCHREALTIME//[.,]/} - start))
    done | sort -n | awk 'NR == 1 { printf "%.1f\n", $1 / 1000 }'
}

# checker_ms TIMES COMMAND...: the same for a checker, which must find the board solved.
checker_ms() {
    quickest_ms "$@" board.inp moves.out
    [ "$(cat said)" = "solved $moves" ] || { echo "$2 said: $(cat said)" >&2 && exit 1; }
}

# compare TITLE SHAPE COLUMNS ROWS TARGET PLAIN_TIMES
compare() {
    "$BUILD/workload" "$2" "$3" "$4" $moves board.inp moves.out
    plain=$(checker_ms "$6" "$BUILD/plain-check")
    ours=$(checker_ms 5 "$SHIFTJUDGE" check)
    awk -v title="$1" -v plain="$plain" -v ours="$ours" -v target="$5" 'BEGIN {
        printf "%-34s %7.0f ms %7.1f ms %7.1f %7d%s\n", title, plain, ours, plain / ours, target,
            plain / ours < target ? "  missed" : "" }'
}

# report_other TITLE MS: another time on the last workload.
report_other() {
    awk -v title="$1" -v plain="$plain" -v ms="$2" 'BEGIN { printf "  %-43s %7.1f ms %7.1f\n", title, ms, plain / ms }'
}

compare_paths() {
    for simd in portable avx2 avx512; do
        if "$SHIFTJUDGE" check --simd $simd board.inp >/dev/null 2>&1; then
            ms=$(checker_ms 2 "$SHIFTJUDGE" check --simd $simd)
            report_other "--simd $simd" "$ms"
        else
            echo "  --simd $simd: not on this CPU"
        fi
    done
}

echo "check: 5 million moves on 999 x 999 x 99, unless another size is given"
printf '%-34s %10s %10s %7s %7s\n' moves plain check ratio target
compare "a nearest-tile solver" solver 999 999 35 1
compare_paths
report_other "only reading both files" "$(quickest_ms 5 wc -l board.inp moves.out)"
compare "one row circling" circling 999 999 20 1
compare "long runs" runs 999 999 25 1
compare "uniformly random" random 999 999 5 1
compare_paths
for period in 1 30 1000 30000 500000; do
    compare "alternating every $period" $period 999 999 3 1
done
for size in "2 999" "999 2" "16 16"; do
    read -r columns rows <<<"$size"
    compare "random on $columns x $rows" random "$columns" "$rows" 1 3
done

echo
echo "check: from 5 to 50 million of the solver's moves (targets: the same time a move; under 32 MiB)"
for moves in 5000000 50000000; do
    "$BUILD/workload" solver 999 999 $moves board.inp moves.out
    ms=$(checker_ms 3 command time -f %M -o peak "$SHIFTJUDGE" check)
    echo "$moves $ms $(cat peak)" | awk '{ printf "%9d moves %7.0f ms %6.1f ns a move %6.1f MiB\n", $1, $2, $2 * 1e6 / $1, $3 / 1024 }'
done
