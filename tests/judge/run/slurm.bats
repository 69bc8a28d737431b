#!/usr/bin/env bats
load ../../support/common
load ../../support/entries
load ../../support/contest
load ../../support/packs

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    export XDG_CACHE_HOME=${XDG_CACHE_HOME:-$HOME/.cache} HOME=$PWD/home
    mkdir home
}

# in_cluster FUNCTION: runs it beside a real Slurm.
in_cluster() {
    export SHIFTJUDGE
    export -f "${1?}" shiftjudge sj sql wait_for has_runs results contains equals queue_is_empty \
        watched has_text prints_nothing
    "$ROOT/tests/support/private-slurm" bash -ec "$1" 3>&-
}

queue_is_empty() {
    prints_nothing squeue --noheader >/dev/null
}

# Leaves what a local run gives in local.txt.
contest_and_local_results() {
    small_contest "$1"
    for name in a b c; do pack_timed_entry "zips/$name.zip" "usleep($2)"; done
    pack_entry zips/wrong.zip unsolved
    sj submit zips
    cp -a contest unjudged
    sj judge
    results >local.txt
    rm -r contest
    mv unjudged contest
}

assert_same_as_local_and_one_node_a_test() {
    equals "$(results)" "$(cat local.txt)"
    equals "$(sql 'SELECT count(*) FROM runs')" "$(wc -l <local.txt)"
    equals "$(sql 'SELECT max(nodes) FROM (SELECT count(DISTINCT node) AS nodes FROM runs GROUP BY test)')" 1
    equals "$(sql 'SELECT DISTINCT checker_digest FROM runs')" "$(printf 'shifting checker 1' | sha256sum | cut -c1-64)"
    prints_nothing find contest home -name 'shiftjudge-*'
    sj fsck
}

stop_and_resume() {
    "$SHIFTJUDGE" -C contest judge --on slurm &
    wait_for has_runs 1
    kill -9 $!
    wait_for queue_is_empty
    # A damaged output is set aside. The other results are kept, even by a command that asks for fewer.
    damaged=$(jq -r '.[0].output' "$HOME"/.shiftjudge/*/results/*-4-3-0-*.json)
    echo L1 | tee "$HOME"/.shiftjudge/*/store/*/"$damaged"
    sj judge --on slurm wrong 2>second.txt
    contains "$(cat second.txt)" "is damaged"
    equals "$(sql "SELECT count(*) FROM results WHERE test = 't3'")" 4
    sj judge --on slurm
}

@test "two nodes give a local run's verdicts and moves, even if the command is killed meanwhile" {
    contest_and_local_results 4 100000
    in_cluster stop_and_resume
    assert_same_as_local_and_one_node_a_test
    equals "$(sql 'SELECT DISTINCT node FROM runs ORDER BY 1' | xargs)" "n1 n2"
    run ! grep -qsa "SLURM_CONF=$PWD/" /proc/[0-9]*/environ
}

judge_on_slurm() {
    sj judge --on slurm
}

@test "the nodes judge a pack's fixed tests, and send back fractions" {
    halves_pack
    shiftjudge init contest --task halves
    sj generate
    sj submit entries/echo.py
    in_cluster judge_on_slurm
    equals "$(standing contest echo '[.runs[].moves]')" '[1000.51,1.51]'
    equals "$(sql 'SELECT objective_text FROM runs ORDER BY objective' | xargs)" '1.51 1000.51'
    equals "$(sql "SELECT count(*) FROM runs WHERE node IN ('n1', 'n2')")" 2
}

cancel_repeat_and_resume() {
    # The test begins on n2, though Slurm would rather use n1.
    scontrol update nodename=n1 state=drain reason=sample
    "$SHIFTJUDGE" -C contest judge --on slurm 2>first.txt &
    wait_for has_runs 1
    scancel --me --signal=KILL --full
    scancel --me
    status=0
    wait $! || status=$?
    equals $status 2
    contains "$(cat first.txt)" "not come back from Slurm"
    wait_for queue_is_empty
    scontrol update nodename=n1 state=resume

    # The task is repeated on the wrong node, whose results must not count.
    SLURMD_NODENAME=n1 shiftjudge worker "$HOME"/.shiftjudge/* 0
    sj judge --on slurm 2>second.txt
    contains "$(cat second.txt)" "it ran on n1, not on n2"
}

@test "cancelled and repeated tasks do no harm, and a test resumes on its own node" {
    contest_and_local_results 1 500000
    in_cluster cancel_repeat_and_resume
    assert_same_as_local_and_one_node_a_test
    equals "$(sql 'SELECT DISTINCT node FROM runs')" n2
}

lose_the_node() {
    export SQUEUE_STATES=FAILED SQUEUE_PARTITION=other SINFO_PARTITION=other SCANCEL_PARTITION=other
    # Another job fills n2, so the rest of the test waits for it.
    sbatch --nodelist=n2 --mem=1 --output=/dev/null --wrap='sleep 200'
    "$SHIFTJUDGE" -C contest judge --on slurm 2>first.txt &
    wait_for grep -q 'sent 1 test' first.txt
    scontrol update nodename=n2 state=down reason=sample
    status=0
    wait $! || status=$?
    equals $status 2
    contains "$(cat first.txt)" "which waits for n2, whose state is down"

    "$SHIFTJUDGE" -C contest judge --on slurm 2>second.txt || true
    contains "$(cat second.txt)" "test t1 was begun on n2, which is down"
    sj judge --again --test t1 --on slurm
}

@test "a node that dies is not waited for, whatever SQUEUE_* and its like say" {
    small_contest 1
    pack_entry a.zip
    pack_entry b.zip unsolved
    sj submit a.zip b.zip
    sj judge a
    sql "UPDATE runs SET node = 'n2'"
    in_cluster lose_the_node
    equals "$(sql 'SELECT node FROM runs ORDER BY rowid DESC LIMIT 2' | xargs)" "n1 n1"
}

send_in_batches() {
    sj judge --on slurm
    equals "$(squeue --noheader --states=all --array --format=%K | sort | xargs)" "0 0 0 1 1"
}

@test "more tests than the site's MaxArraySize go in several arrays" {
    small_contest 5
    pack_entry a.zip
    sj submit a.zip
    PRIVATE_SLURM_SETTING=MaxArraySize=2 in_cluster send_in_batches
    equals "$(sql "SELECT count(*) FROM results WHERE verdict = 'solved'")" 5
}

@test "without Slurm the message names the package" {
    small_contest 1
    pack_entry good.zip
    sj submit good.zip
    run -2 env PATH=/nowhere "$SHIFTJUDGE" -C contest judge --on slurm
    contains "$output" "slurm-client"
}

judge_on_cluster() {
    sj judge --on slurm
}

@test "nodes run the program that was built here, without a compiler" {
    small_contest 2 'requires = sources'
    sj submit "$ROOT/contrib/entries/c/shifting.c" "$ROOT/contrib/entries/python/shifting.py"
    printf '%s\n' '[language c]' 'build = /nowhere/cc {sources}' >>contest/contest.ini
    in_cluster judge_on_cluster
    equals "$(sql 'SELECT verdict, count(*) FROM results GROUP BY 1')" 'solved|4'
}
