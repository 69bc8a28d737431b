#!/usr/bin/env bats
# Kattis problem packages. In each, the task is to print the input again.
load ../../support/common
load ../../support/packs

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    put echo/problem_statement/problem.en.md 'Print the input.'
    put echo/submissions/accepted/all.py 'print(input())'
    put echo/submissions/wrong_answer/small.py 'print(min(int(input()), 2))'
    add_case sample/1 9
}

add_case() {
    put "echo/data/$1.in" "$2"
    put "echo/data/$1.ans" "$2"
}

# points PACKAGE: those of the two submissions.
points() {
    shiftjudge init contest --task "$1" 2>notes >/dev/null
    shiftjudge -C contest run echo/submissions >/dev/null 2>&1
    echo "$(standing contest all '.points + 0') $(standing contest small '.points + 0')"
}

refused() {
    run -2 shiftjudge init contest --task "${2:-echo}"
    contains "$output" "$1"
    [ ! -e contest/contest.db ]
}

@test "a pass-fail package gives its name, limits, statement and tests" {
    put echo/problem.yaml 'name: "Echo: again"' 'limits: {memory: 300}'
    put echo/.timelimit 2.5
    add_case secret/a 1
    add_case secret/more/b 5
    equals "$(points echo)" '100 50'
    contains "$(cat notes)" pass-fail
    equals "$(grep -E '^(title|time|memory)' contest/contest.ini | xargs)" 'title = Echo: again time = 2.5s memory = 300MiB'
    equals "$(standing contest all '[.runs[].test]')" '["a","more-b"]'
    cmp contest/task/statement.md echo/problem_statement/problem.en.md
}

@test "a group may average more than a thousand tests" {
    put echo/problem.yaml 'type: scoring'
    put echo/data/testdata.yaml 'on_reject: continue'
    put echo/data/secret/testdata.yaml 'grader_flags: avg'
    mkdir -p echo/data/secret
    for ((i = 0; i < 1001; i++)); do
        echo "$i" >"echo/data/secret/$i.in"
        echo "$i" >"echo/data/secret/$i.ans"
    done
    shiftjudge init contest --task echo
    equals "$(grep -c 'weight=0.000999000999000999 ' contest/task/task.ini)" 1001
}

@test "legacy groups that add or average become weights, with links in a ZIP" {
    put echo/problem.yaml 'type: scoring'
    put echo/data/testdata.yaml 'on_reject: continue' 'grading: custom'
    put echo/data/secret/testdata.yaml 'grading: default' 'accept_score: 10'
    put echo/data/secret/mean/testdata.yaml 'grader_flags: avg' 'accept_score: 90'
    add_case secret/first/a 1
    add_case secret/mean/b 2
    add_case secret/mean/c 5
    ln -s ../first/a.in ../first/a.ans echo/data/secret/mean
    zip -qry echo.zip echo
    equals "$(points echo.zip)" '100 70'
    contains "$(cat notes)" 'custom grader, which is not run'
    lacks "$(cat notes)" 'each right output gets'
    shiftjudge -C contest finalize
    shiftjudge -C contest publish site
    shiftjudge audit site --task echo
}

@test "the current format shares out max_score, and gives the validator each test's arguments" {
    put echo/problem.yaml 'problem_format_version: 2025-09' 'type: [scoring]' 'name: {sv: Eko, en: Echo}'
    put echo/data/secret/one/test_group.yaml 'max_score: 20' 'score_aggregation: min'
    put echo/data/secret/rest/test_group.yaml 'max_score: 80' 'score_aggregation: sum' 'output_validator_args: ["2"]'
    put echo/data/secret/rest/c.yaml 'output_validator_args: ["1"]'
    put echo/output_validator/lib/share.py 'def share(found, most, power=1): return (found / most) ** int(power)'
    put echo/output_validator/main.py 'import sys' 'from lib.share import share' \
        'with open(sys.argv[3] + "score_multiplier.txt", "w") as file:' \
        '    print(share(int(input()), int(open(sys.argv[2]).read()), *sys.argv[4:]), file=file)' 'sys.exit(42)'
    add_case secret/one/a 1
    add_case secret/rest/b 4
    add_case secret/rest/c 5
    equals "$(points echo)" '100 46'
    grep -qx 'title = Echo' contest/contest.ini
}

@test "shares of max_score add up to it, and a validator may not give more" {
    put echo/problem.yaml 'problem_format_version: 2025-09' 'type: scoring' 'limits: {time_limit: 5}'
    for number in 1 2 3; do
        add_case "secret/g/$number" "$number"
    done
    equals "$(points echo)" '100 66.666667'
    put echo/output_validator/check.py 'import sys' 'open(sys.argv[3] + "score.txt", "w").write("33.4")' 'sys.exit(42)'
    shiftjudge init over --task echo
    run -2 shiftjudge -C over generate
    contains "$output" '33.4 is more than this test can give, which is 33.3333333333333'
    rm echo/data/secret/g/[23].*
    put echo/data/secret/g/test_group.yaml 'max_score: 101'
    run -0 shiftjudge init whole --task echo
    contains "$output" 'more than the max_score of data/secret, 100'
    run -2 shiftjudge -C whole generate
    contains "$output" 'this test gives all or nothing'
    sed -i 's/33.4//' echo/output_validator/check.py
    shiftjudge init empty --task echo
    run -2 shiftjudge -C empty generate
    contains "$output" "score.txt: '' is not a number"
}

