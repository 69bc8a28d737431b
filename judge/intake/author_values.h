/* Tells names, addresses and numbers apart by their looks. All text is valid UTF-8; results are newly allocated. */
#pragma once

#include "base/author_fields.h"

/* Whether `word` is one of `list`, whose words are parted by single spaces. */
bool word_is_listed(const char *word, const char *list);

/* Whether one of the text's words, in lower case, is in `list`. */
bool text_mentions(const char *text, const char *list);

/* The first e-mail address in the text, or NULL. */
char *email_find(const char *text);

/* Fails unless the bytes are one e-mail address and nothing else. */
bool email_check(const char *text, struct error *error);

/* The field that text without a label looks like, or AUTHOR_FIELD_COUNT. Never the name. */
enum author_field value_guess_field(const char *text);

/* "Contest entry", "Данни за автора" and the like. */
bool value_is_heading(const char *text);

enum name_evidence {
    NAME_BESIDE_LABEL, /* "Name: ...", or the next cell */
    NAME_NEAR_LABEL,   /* the next line, or a label without a colon */
    NAME_FIRST_LINE,   /* no label, but it opens a page whose postal address is elsewhere */
    NAME_ALONE,        /* no label, and it opens a page with no postal address */
};

/* The name that begins `text`, or NULL if it may be something else. The weaker the evidence, the more it must look
 * like a person's name. */
char *name_extract(const char *text, enum name_evidence evidence);

/* A form in which two spellings of one value are equal: without case, punctuation or a phone's country code.
 * NULL when the value is NULL or identifies nobody ("none", "-"). */
char *value_match_key(enum author_field field, const char *value);
