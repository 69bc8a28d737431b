/* Finds what a page of documentation refers to among the entry's own files. */
#pragma once

#include "base/markup.h"
#include "judge/intake/bundle.h"

struct doc_links;

/* `files` is a list of struct entry_file, and is borrowed. */
struct doc_links *doc_links_new(const GPtrArray *files);

void doc_links_free(struct doc_links *links);
SCOPED_POINTER(doc_links, doc_links_free)

bool doc_address_is_outside(const char *address);

/* Finds a file as Windows would from `page`, or else by its name alone, for an address such as
 * C:\My Documents\plan.png. NULL if there is none. */
const struct entry_file *doc_links_find(const struct doc_links *links, const struct entry_file *page,
                                        const char *address);

/* The same for a file that can be read as a page. */
const struct entry_file *doc_links_find_page(const struct doc_links *links, const struct entry_file *page,
                                             const char *address);

/* The address to which a short script or the content of a refresh leads, or NULL. */
char *doc_links_redirect(const struct doc_links *links, const char *text);

/* An attribute's value, with its entities resolved and no spaces around it. */
char *doc_attribute_text(const char *value);

/* That of the first of two attributes that the tag has. */
char *doc_address_in(const struct tag *tag, const char *name, const char *other);
