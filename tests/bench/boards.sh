#!/bin/bash
# Times `board`, `generate` and the reference solver, and counts the solver's moves.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Prints the milliseconds that the quickest of three runs of a command takes.
quickest_ms() {
    for _ in 1 2 3; do
        local start=${EPOCHREALTIME//[.,]/}
        "$@" >stdout 2>stderr
        echo $(((${EPOCHREALTIME//[.,]/} - start) / 1000))
    done | sort -n | sed -n 1p
}

moves_made() {
    "$SHIFTJUDGE" check SHIFTING.INP SHIFTING.OUT | sed -n 's/^solved //p'
}

generate_afresh() {
    rm -rf contest
    "$SHIFTJUDGE" init contest
    "$SHIFTJUDGE" -C contest generate --seed 1
}

echo "999 × 999 × 99 (targets: a board in under 200 ms; the shuffle solved in at most 3 moves a tile and 3,000 ms)"
printf '%-9s %10s %10s %10s %10s %13s\n' family board '÷ target' solver moves 'moves a tile'
for family in shuffle scramble skewed picture local planted; do
    board_ms=$(quickest_ms "$SHIFTJUDGE" board 999 999 99 --family $family --seed 1)
    mv stdout SHIFTING.INP
    solver_ms=$(quickest_ms "$BUILD/solver/SHIFTING.EXE")
    moves=$(moves_made)
    echo "$family $board_ms $solver_ms $moves" |
        awk '{ printf "%-9s %7d ms %9.2f %7d ms %10d %13.3f\n", $1, $2, $2 / 200, $3, $4, $4 / 998001 }'
done

for side in 4 5; do
    for seed in {1..20}; do
        "$SHIFTJUDGE" board $side $side $((side * side)) --family distinct --seed "$seed" >SHIFTING.INP
        "$BUILD/solver/SHIFTING.EXE"
        moves_made
    done | awk -v side=$side '{ sum += $1 }
        END { printf "%d × %d, all tiles distinct: a mean of %.1f moves over %d boards\n", side, side, sum / NR, NR }'
done
echo "generate, the standard set: $(quickest_ms generate_afresh) ms"
