#!/usr/bin/env bats
load ../../support/common
load ../../support/entries
load ../../support/contest

@test "judge runs what is due, once, and leaves out entries that do not count" {
    small_contest 2
    pack_entry zips/good.zip
    pack_entry zips/wrong.zip unsolved
    pack_entry zips/out.zip
    sj submit zips
    sj disqualify out --reason sample
    run -0 sj judge
    contains "$output" "[4/4] "
    contains "$output" "Judged 4 runs: 2 solved."
    run -0 sj judge
    equals "$output" "No run is due."
    run -0 sj judge out --test t2
    equals "$(results | cut -d '|' -f 1-3 | xargs)" "good|t1|solved good|t2|solved out|t2|solved wrong|t1|unsolved wrong|t2|unsolved"
    equals "$(sql 'SELECT DISTINCT node FROM runs')" "$(uname -n)"
}

@test "on a terminal there is a bar with the time left" {
    small_contest 3
    pack_entry good.zip
    sj submit good.zip
    TERM=xterm script -qec "'$SHIFTJUDGE' -C contest judge" screen.txt </dev/null >/dev/null
    grep -qE '\[#+-+\] 1/3  [0-9]+:[0-9]{2} left' screen.txt
}

@test "after a limit changes the runs are due again, and the old ones count if it is changed back" {
    small_contest 1 '[limits]' 'time = 2s'
    pack_entry good.zip
    sj submit good.zip
    sj judge
    sed -i 's/2s/3s/' contest/contest.ini
    equals "$(sj rank --format json | jq -r '.entries[0].status')" pending
    contains "$(sj log)" "time = 3 s"
    run -0 sj judge
    contains "$output" "Judged 1 run"
    sed -i 's/3s/2000ms/' contest/contest.ini
    run -0 sj judge
    equals "$output" "No run is due."
    equals "$(sql 'SELECT run FROM results')" 1
}

@test "a near miss is tried once more, a clear miss is not, and every attempt is stored" {
    small_contest 1 '[limits]' 'time = 0.6s' 'wall = 30s'
    pack_timed_entry zips/near.zip 'burn(660)'
    pack_timed_entry zips/far.zip 'burn(2000)'
    sj submit zips
    sj judge
    equals "$(sql 'SELECT entries.id, purpose, verdict FROM runs JOIN entries ON number = entry ORDER BY 1, runs.id' | xargs)" \
        "far|first|time-limit near|first|time-limit near|retry|time-limit"
}

@test "--again keeps the old runs, and reports the verdicts and ranks that moved" {
    small_contest 2
    pack_entry zips/good.zip
    pack_entry zips/wasteful.zip waste:9
    sj submit zips
    sj judge
    sql "UPDATE runs SET verdict = 'crashed', objective = NULL WHERE entry = 1; UPDATE counted_runs SET objective = NULL WHERE entry = 1"
    run -0 sj judge --again --test t1 --reason 'a sample appeal' good
    contains "$output" "good on t1: crashed -> solved"
    lacks "$output" "on t2"
    run -0 sj judge --again
    contains "$output" "good on t2: crashed -> solved"
    contains "$output" "good: rank 2 -> 1"
    equals "$(sql "SELECT purpose, count(*) FROM runs GROUP BY 1" | xargs)" "first|4 rejudge|5"
    contains "$(sj log)" "a sample appeal"
}

@test "--settle times five more times, in turns, only the entries whose prize hangs on the clock" {
    small_contest 1 '[limits]' 'time = 1s' 'wall = 30s'
    pack_timed_entry zips/a.zip 'burn(150)'
    pack_timed_entry zips/b.zip 'burn(155)'
    pack_entry zips/c.zip waste:50
    sj submit zips
    sj judge
    before=$(results)
    run -0 sj judge --settle
    contains "$output" "Timed 10 more runs"
    equals "$(sql "SELECT group_concat(entry, '') FROM (SELECT entry FROM runs WHERE purpose = 'settle' ORDER BY id)")" 1212121212
    equals "$(results)" "$before"
    equals "$(sql 'SELECT cpu_ms FROM results WHERE number = 1')" \
        "$(sql 'SELECT sum(cpu_ms) / 2 FROM (SELECT cpu_ms FROM runs WHERE entry = 1 ORDER BY 1 LIMIT 2 OFFSET 2)')"
    run -0 sj judge --settle
    lacks "$output" "Timed"
    sj fsck
}

@test "--settle on a faster machine also times the entry that the new times overtook" {
    small_contest 1 '[scoring]' 'formula = 100 - time - moves / 2'
    pack_entry zips/a.zip
    pack_entry zips/b.zip waste:1
    pack_entry zips/c.zip waste:1
    sj submit zips
    sj judge
    # As if from a slow machine. There the first place is safe, but the second is not.
    sql "UPDATE runs SET cpu_ms = iif(entry = 1, 4000, 9000); UPDATE counted_runs SET cpu_ms = iif(entry = 1, 4000, 9000)"
    run -0 sj judge --settle
    contains "$output" "Timed 15 more runs"
    equals "$(sj rank --format json | jq -r '.entries[0].id')" a
}

