/* For this folder only: the files of a package, by their paths within it. Links are followed, but never out of it. */
#pragma once

#include "base/json.h"
#include "base/progress.h"
#include "base/scratch.h"

struct package {
    char *name;              /* of its folder or its ZIP */
    char *root;              /* absolute, and through no link */
    struct scratch *scratch; /* where a ZIP is unpacked; may be NULL */
    int listed;              /* names so far, since links can make a small tree endless */
};

/* Fills a zeroed package from a folder or a ZIP. */
bool package_open(struct package *package, const char *source, struct error *error);
void package_close(struct package *package);
SCOPED_VALUE(package, package_close)

bool package_has(const struct package *package, const char *path);
bool package_has_folder(const struct package *package, const char *path);

/* The paths of what a folder holds, but for hidden files. Empty if there is no such folder. */
GPtrArray *package_list(struct package *package, const char *folder, struct error *error);

/* Adds the path of a file, or those of a folder's files at any depth. */
bool package_find_files(struct package *package, const char *path, GPtrArray *files, struct error *error);

/* Copies a file to a path within `folder`, and makes its parents. */
bool package_copy(const struct package *package, const char *path, const char *folder, const char *new_path,
                  struct error *error);

/* Whether a file that package_copy took begins with a byte-order mark, or has CR LF near its start. */
bool package_is_windows_text(const struct package *package, const char *path);

/* A small file, as UTF-8. Empty if there is no such file. */
char *package_text(const struct package *package, const char *path, struct error *error);

/* A YAML mapping as an object whose scalars are all strings. Empty if there is no such file. */
json_t *package_yaml(const struct package *package, const char *path, struct error *error);

/* A scalar of such an object, or `fallback`. */
static inline const char *yaml_text(const json_t *object, const char *key, const char *fallback)
{
    return json_string_value(json_object_get(object, key)) ?: fallback;
}

/* Whether the key has a value that is not empty. */
static inline bool yaml_is_set(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_string_length(value) || json_array_size(value) || json_object_size(value);
}

/* Whether the value, which is words or a list of them, has this one. */
bool yaml_has_word(const json_t *object, const char *key, const char *word);

/* Of these choices, which are NULL-ended, the last that the value has; or "". */
const char *yaml_last_of(const json_t *object, const char *key, const char *const *choices);

/* Refuses any word that is not among the `known`, such as "break, continue". */
bool yaml_check_words(const json_t *object, const char *key, const char *known, struct error *error);