@test "a legacy validator that is to give scores must give one" {
    put echo/problem.yaml 'type: scoring' 'validation: custom score'
    put echo/output_validators/check/check.py 'import sys' 'sys.exit(42)'
    add_case secret/a 1
    shiftjudge init silent --task echo
    run -2 shiftjudge -C silent generate
    contains "$output" 'accepted an output, but wrote no score.txt'
    sed -i '2i open(sys.argv[3] + "score.txt", "w").write("7.5")' echo/output_validators/check/check.py
    equals "$(points echo)" '7.5 7.5'
}

@test "init tells what it does not follow" {
    put echo/problem.yaml 'type: scoring' 'limits: {time_multiplier: 3}'
    put echo/data/secret/testdata.yaml 'on_reject: continue' 'range: 0 2' 'max_score: 7' 'accept_score: 1'
    add_case secret/a 1
    add_case secret/b $'2\r'
    run -0 shiftjudge init contest --task echo --online
    contains "$output" "'max_score' is ignored"
    contains "$output" 'data/secret/b.in has Windows line ends'
    contains "$output" 'data/secret has a range, which is not checked'
    contains "$output" 'in data/secret, an entry that fails one test keeps its score on the others'
    contains "$output" 'in data/secret, each right output gets the accept_score'
    contains "$output" 'time limit is 3 times the slowest run'
    contains "$output" 'there are no live tests'
}

@test "init tells what problem.yaml and the folders lose" {
    put echo/problem.yaml 'validator_flag: case_sensitive' 'limits: {code: 1, memory: , time_limit: }' \
        'validator_flags: space_change_sensitive'
    put echo/output_validator/check.py 'raise SystemExit(43)'
    put echo/data/secret/test_group.yaml 'max_score: 7'
    put echo/attachments/tool.py ''
    add_case secret/a 1
    run -0 shiftjudge init contest --task echo
    for note in "the key 'validator_flag' is ignored" "the limit 'code' is ignored" 'output_validator is not used' \
        'data/secret/test_group.yaml is ignored' 'attachments are not in the kit' 'Samples count for nothing' \
        'CR LF still counts as LF'; do
        contains "$output" "$note"
    done
    put echo/problem.yaml 'problem_format_version: 2031-01'
    run -0 shiftjudge init later --task echo
    contains "$output" "format is '2031-01', and is read as 2025-09"
    lacks "$output" ignored
}

@test "a run script is the validator, the last mode counts, and names that meet are told apart" {
    put echo/problem.yaml 'type: scoring' 'validation: custom score'
    put echo/data/testdata.yaml 'on_reject: continue' 'grader_flags: min avg sum'
    put echo/output_validators/v/main.py 'import sys' 'open(sys.argv[3] + "score.txt", "w").write(sys.argv[4])' 'sys.exit(42)'
    put echo/output_validators/v/run '#!/bin/sh' 'exec python3 main.py "$@" 5'
    add_case secret/a/1 1
    add_case secret/a-1 2
    add_case secret/sample-1 3
    equals "$(points echo)" '15 15'
    equals "$(standing contest all '[.runs[].test]')" '["a-1","a-1_2","sample-1_2"]'
}

@test "an added test has the flags of the secret ones, and another group keeps its own" {
    put echo/problem.yaml 'name: Echo'
    put echo/data/secret/testdata.yaml 'output_validator_flags: float_tolerance 0.5'
    put echo/data/secret/exact/testdata.yaml 'output_validator_flags: ""'
    add_case secret/near 2.1
    add_case secret/exact/a 2.2
    put echo/submissions/wrong_answer/small.py 'print(2)'
    equals "$(points echo)" '100 50'
    put own.in 2.3
    put own.ans 2.3
    shiftjudge -C contest add-test own.in
    shiftjudge -C contest judge
    equals "$(standing contest small '[.runs[] | select(.verdict == "solved").test]')" '["near","own"]'
    run -1 shiftjudge -C contest try echo/submissions/accepted/all.py
    contains "$output" 'this runs Shifting, not the task in contest'
}

@test "what cannot be scored as the package says is refused by name" {
    add_case secret/g/a 1
    add_case secret/g/b 2
    put echo/problem.yaml 'validation: custom interactive'
    refused interactive
    put echo/problem.yaml 'problem_format_version: 2025-09' 'type: [scoring, multi-pass]'
    refused multi-pass
    put echo/problem.yaml 'problem_format_version: 2025-09' 'type: scoring'
    put echo/data/secret/g/test_group.yaml 'max_score: 100'
    refused 'data/secret/g has 2 tests or subgroups and is scored by its worst'
    put echo/data/secret/g/test_group.yaml 'score_aggregation: Sum'
    refused "'score_aggregation: Sum' is not one of"
    put echo/problem.yaml 'type: scoring' 'grading: {accept_score: 5}'
    refused "sets 'accept_score' under 'grading'"
    put echo/problem.yaml 'type: scoring'
    refused 'stops at the first that fails'
    put echo/data/testdata.yaml 'on_reject: continue' 'grader_flags: min'
    refused 'is scored by its worst (min)'
    put echo/problem.yaml 'type: Scoring'
    refused 'is not one of pass-fail, scoring'
    put echo/problem.yaml 'name: a' 'limits: [1'
    refused problem.yaml:3
    put echo/problem.yaml 'a: &a [*a]'
    refused 'not a plain list of keys'
}

@test "a link may not leave the package, nor go round for ever" {
    put echo/problem.yaml 'name: Echo'
    add_case secret/a 1
    put private.txt 2
    ln -sf "$PWD/private.txt" echo/data/secret/a.ans
    refused 'leads out of the package'
    zip -qry echo.zip echo
    refused 'leads out of the package' echo.zip
    rm echo/data/secret/a.ans
    add_case secret/a 1
    ln -s . echo/data/secret/again
    refused 'loop of links'
}
