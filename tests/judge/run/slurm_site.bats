#!/usr/bin/env bats
# What differs from site to site, against a mock of Slurm's commands. slurm.bats has a real Slurm.
load ../../support/common
load ../../support/entries
load ../../support/contest

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir bin home slurm
    for command in sbatch squeue sinfo scancel; do ln -s "$ROOT/tests/support/mock-slurm" "bin/$command"; done
    export XDG_CACHE_HOME=${XDG_CACHE_HOME:-$HOME/.cache} HOME=$PWD/home PATH=$PWD/bin:$PATH MOCK_SLURM=$PWD/slurm
}

# A killed judge's last squeue may still be running a task.
clean_up() {
    touch slurm/hold
    flock slurm true
}

# contest_of TESTS [LINE...]: one entry. The lines go under [slurm].
contest_of() {
    small_contest "$1" '[slurm]' "${@:2}"
    pack_entry a.zip
    sj submit a.zip
}

solved() {
    sql "SELECT count(*) FROM results WHERE verdict = 'solved'"
}

# Leaves the tasks in the queue, as a command that is stopped does.
send_and_stop() {
    touch slurm/hold
    : >notes
    "$SHIFTJUDGE" -C contest judge --on slurm 2>>notes 3>&- &
    wait_for grep -q 'to Slurm as' notes
    kill -9 $!
    wait $! || true
    rm slurm/hold
}

@test "every command goes to the cluster that sbatch is given, however that is spelled" {
    contest_of 1 'options ='
    for options in --clusters=far '--clusters far' '-M far' -Mfar ''; do
        sed -i "s/^options =.*/options = $options/" contest/contest.ini
        if [ -n "$options" ]; then export SBATCH_CLUSTERS=near; else export SBATCH_CLUSTERS=far; fi
        sj judge --again --on slurm
    done
    echo '7_0|PENDING|n2||ReqNodeNotAvail, UnavailableNodes:n2' >slurm/stuck
    printf '%s\n' 'n1|idle' 'n2|idle*' >slurm/nodes
    sj judge --again --on slurm
    equals "$(sort -u slurm/calls | xargs)" 'sbatch far scancel far sinfo far squeue far'
    equals "$(grep -c sbatch slurm/calls)" 6
}

@test "queued tasks keep their folder, even when the settings name another cluster by then" {
    contest_of 3 'options = --clusters=far'
    send_and_stop
    sed -i '/^options/d' contest/contest.ini
    sj judge --on slurm
    equals "$(solved)" 3
    equals "$(grep sbatch slurm/calls)" 'sbatch far'
}

@test "squeue is asked again when it times out" {
    contest_of 2
    echo 2 >slurm/time-outs
    run -0 sj judge --on slurm
    contains "$output" 'Socket timed out on send/recv operation; trying again'
    equals "$(solved)" 2
}

@test "a task that cannot complete on a dead node is not waited for" {
    contest_of 1
    echo '7_0|COMPLETING||n2|None' >slurm/stuck
    printf '%s\n' 'n1|idle~' 'n2|completing*' >slurm/nodes
    sj judge --on slurm
    equals "$(solved)" 1
}

@test "a limit on submitted jobs is met by sending each test once, as room is made" {
    contest_of 6
    echo 0 >slurm/limit
    run -2 sj judge --on slurm
    contains "$output" QOSMaxSubmitJobPerUserLimit
    echo 2 >slurm/limit
    run -0 sj judge --on slurm
    contains "$output" 'Slurm takes only 2 at a time'
    equals "$(solved)" 6
    equals "$(grep -c 'a on t' slurm/log)" 6
}

@test "the shared folder is under the home, unless a setting names another" {
    contest_of 1
    send_and_stop
    equals "$(stat -c %a home/.shiftjudge/shiftjudge-*)" 700
    prints_nothing find contest -name 'shiftjudge-*'
    sj judge --on slurm
    echo 'folder = ../shared' >>contest/contest.ini
    pack_entry b.zip unsolved
    sj submit b.zip
    send_and_stop
    contains "$(ls shared/shiftjudge-*)" task-0.json
}

@test "tasks that release 1.0 sent from the contest's own folder are collected there" {
    contest_of 2 'folder = .'
    send_and_stop
    rm contest/shiftjudge-*/clusters
    sed -i '/^folder/d' contest/contest.ini
    sj judge --on slurm
    equals "$(solved)" 2
    equals "$(grep -c sbatch slurm/calls)" 1
}

@test "a contest on a network disk is warned of, and goes on sharing its own folder" {
    contest_of 1
    cc -shared -o nfs.so -x c - <<<'#include <sys/vfs.h>
        int statfs(const char *path, struct statfs *disk) { *disk = (struct statfs){.f_type = 0x6969}; return 0; }'
    LD_PRELOAD=$PWD/nfs.so send_and_stop
    contains "$(cat notes)" 'is on a network disk'
    contains "$(ls contest/shiftjudge-*)" task-0.json
}
