# Makes e-mails for tests, and looks at what `submit` made of them. Load it after common.bash.
# shellcheck shell=bash

# mail_with SENDER RECEIVED [FILE...]: prints a mail that arrived at RECEIVED, though its own Date is 1 June 2006.
mail_with() {
    local file
    printf '%s\n' "Received: by mx.example.org; $(TZ=UTC date -R -d "$2")" "From: Sample sender <$1>" \
        'Date: Thu, 1 Jun 2006 09:00:00 +0300' 'Subject: My entry' "Message-ID: <$(date +%s -d "$2").$1>" \
        'Content-Type: multipart/mixed; boundary=part' '' '--part' '' 'It is also at https://example.org/my.zip.'
    for file in "${@:3}"; do
        printf '%s\n' '--part' "Content-Type: application/zip; name=\"${file##*/}\"" \
            'Content-Transfer-Encoding: base64' ''
        base64 "$file"
    done
    echo '--part--'
}

# mbox_of MAIL...
mbox_of() {
    local mail
    for mail; do
        echo 'From - Fri Jun 30 23:59:59 2006'
        echo 'Status: RO'
        cat "$mail"
        echo
    done
}

# quick_contest [INI-LINE...]: a contest in c/ with a deadline, one small test and no builds.
quick_contest() {
    mkdir c
    printf '%s\n' '[contest]' 'deadline = 2006-06-30 23:59:59 +0300' 'email = jury@example.org' \
        '[tests]' 'test = shuffle 4x4 colours=4 count=1' '[entries]' 'build = no' "$@" >c/contest.ini
    shiftjudge init c >/dev/null
}

# Prints "id:status" for each entry of c/, by number.
statuses() {
    sqlite3 c/contest.db "SELECT id || ':' || status FROM entries JOIN entry_status USING (number) ORDER BY number" |
        paste -sd ' '
}
