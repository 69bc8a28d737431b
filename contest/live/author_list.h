/* Signing up a list of authors, from a spreadsheet saved as CSV. */
#pragma once

#include "contest/live/sign_up.h"

struct listed_author {
    struct private_link link;
    int64_t namesake; /* who signed up with the same name and e-mail address, and may be anyone; or 0 */
};

/* Of struct listed_author, one for each row. A row with the name and the e-mail address of an author whom the organiser
 * gave a link before is not added again, and its token is empty. After a bad row, nobody is added. */
GArray *contest_import_authors(struct contest *contest, const char *path, struct error *error);
