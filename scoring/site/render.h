/* For this folder only: the parts from which site_render makes the site. */
#pragma once

#include "base/html.h"
#include "base/units.h"
#include "scoring/site/fields.h"

/* The results' main parts, and the words to tell them in. */
struct site {
    const json_t *contest, *tests, *entries;
    const json_t *words;
    const char *statement_name; /* the file of a pack's statement, or NULL */
};

/* words.c */

/* The texts of a language. `task` is the results' description of it, or NULL for Shifting. */
json_t *words_load(const char *language, const json_t *task);

/* A file under assets/, by its path there. */
const char *site_asset(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A text with each {name} filled in from pairs of name and value. */
#define say(words, key, ...) say_with(words, key, (const char *const[]){__VA_ARGS__, NULL})
char *say_with(const json_t *words, const char *key, const char *const *pairs);

/* With the language's separator of thousands. */
struct label count_in_words(const json_t *words, int64_t count);

/* scripts.c */

GString *style_sheet(void);

/* The pages' modules joined into one ordinary script, with the words. */
GString *page_script(const json_t *words);

/* A script that hands `value` to the pages under `key`. */
GString *data_script(const char *key, const json_t *value);

/* standings_page.c and method_page.c: what stands inside <main> */

void append_standings(GString *html, const struct site *site);
void append_method(GString *html, const struct site *site);
