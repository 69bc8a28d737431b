#include "judge/task/made_test.h"

#include "base/text.h"

#include <string.h>

enum {
    LONGEST_NAME = 100 /* bytes */
};

/* The name becomes a file's name in exports, a line of the commitment and an argument of commands. */
char *test_name_after(const char *path, struct error *error)
{
    g_autofree char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');
    if (dot)
        *dot = '\0';
    g_autofree char *escaped = text_escape_line(name);
    if (*name && !strchr(".- ", *name) && strlen(name) <= LONGEST_NAME && !strchr(name, '\\') &&
        strcmp(name, escaped) == 0)
        return g_steal_pointer(&name);
    error_refuse(
        error,
        "%s: a test's name is from 1 to %d bytes of printable UTF-8, has no backslash, and does not begin with a "
        "dot, a dash or a space; rename the file",
        path, LONGEST_NAME);
    return NULL;
}

void test_orders_add(GPtrArray *orders, const char *family, const char *recipe, double weight, enum test_role role)
{
    struct test *test = g_new(struct test, 1);
    *test = (struct test){
        .role = role, .generated = true, .weight = weight, .family = g_strdup(family), .recipe = g_strdup(recipe)};
    g_ptr_array_add(orders, test);
}

static bool store_bytes(const struct store *store, GBytes *bytes, struct hash *hash, struct error *error)
{
    return !bytes || store_put(store, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), hash, error);
}

void made_test_describe(const struct made_test *made, struct test *test)
{
    test->columns = made->columns;
    test->rows = made->rows;
    test->colours = made->colours;
    test->bound = made->lower_bound;
    test->reference = made->reference;
    g_free(test->reference_text);
    test->reference_text = g_strdup(made->reference_text);
    test->answer_given = made->answer_given;
}

bool made_test_store(const struct made_test *made, const struct store *store, struct test *test, struct error *error)
{
    made_test_describe(made, test);
    return store_bytes(store, made->input, &test->input_hash, error) &&
           store_bytes(store, made->solution, &test->solution_hash, error);
}

struct hash made_test_hash(const struct made_test *made)
{
    return hash_bytes(g_bytes_get_data(made->input, NULL), g_bytes_get_size(made->input));
}
