/* For this folder only: the checks that make up an audit. */
#pragma once

#include "contest/audit/audit.h"
#include "scoring/site/fields.h"

enum {
    MOST_TEST_BYTES = 1 << 30 /* of a test's input, or of its own solution */
};

struct auditor {
    const struct audit_request *request;
    struct audit *audit;
    const json_t *published;    /* results.json as it stands */
    const json_t *results;      /* the same, with all that is derived worked out again */
    const json_t *contest;      /* its part of that name */
    GHashTable *site_files;     /* the set of the paths that the site should have; checks add to it */
    GHashTable *exact_hashes;   /* by path, of the files that were published with CR LF in them */
    int64_t recent_differences; /* since the last check ended */
};

void audit_differs(struct auditor *auditor, const char *format, ...) __attribute__((format(printf, 2, 3)));
void audit_cannot_check(struct auditor *auditor, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Ends a check. The sentence is recorded if the check found no difference. */
void audit_conclude(struct auditor *auditor, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A member that format 1 lacks. It is NULL there whatever the site holds, since those pages would not show it. */
const json_t *audit_new_fact(const struct auditor *auditor, const json_t *object, const char *key);

/* field_types.c */
void audit_field_types(struct auditor *auditor);

/* commitment.c */
void audit_commitment(struct auditor *auditor);

/* The hash of a pack's checker in the commitment; empty if it covers none. */
struct hash audit_committed_checker(const struct auditor *auditor);

/* withdrawn.c */
void audit_withdrawn(struct auditor *auditor);

/* left_out.c */
void audit_left_out(struct auditor *auditor);

/* write_ups.c */
void audit_write_ups(struct auditor *auditor);

/* results.c */
void audit_standings(struct auditor *auditor);

/* As json_equal, but 100 equals 100.0, as it does in a browser. */
bool audit_same_value(const json_t *a, const json_t *b);

/* solutions.c */
bool audit_solutions(struct auditor *auditor, struct error *error);

/* files.c */
#define SITE_LIST_NAME "shiftjudge-site.sha256"

/* Makes each CR LF an LF, and gives the new size. It looks at the byte after the text too. */
size_t audit_unify_line_ends(char *text, size_t size);

/* A text file of the site, with any CR LF, which a checkout on Windows may have made, as LF. */
GString *audit_read_text(const char *site_folder, const char *name, size_t limit, struct error *error);

/* Any JSON file of the site. */
json_t *audit_read_json(const char *site_folder, const char *name, size_t limit, struct error *error);
bool audit_file_list(struct auditor *auditor, struct error *error);

/* pages.c */
void audit_pages(struct auditor *auditor);
