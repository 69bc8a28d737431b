/* For contest/publish/replies/replies.c: the words of one reply. */
#pragma once

#include "base/settings.h"
#include "db/entries.h"
#include "db/mails.h"
#include "scoring/standings.h"

struct letter_result {
    const char *test;
    enum verdict verdict;
    double objective;
    const char *objective_text; /* may be NULL */
    int64_t cpu_ms;
    int64_t points;      /* in millionths; negative on a sample */
    const char *message; /* may be NULL */
};

struct letter {
    const char *language;
    const struct settings *settings;
    const char *objective_name;
    const struct entry *entry;
    const char *file_name;   /* may be NULL */
    const GArray *findings;  /* of struct stored_finding */
    const GArray *replaced;  /* the numbers of the entries that it replaces, as int64_t */
    const char *jury_reason; /* for a disqualified entry */
    const GArray *samples;   /* of struct letter_result */
    /* NULL until the standings are final: */
    const struct standings_entry *standing;
    const struct standings *standings;
    const char *prize;     /* the words of its overall prize, unless that is none or a consolation prize */
    const GArray *results; /* of struct letter_result */
};

char *letter_subject(const struct letter *letter);
char *letter_body(const struct letter *letter);

/* Stands for what the letter tells, apart from its language and the runs: it changes when there is news. */
struct hash letter_news(const struct letter *letter);

/* For a mail that gave no entry. They use only the letter's language and settings. */
char *letter_subject_without_entry(const struct letter *letter);
char *letter_body_without_entry(const struct letter *letter, const struct entryless_mail *mail);
