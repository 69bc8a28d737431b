# What every bats file loads. ROOT, BUILD and SHIFTJUDGE come from make; the defaults serve `bats FILE`.
# shellcheck shell=bash
bats_require_minimum_version 1.5.0

ROOT=${ROOT:-$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)}
BUILD=${BUILD:-$ROOT/build}
SHIFTJUDGE=${SHIFTJUDGE:-$BUILD/shiftjudge}

# Each test starts in an empty folder of its own.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

shiftjudge() {
    timeout 600 "$SHIFTJUDGE" "$@"
}

# contains TEXT PART
contains() {
    [[ $1 == *"$2"* ]] || { printf 'expected to find: %s\nin: %s\n' "$2" "$1" && false; }
}

# lacks TEXT PART
lacks() {
    [[ $1 != *"$2"* ]] || { printf 'did not expect: %s\nin: %s\n' "$2" "$1" && false; }
}

# equals ACTUAL EXPECTED
equals() {
    [ "$1" = "$2" ] || { printf 'expected: %s\n but got: %s\n' "$2" "$1" && false; }
}

# Prints the board from the rules, which "U2 R3 D4" solves.
example_board() {
    printf '%s\n' '4 3 4' '1 2 1 3' '4 3 4 2' '2 4 3 1' '1 3 1 3' '4 4 4 3' '1 2 2 2'
}
