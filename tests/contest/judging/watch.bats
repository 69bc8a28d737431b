#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats sets $stderr
load ../../support/common
load ../../support/contest
load ../../support/entries

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir contest
    printf '%s\n' '[contest]' 'deadline = 2999-01-01 00:00 +0000' '[entries]' 'requires = sources' 'build = no' \
        '[tests]' 'test = shuffle 3x3 colours=3 count=2' 'live = shuffle 3x3 colours=4 count=2' >contest/contest.ini
    shiftjudge init contest >/dev/null
    sj generate >/dev/null 2>&1
}

# It ends with the test's shell at the latest.
start_watch() {
    setpriv --pdeathsig KILL "$SHIFTJUDGE" -C contest judge --watch "$@" >>watch.log 2>&1 3>&- &
    watcher=$!
}

# Only once it has done some work: a signal that comes sooner may find it still starting, and simply end it.
stop_watch() {
    kill "$watcher"
    wait "$watcher"
}

# upload AUTHOR SOURCE: the rows and the file that the server would store.
upload() {
    local hash
    hash=$(sha256sum <<<"$2" | cut -c1-64)
    mkdir -p "contest/store/${hash:0:2}"
    echo "$2" >"contest/store/${hash:0:2}/$hash"
    sql "BEGIN IMMEDIATE; INSERT OR IGNORE INTO authors (number, signed_up_at) VALUES ($1, 1);
        INSERT INTO entries (id, fingerprint, received_at, dated) VALUES ('e' || random(), random(), 1, 1);
        INSERT INTO originals (entry, file_name, zip_hash) SELECT max(number), 'shifting.c', '$hash' FROM entries;
        INSERT INTO queued_uploads SELECT max(number) FROM entries;
        UPDATE entries SET author = $1 WHERE author IS NULL; COMMIT"
}

gives() {
    [ "$(sql "$1")" = "$2" ]
}

has_results() {
    gives "SELECT count(*) FROM results WHERE role = '$1'" "$2"
}

@test "it runs what comes in on samples and live tests, and the counted entries on the secret ones after the deadline" {
    start_watch
    upload 1 'int main(void) { return 0; }'
    upload 1 "$(behaviour_source solve)"
    pack_entry mailed.zip
    sj submit --received '2001-01-01 00:00 +0000' mailed.zip >/dev/null 2>&1
    wait_for has_results live 6
    has_results secret 0
    gives "SELECT count(*) FROM runs AS a JOIN runs AS b USING (entry) JOIN tests ON tests.id = b.test
        WHERE role = 'sample' AND a.id < b.id AND a.test IN (SELECT id FROM tests WHERE role = 'live')" 0
    sed -i 's/2999/2006/' contest/contest.ini
    wait_for has_results secret 4
    gives "SELECT group_concat(DISTINCT number) FROM (SELECT number FROM results WHERE role = 'secret' ORDER BY 1)" 2,3
    sj finalize --force >/dev/null 2>&1
    sj prune >/dev/null
    sj forget >/dev/null
    sj fsck >/dev/null
    stop_watch
}

@test "one author's endless builds hold up nobody else, nor its stopping" {
    printf '%s\n' '[language c]' 'build = sh -c "! grep -rq endless . || sleep 50; exec gcc $*" sh -o {program} {sources}' >>contest/contest.ini
    sj log >/dev/null
    for i in 1 2 3 4; do upload 1 "int main(void) { } // endless $i"; done
    upload 2 'int main(void) { }'
    start_watch --jobs 1
    wait_for has_results live 2
    stop_watch
    gives 'SELECT count(*) FROM queued_uploads' 4
    gives 'SELECT count(*) FROM faults' 0
}

@test "it resumes after kill -9, and no run is made twice" {
    for author in 1 2 3; do upload "$author" "int main(void) { return $author - $author; }"; done
    for pause in 0.05 0.1 0.15 0.2 0.25 0.3 0.35 0.4; do
        start_watch
        sleep "$pause"
        kill -9 "$watcher"
        wait "$watcher" || true
    done
    upload 4 'int main(void) { return 4 - 4; }'
    start_watch
    wait_for has_results live 8
    stop_watch
    gives 'SELECT count(*) = (SELECT count(*) FROM results) FROM runs' 1
    sj fsck >/dev/null
}

@test "a fault is recorded, spares the others, and is tried again later" {
    upload 1 'int main(void) { }'
    file=$(find contest/store -name "$(sql 'SELECT zip_hash FROM originals')")
    mv "$file" aside
    upload 2 'int main(void) { return 0; }'
    start_watch
    wait_for has_results live 2
    gives 'SELECT entry, retry_at - at >= 5 FROM faults' '1|1'
    contains "$(cat watch.log)" 'entry 1 will be tried again later'
    [ "$(grep -c 'tried again' watch.log)" -le 4 ]
    mv aside "$file"
    wait_for has_results live 4
    gives 'SELECT count(*) FROM faults' 0
    stop_watch
}

@test "it goes on with the settings in force while contest.ini is empty or wrong" {
    cp contest/contest.ini whole.ini
    : >contest/contest.ini
    start_watch
    wait_for gives "SELECT count(*) FROM faults WHERE message LIKE '%half saved%'" 1
    echo 'nonsense' >contest/contest.ini
    upload 1 'int main(void) { }'
    wait_for has_results live 2
    gives "SELECT count(*) FROM log WHERE action = 'settings'" 0
    cp whole.ini contest/contest.ini
    wait_for gives 'SELECT count(*) FROM faults' 0
    stop_watch
}

@test "it goes with --jobs alone, and needs a contest" {
    run -2 --separate-stderr sj judge --watch --again
    contains "$stderr" 'goes with --jobs alone'
    run -2 --separate-stderr shiftjudge judge --watch
    contains "$stderr" 'there is no contest'
}
