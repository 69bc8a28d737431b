#!/usr/bin/env bats
load ../support/common
load ../support/entries
load ../support/contest
load ../support/mails

@test "the guide's commands, as written, lead from a mailbox to an audited site" {
    pack_entry good.zip
    pack_entry wasteful.zip waste:5
    mail_with good@example.org '2006-06-29 12:00 +0300' good.zip >good.eml
    mail_with wasteful@example.org '2006-06-30 12:00 +0300' wasteful.zip >wasteful.eml
    mbox_of good.eml wasteful.eml >inbox.mbox
    mkdir contest
    printf '%s\n' '[contest]' 'deadline = 2006-06-30 23:59:59 +0300' '[tests]' 'test = scramble 4x4 moves=3 count=2' \
        >contest/contest.ini
    # shellcheck disable=SC2016
    sed -n '/^```sh$/,/^```$/{/^```/!p}' "$ROOT/docs/guide.md" >guide.sh

    run -0 env "PATH=${SHIFTJUDGE%/*}:$PATH" timeout 300 bash -e guide.sh
    contains "$output" "give the announced commitment, $(cat commitment.txt)"
    contains "$output" "The audit passed."
    equals "$(sj rank --format json | jq -c '[.final, .entries[].name]')" '[true,"Sample good entry","Sample wasteful entry"]'
    grep -q 'Sample good entry' jury/diplomas.html
    equals "$(sql 'SELECT count(*) FROM originals')" 0
}

@test "every link in the docs leads to a file, and the README lists every page" {
    cd "$ROOT"
    for page in README.md docs/*.md; do
        [ "$page" = README.md ] || contains "$(cat README.md)" "($page)"
        while read -r target; do
            [ -e "$(dirname "$page")/$target" ] || equals "$page: $target" "a link to a file"
        done < <(grep -oP '\]\(\K(?!https?:)[^)#]+' "$page")
    done
}
