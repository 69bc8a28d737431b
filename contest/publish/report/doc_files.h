/* Gives a page of documentation what it refers to among the entry's own files. */
#pragma once

#include "base/scoped.h"
#include "judge/intake/doc_links.h"

struct doc_files {
    struct doc_links *links;
    const char *encoding;
    size_t handed_bytes;  /* so far */
    GPtrArray *left_out;  /* as in struct doc_page */
    bool lost_background; /* so the text's own colours may not show */
};

/* `files` is a list of struct entry_file, and is borrowed. */
struct doc_files doc_files_index(const GPtrArray *files, const char *encoding);

/* Whether there is room to embed the file once more. A small page could name a large picture many times. */
bool doc_files_take(struct doc_files *files, const struct entry_file *file);

/* A page or a style sheet, in UTF-8. */
char *doc_files_text(struct doc_files *files, const struct entry_file *file);

/* Whether the address names a kind of picture that browsers show. */
bool doc_address_is_picture(const char *address);

/* A data: address that needs no quotes in HTML or CSS. NULL if the picture cannot be had. */
char *doc_files_picture(struct doc_files *files, const struct entry_file *page, const char *address);

/* The same, and one that cannot be had is noted as left out. */
char *doc_files_background(struct doc_files *files, const struct entry_file *page, const char *address);

/* Notes something as left out, and gives the words: "the picture" and "a/b.wmf" make "the picture b.wmf". */
char *doc_files_leave_out(struct doc_files *files, const char *what, const char *address);

void doc_files_clear(struct doc_files *files);
SCOPED_VALUE(doc_files, doc_files_clear)
