# What the tests of task packs share. Load it after common.bash and entries.bash.
# shellcheck shell=bash

# start_shipped PACK FOLDER: a contest of that pack with its tests, which does not compile the entries' sources.
start_shipped() {
    shiftjudge init "$2" --task "$1" >/dev/null
    printf '%s\n' '[entries]' 'build = no' >>"$2/contest.ini"
    shiftjudge -C "$2" generate --seed 'a seed for the tests of packs' >/dev/null
}

# judge_own_solutions CONTEST: the pack's reference solution and its wrong one are the entries "right" and "wrong".
judge_own_solutions() {
    local work=$1-entries
    mkdir -p "$work"/{right,wrong}
    cp "$1"/task/solution.* "$work/right"
    cp "$1/task/built/solution/solution" "$work/right/program.exe"
    cp "$1"/task/wrong.* "$work/wrong"
    if [ -e "$work/wrong/wrong.pas" ]; then
        fpc -XX -FU"$work" -o"$work/wrong/program.exe" "$work/wrong/wrong.pas" >/dev/null
    else
        cc -I"$1/task" -o "$work/wrong/program.exe" "$work/wrong/wrong.c"
    fi
    pack_files "$work/right.zip" "$work"/right/*
    pack_files "$work/wrong.zip" "$work"/wrong/*
    shiftjudge -C "$1" submit "$work"/{right,wrong}.zip >/dev/null
    shiftjudge -C "$1" judge >/dev/null
}

# standing CONTEST ENTRY FILTER: part of what `rank` says of the entry.
standing() {
    shiftjudge -C "$1" rank --format json | jq -rc --arg id "$2" ".entries[] | select(.id == \$id) | $3"
}

# right_beats_wrong CONTEST
right_beats_wrong() {
    equals "$(standing "$1" right '[.rank, ([.runs[].verdict] | unique)]')" '[1,["solved"]]'
    equals "$(standing "$1" wrong '[.rank, ([.runs[].verdict] - ["solved"] | unique)]')" '[2,["unsolved"]]'
}

# ruling CONTEST INPUT_FILE <OUTPUT: the checker's exit status, then its message for the author.
ruling() {
    local status=0
    rm -rf feedback && mkdir feedback
    "$1/task/built/checker/checker" "$2" /dev/null feedback/ || status=$?
    echo "$status$(sed 's/^/ /' feedback/teammessage.txt 2>/dev/null)"
}

# put PATH LINE...: writes a file, with its folders.
put() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# halves_pack: in halves/, a pack of fixed tests and a Python checker that scores half of the number printed, if that is
# no more than the input. Its visualiser draws a bar of that length. In entries/, echo.py and one.py.
halves_pack() {
    put halves/task.ini '[task]' 'name = halves' 'better = more' '[programs]' 'checker = check.py divisor.txt' \
        'flags = 0.01' 'visualiser = draw.py' '[tests]' 'file = tests/*.in' 'sample_file = samples/*.in' \
        '[entries]' 'requires = sources' 'fields = name email' '[scoring]' 'formula = sum'
    put halves/statement.html '<p>Print a number, up to the one given.'
    put halves/divisor.txt 2
    put halves/check.py 'import sys' 'most, found = int(open(sys.argv[1]).read()), int(sys.stdin.read() or 0)' \
        'print("it gave", found, "of", most, file=sys.stderr)' \
        'print(found / int(open("divisor.txt").read()) + float(sys.argv[4]), file=open(sys.argv[3] + "score.txt", "w"), flush=True)' \
        'sys.exit(42 if found <= most else 43)'
    put halves/draw.py "print('<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%s\" height=\"9\"/>' % input())"
    local test
    for test in tests/small:3 tests/large:2001 samples/a:5; do
        put "halves/${test%:*}.in" "${test#*:}"
        put "halves/${test%:*}.ans" "${test#*:}"
    done
    put entries/echo.py 'print(input())'
    put entries/one.py 'print(1)'
}

# The checker of halves/ then accepts any output, and takes it for the score.
score_what_is_printed() {
    put halves/check.py 'import sys' 'open(sys.argv[3] + "score.txt", "w").write(sys.stdin.read())' 'sys.exit(42)'
}
