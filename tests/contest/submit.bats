#!/usr/bin/env bats
load ../support/common
load ../support/entries
load ../support/mails

@test "a folder is taken in, and a rejected entry lists all its problems without stopping the rest" {
    quick_contest
    pack_entry in/a.zip
    pack_entry in/deeper/c.zip
    entry_folder bare solve 'Sample bare entry' bare@example.org
    rm bare/doc.html bare/shifting.c
    pack_folder in/b.zip bare
    echo 'notes' >in/notes.txt
    run -1 shiftjudge -C c submit in
    contains "$output" 'in/a.zip: entry 1 (a), Sample a entry: accepted'
    contains "$output" 'in/notes.txt: skipped'
    contains "$output" '3 new entries: 2 accepted, 1 rejected; 1 skipped'
    equals "$(grep -c '^  problem: ' <<<"$output")" 2
    equals "$(statuses)" 'a:counted b:rejected c:counted'

    run -1 shiftjudge -C c submit in
    contains "$output" '0 new entries; 3 taken in before'
    equals "$(statuses)" 'a:counted b:rejected c:counted'
}

@test "a path that cannot be read is an error, after the rest is taken in" {
    quick_contest
    pack_entry a.zip
    run -2 shiftjudge -C c submit missing.zip a.zip a.zip
    contains "$output" 'missing.zip: No such file'
    equals "$(statuses)" 'a:counted'
}

@test "the original ZIP is kept unchanged, in a folder that only its owner can read" {
    quick_contest
    pack_entry a.zip
    shiftjudge -C c submit a.zip
    equals "$(sqlite3 c/contest.db 'SELECT zip_hash FROM originals')" "$(sha256sum <a.zip | cut -c-64)"
    equals "$(stat -c %a c)" 700
    shiftjudge -C c fsck
}

@test "a contest's own files are not taken for entries" {
    quick_contest
    pack_entry c/a.zip
    shiftjudge -C c submit c
    run -0 shiftjudge -C c submit c
    equals "$(statuses)" 'a:counted'
}

@test "an id is safe for a shell, never a number, and never taken twice" {
    quick_contest
    for name in 2 '-rf $(x); y' 'решение v1.2' one/shifting two/shifting; do
        pack_entry "in/$name.zip" solve "Sample $((++n))" "$n@example.org"
    done
    shiftjudge -C c submit in
    equals "$(statuses)" 'rf-x-y:counted entry-2:counted shifting:counted shifting-4:counted решение-v1.2:counted'
}

@test "an entry replaces another only when both name and address match, and that can be undone" {
    quick_contest
    pack_entry first.zip solve 'Sample Author' same@example.org
    pack_entry second.zip waste:1 'SAMPLE  author' Same@example.org
    pack_entry namesake.zip solve 'Sample Author' other@example.org
    pack_entry sibling.zip solve 'Sample Sibling' same@example.org
    run -0 shiftjudge -C c submit first.zip second.zip namesake.zip sibling.zip
    contains "$output" "it replaces entry 1 (first); 'reinstate first' would undo that"
    contains "$output" 'for the jury: entries 1, 2 and 3 share the name Sample Author'
    contains "$output" 'for the jury: entries 1, 2 and 4 share the e-mail address same@example.org'
    contains "$output" 'for the jury: entries 1 and 4 share the phone'
    contains "$output" 'for the jury: entries 1 and 4 share the postal address'
    equals "$(statuses)" 'first:replaced second:counted namesake:counted sibling:counted'

    shiftjudge -C c reinstate first --reason 'twins'
    equals "$(statuses)" 'first:counted second:counted namesake:counted sibling:counted'
}

@test "a rejected or late entry replaces nothing, and the jury can admit a late one" {
    quick_contest
    pack_entry good.zip solve 'Sample Author' same@example.org
    pack_entry late.zip waste:1 'Sample Author' same@example.org
    cp good.zip broken.zip
    zip -qd broken.zip doc.html
    run -1 shiftjudge -C c submit --received '2006-06-30 23:59:59 +0300' good.zip broken.zip
    run -0 shiftjudge -C c submit --received '2006-06-30 21:00 UTC' late.zip
    contains "$output" 'it came at 2006-07-01 00:00:00 +0300'
    equals "$(statuses)" 'good:counted broken:rejected late:late'

    shiftjudge -C c reinstate late --reason 'our server was down'
    equals "$(statuses)" 'good:replaced broken:rejected late:counted'
}

@test "authors without a name replace nobody and are shown by number" {
    quick_contest
    pack_entry a.zip solve '0880 000 002' same@example.org
    pack_entry b.zip waste:1 '0880 000 002' same@example.org
    run -0 shiftjudge -C c submit a.zip b.zip
    contains "$output" 'warning: no name was found'
    equals "$(statuses)" 'a:counted b:counted'
    lacks "$(shiftjudge -C c rank --format json)" 0880
}

@test "a rejected entry is examined again after a limit is eased" {
    quick_contest 'max_files = 3'
    pack_entry a.zip
    run -1 shiftjudge -C c submit a.zip
    sed -i '/max_files/d' c/contest.ini
    run -0 shiftjudge -C c submit a.zip
    equals "$(statuses)" 'a:counted'
}

@test "after kill -9, and beside a second submit, the same command finishes the job and adds nothing twice" {
    quick_contest
    for i in {10..29}; do pack_entry "in/e$i.zip"; done
    for shown in 1 2 3; do
        rm -f progress && mkfifo progress
        "$SHIFTJUDGE" -C c submit in >/dev/null 2>progress 3>&- &
        { head -n "$shown" >/dev/null && kill -9 $!; } <progress || true
        wait $! || true
    done
    shiftjudge -C c submit in 3>&- &
    shiftjudge -C c submit in
    wait $!
    equals "$(statuses)" "$(echo e{10..29}:counted)"
    equals "$(find c -name '.*')" ''
    shiftjudge -C c fsck
}
