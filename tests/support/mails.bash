# Makes e-mails for tests, and looks at what `submit` made of them. Load it after contest.bash.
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

# dated_contest [LINE...]: a small contest with a deadline. The lines go into the [entries] section.
dated_contest() {
    small_contest 0 "$@" '[contest]' 'deadline = 2006-06-30 23:59:59 +0300' 'email = jury@example.org' \
        '[tests]' 'test = shuffle 4x4 colours=4 count=1'
}

# Prints "id:status" for each entry, by number.
statuses() {
    sql "SELECT id || ':' || status FROM entries JOIN entry_status USING (number) ORDER BY number" | paste -sd ' '
}
