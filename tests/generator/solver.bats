#!/usr/bin/env bats
load ../support/common

solve_here() {
    timeout 120 "$BUILD/solver/SHIFTING.EXE"
}

@test "the reference solver takes at most 3 moves a tile on the largest shuffle" {
    shiftjudge board 999 999 99 --seed 1 >SHIFTING.INP
    solve_here
    run -0 shiftjudge check SHIFTING.INP SHIFTING.OUT
    [ "${lines[0]#solved }" -le $((3 * 999 * 999)) ]
}

@test "the reference solver says why it writes nothing" {
    run -1 solve_here
    contains "$output" 'cannot open'
    for board in '2 2 2 1 1 1 2 1 1 2 2' '2 2 2 1 1 1 3 1 1 3 1' '2 2 2 1 1' '1000 2 2'; do
        echo "$board" >SHIFTING.INP
        run -1 solve_here
        contains "$output" 'two boards of the same tiles'
    done
    echo '3 3 9 2 1 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9' >SHIFTING.INP
    run -1 solve_here
    contains "$output" 'cannot be reached'
    [ ! -e SHIFTING.OUT ]
}

@test "as an entry it compiles, draws no warning, and solves the standard set under the strictest rules" {
    mkdir c
    printf '%s\n' '[limits]' 'strict_format = yes' 'strict_exit = yes' >c/contest.ini
    shiftjudge init c
    shiftjudge -C c generate --seed 2006
    shiftjudge -C c submit "$BUILD/solver.zip"
    equals "$(sqlite3 c/contest.db 'SELECT build_status, (SELECT count(*) FROM findings) FROM entries')" 'compiles|0'
    shiftjudge -C c judge
    shiftjudge -C c rank --format json | jq -e '[.entries[0].runs[] | select(.verdict == "solved")] | length == 20'
    equals "$(sqlite3 c/contest.db "SELECT count(*) FROM results JOIN tests ON name = test
        WHERE objective < bound OR (columns * rows <= 9 AND objective > bound)")" 0
}
