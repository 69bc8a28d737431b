#!/usr/bin/env bats
# A task pack behind `serve`.
load ../../support/common
load ../../support/contest
load ../../support/packs

clean_up() {
    [ -z "${server:-}" ] || { kill "$server" && wait "$server"; } || true
}

ask() {
    curl --silent --show-error --fail --max-time 120 --noproxy '*' --header "Authorization: Bearer $token" "${@:2}" "$address$1"
}

is_done() {
    [ "$(ask /api/entries/1 | jq .done)" = true ]
}

@test "an entrant sees fractions on the live tests, and a picture of the sample" {
    cd "$BATS_TEST_TMPDIR" || return
    halves_pack
    put halves/generator.py 'print(41)'
    sed -i 's/^flags = .*/flags = 0.5/' halves/task.ini
    sed -i '/^\[programs/a generator = generator.py' halves/task.ini
    shiftjudge init contest --task halves --online
    printf '%s\n' '[tests]' 'live = any' >>contest/contest.ini
    sj generate
    "$SHIFTJUDGE" -C contest serve --listen 127.0.0.1:0 >links.txt 3>&- &
    server=$!
    wait_for grep -q http links.txt
    address=$(grep -om1 'http://[0-9.:]*' links.txt) token=
    token=$(ask /api/authors --json '{"name": "Sample Author", "email": "sample@example.org"}' | jq -r .token)
    ask '/api/entries?name=echo.py' --data-binary @entries/echo.py
    wait_for is_done
    contains "$(ask /api/entries/1)" '"moves":21,'
    contains "$(ask /entries/1)" '>21.0<'
    picture=$(ask /entries/1/samples/sample-a | grep -o 'data:image/svg+xml;base64,[^"]*' | tail -1)
    contains "$(base64 -d <<<"${picture#*,}")" 'width="5" height="9"'
}
