#!/usr/bin/env bats
# Contests and sites that released versions made (see make-fixtures) must work in this one, to the last digit.
load ../support/common
load ../support/contest
load ../support/released

# same_json ACTUAL_FILE RELEASED_FILE: every key that was released has its value; a later release may add keys.
same_json() {
    jq -n --slurpfile now "$1" --slurpfile was "$2" '
        def narrowed($to):
            if type == "object" and ($to | type) == "object" then . as $now | $to | with_entries(
                .key as $key | .value as $was | .value = if $now | has($key) then $now[$key] | narrowed($was) else "missing" end)
            elif type == "array" and ($to | type) == "array" then [to_entries[] | .key as $i | .value | narrowed($to[$i])]
            else . end;
        $now[0] | narrowed($was[0])' >narrowed.json
    jq . "$2" | diff - narrowed.json
}

same_standings() {
    sj rank --format json >rank.json
    same_json rank.json printed/rank.json
    sj rank --format csv >rank.csv
    diff <(tr -d '\r' <printed/rank.csv) <(tr -d '\r' <rank.csv | cut -d, -f "1-$(head -1 printed/rank.csv | tr , '\n' | wc -l)")
}

opens_whole() {
    local view
    same_standings
    sj log --format json >log.json
    same_json log.json printed/log.json
    sj tests --commitment | diff - printed/commitment
    sj fsck
    for view in results entry_status entry_facts; do
        sqlite3 -json contest/contest.db "SELECT * FROM $view ORDER BY 1, 2, 3" >view.json
        same_json view.json "printed/$view.json"
    done
}

# publishes_again [AUDIT_OPTION...]: a site from this release has the old one's standings, and passes.
publishes_again() {
    local standings='[.entries[] | [.number, .name, .status, .rank, .points, .prize, [.runs[] | .verdict, .objective, .points]]]'
    sj publish new-site
    jq "$standings" new-site/results.json >new.json
    jq "$standings" site/results.json | diff - new.json
    shiftjudge audit new-site --commitment "$(cat printed/commitment)" "$@"
}

@test "every released contest opens with its standings, log, commitment and views" {
    for name in {1,2}/{unfinished,final-en,final-bg,pack} 2/{awards,fractions}; do
        unpack_released "$name"
        opens_whole
    done
}

@test "an entry's problems, warnings and decisions read as they did" {
    for name in {1,2}/unfinished; do
        unpack_released "$name"
        for shown in printed/show-*.txt; do
            sj show "${shown//[^0-9]/}" >now.txt
            run -1 grep -vxFf <(tr -s ' ' <now.txt) <(grep -E '^ *(problem|warning|20[0-9][0-9]-)' "$shown" | tr -s ' ')
        done
    done
}

@test "an unfinished contest is judged to its end, and its earlier runs and approvals stay" {
    for name in {1,2}/unfinished; do
        unpack_released "$name"
        run -0 sj judge
        contains "$output" 'Judged 4 runs: 4 solved'
        sqlite3 -json contest/contest.db "SELECT * FROM results WHERE entry <> 'pending' ORDER BY 1, 2, 3" >view.json
        same_json view.json printed/results.json
        sj finalize
        sj publish site
        shiftjudge audit site --commitment "$(cat printed/commitment)"
    done
}

@test "a mailbox that the release took in adds nothing when it is submitted again" {
    unpack_released 1/unfinished
    for hash in $(sql 'SELECT mail_hash FROM originals WHERE mail_hash NOT NULL'); do
        zstd -dcf "contest/store/${hash:0:2}/$hash"* >"$hash.eml"
    done
    sj submit ./*.eml || [ $? = 1 ]
    same_standings
}

# with_each_final_contest COMMAND...: gives it the options that an audit of that contest needs.
with_each_final_contest() {
    local line words
    for line in {1,2}/final-{en,bg} {1,2}'/pack --task change' 2/awards '2/fractions --task halves'; do
        read -ra words <<<"$line"
        unpack_released "${words[0]}"
        "$@" "${words[@]:1}"
    done
}

@test "a final contest publishes the same standings again" {
    with_each_final_contest publishes_again
}

@test "a final contest that is reopened and judged again gives the same answers" {
    for name in {1,2}/{final-en,pack} 2/fractions; do
        unpack_released "$name"
        sj reopen
        results | grep -v '^cheat|' >before # a disqualified entry is not run again
        sj judge --again
        results | diff before -
    done
}

passes_audit() {
    shiftjudge audit site --commitment "$(cat printed/commitment)" "$@"
}

@test "every released site passes its audit" {
    with_each_final_contest passes_audit
    unpack_released 2/awards
    run -0 passes_audit
    contains "$output" 'did not fit'
    run -0 passes_audit --rest rest
    run ! grep -q 'did not fit' <<<"$output"
}
