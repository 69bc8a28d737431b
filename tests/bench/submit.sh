#!/bin/bash
# Times `submit` on 1,000 ordinary ZIPs, builds aside, beside unzip unpacking the same files.
set -euo pipefail
work=$(mktemp -d "$BUILD/bench-submit.XXXXXX") # on the checkout's disk, since flushing is part of the cost
trap 'rm -rf "$work"' EXIT
cd "$work"
count=1000

# Each has its own author and its own doc.html, so that the store shares nothing between them.
mkdir in files contest
doc=$(unzip -p "$BUILD/samples/sample-win32.zip" doc.html)
for ((i = 1; i <= count; i++)); do
    printf '<p>%s\n' "Име: Примерен Автор $((i % 1000))" "Адрес: гр. Примерово, ул. Примерна $i" 'Занятие: ученик' \
        "ICQ: 10000$i" "Телефон: 00 0000 $i" "GSM: 000 0000 $i" "E-mail: sample$i@example.org" |
        iconv -f UTF-8 -t WINDOWS-1251 >files/author.html
    echo "$doc <!-- $i -->" >files/doc.html
    zip -qj "$BUILD/samples/sample-win32.zip" files/author.html files/doc.html --out "in/$i.zip"
done
printf '[entries]\nbuild = no\n' >contest/contest.ini
"$SHIFTJUDGE" init contest >/dev/null

seconds() {
    local TIMEFORMAT=%R
    { time "$@" >output 2>/dev/null; } 2>&1
}

unzipping=$(seconds unzip -qo 'in/*.zip' -d unpacked)
first=$(seconds "$SHIFTJUDGE" -C contest submit in)
grep -qx "$count new entries: $count accepted" output
again=$(seconds "$SHIFTJUDGE" -C contest submit in)
grep -qx "0 new entries; $count taken in before" output

echo "submit: $count ZIPs of $(($(stat -c %s in/1.zip) / 1024)) KiB, without builds"
awk -v first="$first" -v again="$again" -v unzipping="$unzipping" 'BEGIN {
    printf "  taking them in: %.1f s (target: under 20 s), %.1f times what unzip takes\n", first, first / unzipping
    printf "  the same again: %.1f s, %.2f of the first time\n", again, again / first
}'
