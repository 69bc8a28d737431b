#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats sets $stderr
load ../../support/common
load ../../support/contest
load ../../support/disks
load ../../support/entries

names() {
    sj authors --format json | jq -r '.authors[] | [.author, .name, .fields.email, .fields.school] | join("|")'
}

statuses() {
    sj rank --format json | jq -r '[.entries | sort_by(.number)[] | "\(.author) \(.status)"] | join(", ")'
}

@test "a list is read as spreadsheets save it, and only once" {
    small_contest 0 'fields = name email school'
    expected=$'1|Ана Примерна|ana@example.org|No. 1, Sofia\n2|Bo Sample||'
    printf 'name,email,school\nАна Примерна,ana@example.org,"No. 1, Sofia"\nBo Sample,,\n' >plain.csv
    printf 'Class 7;;;;\r\n\r\n№;School;Име;Фамилия;E-mail\r\n1;No. 1, Sofia;Ана;Примерна;ana@example.org\r\n2;;Bo;Sample\r\n;;;;\r\n' |
        iconv -f utf-8 -t windows-1251 >excel.csv
    printf 'Full name\tE-mail address\tSchool\nАна Примерна\tana@example.org\tNo. 1, Sofia\nBo Sample\n' | iconv -f utf-8 -t utf-16 >unicode.txt
    { echo '```csv' && cat plain.csv && echo '```'; } >pasted.md
    cp -r contest empty
    for list in plain.csv excel.csv unicode.txt pasted.md; do
        rm -r contest && cp -r empty contest
        run -0 --separate-stderr sj authors --import "$list" --address https://example.org/ --format json
        token=$(jq -r '.authors[0].token' <<<"$output")
        equals "$(jq -r '.authors[0].link' <<<"$output")" "https://example.org/link/$token"
        equals "$(sql 'SELECT link_hash FROM authors WHERE number = 1')" "$(printf %s "$token" | sha256sum | cut -c1-64)"
        run -1 grep -r "$token" contest
        run -0 sj authors --import plain.csv
        contains "$output" 'has one already'
        equals "$(names)" "$expected"
    done
}

@test "a sign-up with a listed name and address keeps nobody from their link" {
    small_contest 0
    sql "INSERT INTO authors (number, signed_up_at, link_hash) VALUES (1, 1, 'a hash');
        INSERT INTO author_details VALUES (1, 'name', 'Ana Sample'), (1, 'email', 'ana@example.org')"
    printf 'name,email\nAna Sample,ana@example.org\n' >list.csv
    imported() { sj authors --import list.csv --format json 2>remarks | jq -c '.authors[] | [.author, .token != null]'; }
    equals "$(imported)" '[2,true]'
    contains "$(<remarks)" "If it was they, run 'authors --merge 2 --into 1'"
    equals "$(imported)" '[2,false]'
    sj authors --merge 2 --into 1 >/dev/null
    equals "$(imported)" '[1,false]'
}

@test "a bad list adds nobody, and names the line" {
    small_contest 0
    printf 'name,email\nAna Sample,ana@example.org\nBo Sample,none\n' >bad.csv
    run -2 --separate-stderr sj authors --import bad.csv
    contains "$stderr" 'bad.csv:3: “E-mail” must be one address'
    printf 'Ana Sample,ana@example.org\n' >bare.csv
    run -2 --separate-stderr sj authors --import bare.csv
    contains "$stderr" 'needs a row of headings'
    prints_nothing names
}

@test "a mail takes over no author who has a link, until the jury merges them; forget removes the links" {
    small_contest 1
    pack_entry one.zip solve 'Ana Sample' ana@example.org
    pack_entry two.zip waste:1 'Ana Sample' ana@example.org
    sj submit one.zip >/dev/null 2>&1
    sj authors --new-link 1 >/dev/null 2>&1
    sj submit two.zip >/dev/null 2>&1
    equals "$(statuses)" '1 pending, 2 pending'
    run -2 --separate-stderr sj authors --merge 1 --into 9
    contains "$stderr" 'there is no author 9'
    sj authors --merge 1 --into 2 >/dev/null
    equals "$(statuses)" '2 replaced, 2 pending'
    equals "$(sj authors --format json | jq -c '[.authors[] | [.author, .entries, .has_link]]')" '[[2,2,true]]'
    contains "$(sj log)" 'author 1 into author 2'

    sj finalize --force >/dev/null 2>&1
    sj forget >/dev/null
    equals "$(sj authors --format json | jq -c '.authors[] | [.has_link, .fields]')" '[false,{"name":"Ana Sample"}]'
    run -1 grep -r 'ana@example.org' contest
}

@test "notices are posted, listed and removed, and the standings are frozen" {
    small_contest 0
    sj notice $'First\nof two' >/dev/null
    sj notice 'Second' >/dev/null
    sj notice --remove 2 >/dev/null
    run -0 sj notice
    contains "$output" $'First\n    of two'
    lacks "$output" Second
    run -2 sj notice ' '
    run -2 sj notice --remove 2
    run -2 sj freeze --undo
    sj freeze >/dev/null
    run -2 sj freeze
    equals "$(sj log --format json | jq -r '[.log[].action] | join(" ")')" 'notice notice notice freeze'
}

@test "an upload to a full disk is refused" {
    run -0 on_small_disk disk "TMPDIR='$PWD/disk' '$BUILD/tests/contest/live/test_upload' small-disk"
    contains "$output" a_full_disk_gives_a_refusal_and_no_entry
}
