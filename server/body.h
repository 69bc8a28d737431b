/* A request's body. What is small is held in memory; an entry goes to a nameless file on the contest's disk, so one
 * that is cut off leaves nothing. */
#pragma once

#include "server/request.h"

enum body_kind {
    BODY_NONE,
    BODY_JSON,       /* an object */
    BODY_FORM,       /* in either of a browser's encodings */
    BODY_ENTRY,      /* the file itself */
    BODY_ENTRY_FORM, /* a form whose "file" or "code" is the entry */
};

bool body_is_entry(enum body_kind kind);

enum {
    MOST_FORM_BYTES = 64 << 10
};

struct body {
    json_t *fields;  /* an object, once the body is finished */
    int entry_fd;    /* or -1 */
    char *file_name; /* as a form gave it; NULL for pasted code */
    int64_t size;    /* so far */
    /* The rest is private. */
    enum body_kind kind;
    int64_t most_bytes, entry_bytes, field_bytes;
    bool is_malformed, has_two_entries, has_failed;
    struct error write_error;
    GString *text;
    GHashTable *values; /* of GString, by name */
    struct MHD_PostProcessor *form;
};

/* Refuses whatever can be refused by the headers alone. Sets request->body if the route takes one. */
bool body_begin(struct request *request, struct error *error);

/* A fault is kept for body_finish, since no answer can be given meanwhile. False means that the body has gone so far
 * past its limit that the connection should be cut. */
bool body_add(struct body *body, const char *data, size_t size);

bool body_finish(struct request *request, struct error *error);
void body_free(struct body *body);

/* A field's text, or NULL if it is absent or empty. */
const char *body_field(const struct request *request, const char *name);
