#!/usr/bin/env bats
# Packs with fixed tests, fractions, a Python checker or none, and a visualiser.
load ../../support/common
load ../../support/packs

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    halves_pack
}

sj() {
    shiftjudge -C contest "$@"
}

start() {
    shiftjudge init contest --task halves
    sj generate
}

commitment() {
    sj tests --format json | jq -r .commitment
}

@test "fractions are kept and summed, and what the checker prints reaches the jury" {
    start
    sj run entries/*.py
    equals "$(standing contest echo '[.points, (.runs[] | .test, .moves)]')" '[1002.02,"large",1000.51,"small",1.51]'
    equals "$(sqlite3 contest/contest.db "SELECT objective FROM results WHERE entry = 'echo' AND test = 'large'")" 1000.51
    contains "$(sj show echo large)" 'it gave 2001 of 2001'
    contains "$(sj show echo)" 'the sum of points × weight = 1002.02'
    contains "$(sj rank --format csv)" 1002.02
    sj kit kit
    contains "$(cat kit/index.html)" 'weighted sum'
    run -1 grep -rlw 2001 kit
    contains "$(shiftjudge try entries/echo.py --kit kit)" 2.51
}

# The checker's score is whatever the entry prints, and the tests are named after their inputs.
spelling_pack() {
    score_what_is_printed
    put halves/tests/large.ans 7.50
    put entries/echo.py 'print({"3": "0.10", "5": "5.000", "2001": "0.20000000000000001"}[input()])'
    put entries/one.py 'print({"3": "0.1", "5": "1", "2001": "0.2"}[input()])'
    put entries/two.py 'print({"3": "0", "5": "007", "2001": "3e-1"}[input()])'
}

@test "a score is shown as the checker wrote it, and equal sums tie" {
    spelling_pack
    start
    sj run entries/*.py
    equals "$(sj rank --format json | jq -c '[.entries[] | .rank, .runs[].moves]')" '[1,0.2,0.1,1,0.2,0.1,1,0.3,0]'
    contains "$(sj show echo | xargs -d '\n' | tr -s ' ')" 'large solved 0.20000000000000001 3e-1 - 7.50'
    contains "$(sj show one small | tr -s ' ')" 'best 0.10'
    contains "$(sj tests)" 7.50
    sj kit kit
    contains "$(shiftjudge try entries/echo.py --kit kit)" 5.000
    contains "$(shiftjudge try entries/two.py --kit kit)" 007
    contains "$(shiftjudge compare entries/{echo,one}.py --kit kit)" 5.000
    contains "$(shiftjudge compare entries/{echo,one}.py --kit kit)" 5.000 # from the cache
    sj finalize
    sj report report
    grep -rq 0.20000000000000001 report
    sj replies replies
    grep -rq 0.20000000000000001 replies
}

@test "score_multiplier.txt beside score.txt is ignored on a test without a score" {
    sed -i '2i open(sys.argv[3] + "score_multiplier.txt", "w").write("0.5")' halves/check.py
    start
    equals "$(sj tests --format json | jq -c '[.tests[].upper]')" '[1000.51,1.51]'
}

@test "the audit checks how a score is written" {
    spelling_pack
    start
    sj run entries/echo.py
    sj finalize
    sj publish site
    shiftjudge audit site --task halves
    sed -i 's/"objective_text": "0.10"/"objective_text": "0.100"/' site/results.json
    run -1 shiftjudge audit site --task halves
    contains "$output" 'the site says 0.100 score, but the checker finds 0.10'
    sed -i 's/"0.100"/"0.11"/' site/results.json
    run -1 shiftjudge audit site
    contains "$output" '"objective_text" is not the number that it stands for'
    sed -i 's/"objective_text": "0.11",//' site/results.json
    run -1 shiftjudge audit site --task halves
    contains "$output" 'the site says 0.1 score, but the checker finds 0.10'
}

@test "the site's pictures and fractions are audited" {
    start
    sj submit entries/*.py
    sj judge
    sj finalize
    sj publish site
    run -0 shiftjudge audit site --task halves
    contains "$output" 'the visualiser draws the 4 pictures'
    sed -i 's/9/8/' halves/draw.py
    run -1 shiftjudge audit site --task halves
    contains "$output" 'the visualiser draws another picture'
    sed -i 's/0.01/0.02/' halves/task.ini
    run -1 shiftjudge audit site --task halves
    contains "$output" 'not those that the commitment covers'
}

@test "the commitment covers every answer, and a given answer outlives an update" {
    start
    put own.in 7
    put own.ans 6
    sj add-test own.in
    first=$(commitment)
    sj update-task halves
    equals "$(commitment) $(sj tests --format json | jq -c '[.tests[].upper]')" "$first [1000.51,3.01,1.51]"
    put own.ans 4
    contains "$(sj add-test own.in)" 'replaced own'
    second=$(commitment)
    put halves/tests/small.ans 2
    sj update-task halves
    equals "$(printf '%s\n' "$first" "$second" "$(commitment)" | sort -u | wc -l)" 3
    equals "$(sj tests --format json | jq -c '[.tests[].upper]')" '[1000.51,2.01,1.01]'
}

@test "without a checker, tokens are compared with the answer" {
    sed -i '/^checker/d; /^better/d; s/^flags.*/flags = float_tolerance 0.01/' halves/task.ini
    put entries/near.py 'print(int(input()) * 1.005)'
    start
    sj run entries/*.py
    equals "$(standing contest near .solved) $(standing contest one '.runs[0].message')" '2 the output is wrong at token 1'
    contains "$(sj show one large)" "the answer has '2001', and the output '1'"
    put own.in 7
    run -1 sj add-test own.in
    contains "$output" 'needs its answer'
    sj kit kit
    shiftjudge try entries/near.py --kit kit
}

@test "a pack gets no time penalty, leva or messenger field unasked" {
    sed -i '/^\[entries/,$d' halves/task.ini
    start
    sj kit kit
    run -1 grep -rIlE 'лв|ICQ|0\.2 × time' kit
}
