#!/usr/bin/env bats
# Doctored pages in each format, from a forger who also rewrites the list of hashes.
load ../../support/common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    for language in en bg; do
        mkdir $language
        tar --extract --no-same-owner --file "$ROOT/tests/released/1/final-$language.tar.xz" -C $language
        mv $language/site 1-$language
        shiftjudge -C $language/contest publish --solutions none 2-$language
    done
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

take() {
    rm -rf site
    cp -r "$BATS_FILE_TMPDIR/$1-en" site
}

audit_relisted() {
    (cd site && find . -type f ! -name '*.sha256' -printf '%P\n' | xargs sha256sum >shiftjudge-site.sha256)
    shiftjudge audit site
}

fails_with() {
    run -1 audit_relisted
    contains "${output#*Differs:}" "$1"
    lacks "$output" 'does not have the hash'
}

@test "a doctored page, style or script fails" {
    for format in 1 2; do
        take $format
        run -0 audit_relisted
        for file in index.html method.html entry.html site.css site.js data/standings.js; do
            take $format
            echo '/* more */' >>site/$file
            fails_with $file
        done
    done
}

@test "doctored or exchanged words fail" {
    for place in 1:site.js 2:data/words.js; do
        take "${place%:*}"
        sed -i 's/"Solved"/"Crashed"/' "site/${place#*:}"
        fails_with "${place#*:}"
        cp "$BATS_FILE_TMPDIR/${place%:*}-bg/${place#*:}" "site/${place#*:}"
        fails_with "${place#*:}"
    done
}

@test "a mix of two themes' files fails" {
    for format in 1 2; do
        for file in site.js entry.html; do
            take $format
            cp "$BATS_FILE_TMPDIR/$((3 - format))-en/$file" site
            fails_with $file
        done
    done
}

@test "an extra page fails" {
    for format in 1 2; do
        for file in winners.html index.HTM files/winners.svg; do
            take $format
            cp site/index.html site/$file
            fails_with "$file is a page"
        done
        take $format
        ln -s notes.txt site/winners
        fails_with 'winners is a link'
    done
}

@test "results that a browser would read otherwise fail" {
    while IFS=@ read -r filter difference; do
        for format in 1 2; do
            take $format
            jq "$filter" "$BATS_FILE_TMPDIR/$format-en/results.json" >site/results.json
            fails_with "$difference"
        done
    done <<'END'
.entries[0].runs[0].__proto__ = {objective_text: "2"}@has the key "__proto__"
.contest.task.__proto__ = {right_or_wrong: true}@has the key "__proto__"
.tests[0].board |= ascii_upcase@"board" is not a hash in small letters
.tests[0].solution = ["../statement"]@"solution" is not a hash
.tests[0].lower_bound = "1"@"lower_bound" is not a number
.entries[0].runs[0].output_published = 1@"output_published" is not true or false
.entries[0].runs[0] += {verdict: "unsolved", objective: "2"}@"objective" is not a number
.statement = {extension: "html", base64: "PHA+"}@has a statement, which could be any page
END
}

@test "a theme that is not listed fails, though the pages follow from it" {
    take 2
    sed -i 's/--gold:/--lead:/' site/theme.json site/site.css
    fails_with 'theme.json: no release'
    echo '{"pages/index.html": "{{>nothing}}"}' >site/theme.json
    fails_with 'theme.json: no release'
    rm site/theme.json
    fails_with 'theme.json: it cannot be opened'
}

@test "results, theme and data count as values, however they are spelt" {
    take 2
    for file in results.json theme.json; do
        jq --sort-keys --compact-output . "$BATS_FILE_TMPDIR/2-en/$file" >site/$file
    done
    data=$(sed 's/^[^=]*=//; s/;$//' site/data/standings.js | jq --sort-keys .)
    echo "shiftjudgeData[\"standings\"] = $data;" >site/data/standings.js
    run -0 audit_relisted
    echo "shiftjudgeData[\"standings\"] = $data; alert(1);" >site/data/standings.js
    fails_with data/standings.js
}

@test "forged standings fail in each format" {
    for format in 1 2; do
        take $format
        jq '.entries[1].points += 1' "$BATS_FILE_TMPDIR/$format-en/results.json" >site/results.json
        fails_with '"points" is'
        jq '.entries[0].runs[0].verdict = "won"' "$BATS_FILE_TMPDIR/$format-en/results.json" >site/results.json
        fails_with '"won" is not a verdict'
    done
    jq '.tests[0].best_text = "1"' "$BATS_FILE_TMPDIR/2-en/results.json" >site/results.json
    fails_with '"best_text" is "1"'
    jq '.entries[0].number = 9007199254740992' "$BATS_FILE_TMPDIR/2-en/results.json" >site/results.json
    fails_with '"number" cannot be'
    jq '.with_withdrawn = {}' "$BATS_FILE_TMPDIR/2-en/results.json" >site/results.json
    fails_with 'the standings with the withdrawn tests are not'
}
