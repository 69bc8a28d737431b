#!/usr/bin/env bats
load ../support/common
load ../support/entries
load ../support/mails

# Prints every byte in the contest's folder, with the stored files unpacked.
everything() {
    find c -type f ! -name '*.zst' -exec cat {} +
    find c -name '*.zst' -exec zstd -qdc {} +
}

@test "forget leaves no contact detail, ZIP or mail, keeps the standings, and names what it cannot reach" {
    quick_contest
    pack_entry old.zip waste:1 'Sample Author' private-own@example.org
    pack_entry new.zip solve 'Sample Author' private-own@example.org
    entry_folder misnamed solve 'Sample Other' private-other@example.org
    mv misnamed/author.html misnamed/me.txt
    pack_folder rejected.zip misnamed
    entry_folder signed solve 'Sample Signer' signer@example.org
    echo '/* signer@example.org */' >>signed/shifting.c
    pack_folder signed.zip signed
    mail_with private-sender@example.org '2006-06-20 10:00 UTC' old.zip new.zip rejected.zip signed.zip >a.eml
    example_board >example.inp
    shiftjudge -C c add-test example.inp
    run -1 shiftjudge -C c submit a.eml
    shiftjudge -C c amend new address=private-street
    shiftjudge -C c judge
    run -2 shiftjudge -C c forget
    contains "$output" "only after 'shiftjudge finalize'"

    shiftjudge -C c finalize --force
    shiftjudge -C c backup copy
    shiftjudge -C c replies drafts
    sqlite3 c/contest.db '.backup c/contest.db.v1'
    before=$(shiftjudge -C c rank --format json)
    everything | grep -aq private-sender
    run -0 shiftjudge -C c forget
    contains "$output" 'of 4 entries'
    contains "$output" "the backup written to $PWD/copy"
    contains "$output" "the replies written to $PWD/drafts"
    contains "$output" 'shifting.c of entry 4'

    equals "$(everything | grep -acE 'private-|Sample Street|My entry')" 0
    equals "$(find c -name "$(sha256sum <new.zip | cut -c-64)*" -o -name 'contest.db.v*')" ''
    equals "$(shiftjudge -C c rank --format json)" "$before"
    shiftjudge -C c fsck
    run -0 shiftjudge -C c forget
    contains "$output" 'of 0 entries'

    shiftjudge -C c reopen
    shiftjudge -C c amend new 'name=Sample Author Junior'
    equals "$(statuses)" 'old:replaced new:counted rejected:rejected signed:counted'
}
