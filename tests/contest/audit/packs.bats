#!/usr/bin/env bats
# What a site takes from its task pack: answers, the statement, pictures and large scores.
load ../../support/common
load ../../support/packs

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    halves_pack
}

# finish [OPTION...]: from the pack to a final site.
finish() {
    shiftjudge init contest --task halves
    shiftjudge -C contest run entries/*.py
    shiftjudge -C contest finalize
    shiftjudge -C contest publish site "$@"
}

audit() {
    shiftjudge audit site --task halves 2>/dev/null
}

# forge FILTER: changes results.json.
forge() {
    [ -e honest.json ] || cp site/results.json honest.json
    jq "$1" honest.json >site/results.json
}

@test "solutions need the committed answer beside them" {
    finish
    forge '.tests[0] += {solution: null, reference: null} | del(.tests[0].reference_text)'
    run -1 audit
    contains "$output" 'test large: the site carries solutions, but not the answer'
    rm -r site
    shiftjudge -C contest publish site --solutions none
    audit
}

@test "an answer from the pack's solution is made again" {
    sed -i '/^file/c test = seven' halves/task.ini
    sed -i 's/^flags.*/&\ngenerator = make.py\nsolution = solve.py/' halves/task.ini
    put halves/make.py 'print(7)'
    put halves/solve.py 'print(input())'
    finish
    run -0 audit
    lacks "$output" exchanged
    contains "${output#*Not checked:}" "the pack's solution, which gives the checker its answers (1)"
    for solution in '.entries[1].runs[0].output' null; do
        forge ".tests[0].solution = $solution"
        run -1 audit
        contains "$output" 'could change any rank. They are those of tests (1): 01'
    done
}

@test "a statement is named as unchecked unless it is the pack's" {
    finish
    run -0 audit
    lacks "$output" statement
    run -0 shiftjudge audit site
    contains "${output#*Not checked:}" 'statement, which could be any page'
    put halves/statement.html '<p>Another.'
    run -0 audit
    contains "${output#*Not checked:}" "it is not this pack's"
}

@test "pictures take only the room that the solutions leave" {
    put halves/draw.py 'import random' 'random.seed(input())' \
        "print('<svg xmlns=\"http://www.w3.org/2000/svg\"><!--', random.randbytes(200000).hex(), '--></svg>')"
    finish --max-size none
    most=$(($(find site -type f -printf '%s\n' | paste -sd+) - 100000))
    run -0 shiftjudge -C contest publish site --max-size "$((most / 1024))KiB"
    contains "$output" 'no room for some pictures (2)'
    [ $(($(find site -type f -printf '%s\n' | paste -sd+))) -le "$most" ]
    equals "$(jq -c '[.entries[].runs[] | .output_published, has("picture")]' site/results.json)" \
        '[true,true,true,true,true,false,true,false]'
    run -0 audit
    lacks "$output" 'no part of the site'
}

@test "totals of more than 15 digits pass" {
    score_what_is_printed
    put halves/tests/same.in 3
    put halves/tests/same.ans 3
    sed -i '/^file/s/$/ weight=0.666666666666667/' halves/task.ini
    put entries/echo.py 'print({"3": "600000000000.123"}.get(input(), "700000000.654321"))'
    finish
    equals "$(jq '.entries[0].points | floor' site/results.json)" 800466666667
    audit
    # The commitment has 15 digits of a weight, so no more may count.
    sed -i 's/"weight": 1.33333333333333,/"weight": 1.3333333333333349,/' site/results.json
    run -1 shiftjudge audit site
    contains "$output" 'results.json does not have the hash'
    contains "$output" 'failed: 1 difference'
}

@test "so does a ratio of more than 15 digits" {
    score_what_is_printed
    sed -i 's/= more/= less/; s/= sum/= moves/' halves/task.ini
    put entries/echo.py 'print(1.1e-16)'
    put entries/one.py 'print(0.5)'
    finish
    audit
}

@test "very small weights keep their ratio in a mean, and their digits in the kit" {
    sed -i '/^file/c file = tests/small.in weight=0.0000014\nfile = tests/large.in weight=0.000001' halves/task.ini
    sed -i 's/= sum/= moves/' halves/task.ini
    put entries/one.py 'print(3 if input() == "3" else 9999)'
    finish
    equals "$(standing contest one .points)" 58.333333
    contains "$(shiftjudge -C contest rank --format json)" '"weight": 0.0000014,'
    shiftjudge -C contest kit kit
    contains "$(cat kit/index.html)" 0.0000014
    audit
}
