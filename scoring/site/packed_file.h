/* A board or a solution as the site carries it: files/HASH.js, a script that holds the content as gzip in base64.
 * A page on file:// can load nothing but scripts. This is the only copy, so an audit checks what the replay shows. */
#pragma once

#include "base/hash.h"

/* The path within the site. */
char *packed_file_name(const struct hash *hash);

/* Packs the content of `from`, whose hash is `hash`, from its present position. Memory use is constant. */
bool packed_file_write(const char *site_folder, const struct hash *hash, int from, struct error *error);

/* Writes the content to `to`. Fails if the file is missing, holds anything besides its content, unpacks to more than
 * `limit_bytes` or does not match its hash. The site may come from a stranger. */
bool packed_file_read(const char *site_folder, const struct hash *hash, int64_t limit_bytes, int to,
                      struct error *error);
