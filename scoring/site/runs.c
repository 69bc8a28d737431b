#include "scoring/site/runs.h"

#include <string.h>

struct spool {
    int fd;
    off_t size;
};

/* The bytes of a JSON string. Jansson parses none that holds a NUL, so a stranger's file cannot forge one.
 * The spool holds the runs one after another, as `encode` writes them. */
struct spooled_runs {
    char nul;
    struct spool *spool;
    size_t count;
    off_t starts[]; /* one more than the count */
};

struct spool *spool_new(void)
{
    g_autofree char *path = NULL;
    struct spool *spool = g_new(struct spool, 1);
    *spool = (struct spool){g_file_open_tmp("shiftjudge-XXXXXX", &path, NULL), 0};
    if (path)
        unlink(path);
    return spool;
}

void spool_free(struct spool *spool)
{
    fd_scope_end(&spool->fd);
    g_free(spool);
}

static const struct spooled_runs *spooled(const json_t *entry)
{
    const json_t *runs = json_object_get(entry, "runs");
    const void *bytes = json_string_value(runs);
    return json_string_length(runs) && *(const char *)bytes == '\0' ? bytes : NULL;
}

/* Each run is read back several times, and parsing JSON would take most of a large site's time. So a value is spooled
 * as a byte for its type, and then a number's bytes, a text with its NUL, or members up to an END. */
enum {
    END = 0x7f
};

static void append_text(GString *bytes, const char *text)
{
    g_string_append_len(bytes, text, (gssize)strlen(text) + 1);
}

static void encode(GString *bytes, json_t *value)
{
    const json_int_t integer = json_integer_value(value);
    const double real = json_real_value(value);
    g_string_append_c(bytes, (char)json_typeof(value));
    if (json_is_integer(value))
        g_string_append_len(bytes, (const char *)&integer, sizeof integer);
    if (json_is_real(value))
        g_string_append_len(bytes, (const char *)&real, sizeof real);
    if (json_is_string(value))
        append_text(bytes, json_string_value(value));
    for (size_t i = 0; i < json_array_size(value); i++)
        encode(bytes, json_array_get(value, i));
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member)) {
        encode(bytes, json_object_iter_value(member));
        append_text(bytes, json_object_iter_key(member));
    }
    if (json_is_array(value) || json_is_object(value))
        g_string_append_c(bytes, END);
}

static const char *take(const char **at, size_t size)
{
    *at += size;
    return *at - size;
}

static json_t *decode(const char **at)
{
    const json_type type = (unsigned char)*take(at, 1);
    json_int_t integer;
    double real;
    switch (type) {
    case JSON_INTEGER:
        memcpy(&integer, take(at, sizeof integer), sizeof integer);
        return json_integer(integer);
    case JSON_REAL:
        memcpy(&real, take(at, sizeof real), sizeof real);
        return json_real(real);
    case JSON_STRING:
        return json_string_nocheck(take(at, strlen(*at) + 1));
    case JSON_ARRAY:
    case JSON_OBJECT:
        break;
    default:
        return type == JSON_NULL ? json_null() : json_boolean(type == JSON_TRUE);
    }
    json_t *whole = type == JSON_ARRAY ? json_array() : json_object();
    while (**at != END) {
        json_t *member = decode(at);
        if (type == JSON_ARRAY)
            json_array_append_new(whole, member);
        else
            json_object_set_new_nocheck(whole, take(at, strlen(*at) + 1), member);
    }
    take(at, 1);
    return whole;
}

void site_runs_spool(json_t *entry, struct spool *spool)
{
    const json_t *runs = json_object_get(entry, "runs");
    if (!spool || !json_is_array(runs))
        return;
    const size_t count = json_array_size(runs), size = sizeof(struct spooled_runs) + (count + 1) * sizeof(off_t);
    g_autofree struct spooled_runs *place = g_malloc0(size);
    place->spool = spool;
    place->count = count;
    place->starts[0] = spool->size;
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        encode(text, json_array_get(runs, i));
        place->starts[i + 1] = spool->size + (off_t)text->len;
    }
    if (pwrite(spool->fd, text->str, text->len, spool->size) != (ssize_t)text->len)
        return;
    spool->size += (off_t)text->len;
    json_object_set_new(entry, "runs", json_stringn_nocheck((const char *)place, size));
}

/* A list of the runs from `first` up to, but not including, `end`. */
static json_t *read_runs(const struct spooled_runs *place, size_t first, size_t end)
{
    const off_t *starts = place->starts;
    const size_t size = starts[end] - starts[first];
    g_autofree char *text = g_malloc(size + 1);
    if (pread(place->spool->fd, text, size, starts[first]) != (ssize_t)size)
        g_error("cannot read a temporary file back: %s", g_strerror(errno));
    json_t *runs = json_array();
    for (const char *at = text; at < text + size;)
        json_array_append_new(runs, decode(&at));
    return runs;
}

json_t *site_runs(const json_t *entry)
{
    const struct spooled_runs *place = spooled(entry);
    return place ? read_runs(place, 0, place->count) : json_incref(json_object_get(entry, "runs"));
}

static json_t *site_run(const json_t *entry, size_t test)
{
    const struct spooled_runs *place = spooled(entry);
    if (!place)
        return json_incref(json_array_get(json_object_get(entry, "runs"), test));
    g_autoptr(json_t) one = test < place->count ? read_runs(place, test, test + 1) : NULL;
    return json_incref(json_array_get(one, 0));
}

void site_runs_put(json_t *entry, json_t *runs)
{
    const struct spooled_runs *place = spooled(entry);
    struct spool *spool = place ? place->spool : NULL;
    json_object_set(entry, "runs", runs);
    site_runs_spool(entry, spool);
}

json_t *site_runs_on_test(const json_t *entries, size_t test)
{
    json_t *runs = json_array();
    for (size_t i = 0; i < json_array_size(entries); i++)
        json_array_append_new(runs, site_run(json_array_get(entries, i), test));
    return runs;
}