has_entry() {
    [ -n "$(sql 'SELECT 1 FROM entries')" ]
}

# edit_during EDIT COMMAND...: applies sed's EDIT to contest.ini once the command has taken in an entry.
edit_during() {
    { wait_for has_entry && sed -i "$1" contest/contest.ini; } 3>&- &
    sj "${@:2}"
}

@test "what changes in contest.ini during the runs is in force after them" {
    small_contest 2 '[limits]' 'time = 2s' '[scoring]' 'formula = 1'
    pack_timed_entry slow.zip 'usleep(700000)'
    cp -a contest unjudged
    run -0 edit_during 's/formula = 1/formula = 42/' run --final --jobs 1 slow.zip
    contains "$output" 42.00
    equals "$(sj rank --format json | jq -c '[.final, .entries[0].points]')" '[true,42]'
    rm -r contest
    mv unjudged contest
    run -2 edit_during 's/2s/3s/' run --final --jobs 1 slow.zip
    contains "$output" "the limits changed meanwhile"
    equals "$(sj rank --format json | jq -c '[.final, .pending_runs]')" '[false,2]'
}

@test "two judges share the work while submit, rank and backup go on" {
    small_contest 6
    for name in a b c; do pack_timed_entry "zips/$name.zip" 'usleep(60000)'; done
    pack_entry more.zip
    sj submit zips
    sj judge --jobs 1 a b c >one.txt 2>&1 &
    first=$!
    sj judge --jobs 1 a b c >two.txt 2>&1 &
    second=$!
    wait_for has_runs 1
    sj submit more.zip
    sj rank
    sj backup copy
    wait $first
    wait $second
    equals "$(sql 'SELECT count(*), count(DISTINCT entry || "/" || test) FROM runs')" "18|18"
    equals "$(cat one.txt two.txt | grep -c ': solved')" 18

    shiftjudge -C copy fsck
    shiftjudge -C copy judge
    sj judge
    equals "$(shiftjudge -C copy rank --format json | jq -c '[.entries[].runs[].moves] | sort')" \
        "$(sj rank --format json | jq -c '[.entries[].runs[].moves] | sort')"
}

@test "a fault with one entry's files leaves its runs pending and the others done" {
    small_contest 1
    pack_entry zips/good.zip
    pack_entry zips/lost.zip waste:1
    sj submit zips
    hash=$(sql "SELECT bundle_hash FROM entries WHERE id = 'lost'")
    rm contest/store/*/"$hash"*
    run -2 sj judge
    contains "$output" "$hash is missing"
    contains "$output" "1 run stays pending"
    equals "$(results | cut -d '|' -f 1)" good
}

@test "final standings ignore contest.ini and take no rejudge until they are reopened" {
    small_contest 1
    pack_entry good.zip
    sj submit good.zip
    sj judge
    sj finalize --force
    before=$(sj rank --format json)
    printf '%s\n' '[limits]' 'time = 1s' '[scoring]' 'formula = 1' >>contest/contest.ini
    equals "$(sj rank --format json 2>remarks.txt)" "$before"
    contains "$(cat remarks.txt)" "waits for 'reopen'"
    run -2 sj judge --again
    contains "$output" "the standings are final"
    sj reopen --reason sample
    equals "$(sj rank --format json | jq -r '.entries[0].status')" pending
}

@test "a pack's direction follows its task.ini, but not while the standings are final" {
    shiftjudge init contest --task installer
    direction() { echo "$(sj rank --format json | jq .more_is_better) $(sql 'SELECT more_is_better FROM contest')"; }
    sql 'UPDATE contest SET finalized_at = 1'
    sed -i 's/better = more/better = less/' contest/task/task.ini
    equals "$(direction)" "true 1"
    sj reopen
    equals "$(direction)" "false 0"
}

@test "a large output is checked and stored whole, whether or not a core is idle" {
    local jobs
    small_contest 2
    pack_timed_entry a.zip 'FILE *f = fopen("SHIFTING.OUT", "a"); for (int i = 0; i < 500000; i++) fputs(" L1 R1", f)'
    sj submit a.zip
    mv contest unjudged
    for jobs in 1 4; do
        rm -rf contest
        cp -r unjudged contest
        sj judge --jobs $jobs
        equals "$(sql "SELECT count(*) FROM results WHERE verdict = 'solved' AND objective > 1000000")" 2
        sj finalize --force
        sj publish site
        run -0 shiftjudge audit site
        contains "$output" "4 replayed solutions give the published results"
    done
}
