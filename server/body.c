#include "server/body.h"

#include "base/files.h"
#include "base/messages.h"
#include "contest/live/served.h"
#include "contest/live/upload.h"
#include "server/connections.h"
#include "server/routes.h"

#include <fcntl.h>
#include <stdlib.h>

enum {
    FORM_BUFFER_BYTES = 4096,
    MOST_FIELDS = 64,
    ENTRIES_UNDER_WAY = 4, /* of the greatest size, by one author */
};

bool body_is_entry(enum body_kind kind)
{
    return kind == BODY_ENTRY || kind == BODY_ENTRY_FORM;
}

static void add_to_entry(struct body *body, const char *data, size_t size)
{
    body->entry_bytes += (int64_t)size;
    body->has_failed = body->has_failed || !fd_write_all(body->entry_fd, data, size, &body->write_error);
}

static void free_value(void *value)
{
    g_string_free(value, true);
}

static enum MHD_Result add_part(void *context, enum MHD_ValueKind kind G_GNUC_UNUSED, const char *name,
                                const char *file_name, const char *type G_GNUC_UNUSED,
                                const char *encoding G_GNUC_UNUSED, const char *data, uint64_t offset, size_t size)
{
    struct body *body = context;
    if (!name || !size)
        return MHD_YES;
    if (body->kind == BODY_ENTRY_FORM && (g_str_equal(name, "file") || g_str_equal(name, "code"))) {
        body->has_two_entries |= offset == 0 && body->entry_bytes > 0;
        if (body->entry_bytes == 0 && g_str_equal(name, "file"))
            body->file_name = g_strdup(file_name ?: "");
        add_to_entry(body, data, size);
        return MHD_YES;
    }
    body->field_bytes += (int64_t)size;
    if (body->field_bytes > MOST_FORM_BYTES || g_hash_table_size(body->values) > MOST_FIELDS)
        return MHD_NO;
    if (offset == 0 || !g_hash_table_contains(body->values, name))
        g_hash_table_insert(body->values, g_strdup(name), g_string_new(NULL));
    g_string_append_len(g_hash_table_lookup(body->values, name), data, (gssize)size);
    return MHD_YES;
}

/* -1 if it is not stated. libmicrohttpd has refused any length that is no number. */
static int64_t stated_size(const struct request *request)
{
    const char *length = request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (request_header(request, MHD_HTTP_HEADER_TRANSFER_ENCODING))
        return -1;
    return length ? (int64_t)MIN(g_ascii_strtoull(length, NULL, 10), INT64_MAX / 2) : 0;
}

static bool fail_to_store(struct request *request, struct error *error)
{
    const struct contest *contest = request_contest(request, error);
    server_log(request->server->options.log, "an upload was refused: %s", request->body->write_error.message);
    return contest && refuse(contest, message_new("refusal.disk-full"), &request->refusal, error);
}

static bool open_entry_file(struct request *request, struct error *error)
{
    g_autofree char *path = g_build_filename(request->server->options.folder, SERVED_FOLDER, "upload-XXXXXX", NULL);
    request->body->entry_fd = mkostemp(path, O_CLOEXEC);
    if (request->body->entry_fd >= 0 && unlink(path) == 0)
        return true;
    if (errno != ENOSPC && errno != EDQUOT)
        return error_errno(error, "cannot make %s", path);
    error_errno(&request->body->write_error, "cannot make %s", path);
    return fail_to_store(request, error);
}

static bool admit_entry(struct request *request, int64_t size, struct error *error)
{
    struct body *body = request->body;
    struct contest *contest = request_contest(request, error);
    if (!contest)
        return false;
    const int64_t author = request->holder.author, besides = body->kind == BODY_ENTRY_FORM ? MOST_FORM_BYTES : 0;
    body->most_bytes = contest->settings->entries.max_zip_bytes + besides;
    if (!contest_may_upload(contest, author, besides && size <= besides ? -1 : size - besides, clock_unix_s(),
                            &request->refusal, error))
        return false;
    request_leave(request); /* making a file can wait for the disk */
    if (connection_reserve(request->server->connections, request->connection, author,
                           size < 0 ? body->most_bytes : size, ENTRIES_UNDER_WAY * body->most_bytes))
        return open_entry_file(request, error);
    request->refusal.retry_after_s = SILENCE_S;
    return request_refuse(request, MHD_HTTP_TOO_MANY_REQUESTS, "web.uploads-under-way", error);
}

static bool refuse_size(struct request *request, struct error *error)
{
    return request_refuse(request, MHD_HTTP_CONTENT_TOO_LARGE, "web.request-too-large", error);
}

bool body_begin(struct request *request, struct error *error)
{
    const enum body_kind kind = request->route->body;
    const int64_t size = stated_size(request);
    /* It would have libmicrohttpd write to the client while the request holds the contest. */
    if (kind == BODY_NONE && request_header(request, MHD_HTTP_HEADER_EXPECT))
        return request_refuse(request, MHD_HTTP_EXPECTATION_FAILED, "web.refused", error);
    if (kind == BODY_NONE)
        return size == 0 || refuse_size(request, error);
    struct body *body = request->body = g_new(struct body, 1);
    *body = (struct body){.kind = kind,
                          .entry_fd = -1,
                          .most_bytes = MOST_FORM_BYTES,
                          .text = g_string_new(NULL),
                          .values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value)};
    if (!body_is_entry(kind) && size > body->most_bytes)
        return refuse_size(request, error);
    if (body_is_entry(kind) && !admit_entry(request, size, error))
        return false;
    if (size == 0 || (kind != BODY_FORM && kind != BODY_ENTRY_FORM))
        return true;
    body->form = MHD_create_post_processor(request->handle, FORM_BUFFER_BYTES, add_part, body);
    return body->form || request_refuse(request, MHD_HTTP_UNSUPPORTED_MEDIA_TYPE, "web.bad-form", error);
}

bool body_add(struct body *body, const char *data, size_t size)
{
    body->size += (int64_t)size;
    if (body->size > body->most_bytes)
        return body->size <= 2 * body->most_bytes + (16 << 20);
    if (body->form)
        body->is_malformed = body->is_malformed || MHD_post_process(body->form, data, size) != MHD_YES;
    else if (body->kind == BODY_ENTRY)
        add_to_entry(body, data, size);
    else
        g_string_append_len(body->text, data, (gssize)size);
    return true;
}

static bool finish_form(struct request *request, struct error *error)
{
    struct body *body = request->body;
    /* This gives the last value, and tells whether the form came to its end. */
    if (body->form && MHD_destroy_post_processor(g_steal_pointer(&body->form)) != MHD_YES)
        body->is_malformed = true;
    body->fields = json_object();
    GHashTableIter next;
    g_hash_table_iter_init(&next, body->values);
    for (void *name, *value; g_hash_table_iter_next(&next, &name, &value);)
        json_object_set_new(body->fields, name, json_text(((GString *)value)->str));
    if (body->has_failed)
        return fail_to_store(request, error);
    if (body->has_two_entries)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST, "web.two-entries", error);
    return !body->is_malformed || request_refuse(request, MHD_HTTP_BAD_REQUEST, "web.bad-form", error);
}

bool body_finish(struct request *request, struct error *error)
{
    struct body *body = request->body;
    if (!body)
        return true;
    if (body->size > body->most_bytes && !body_is_entry(body->kind))
        return refuse_size(request, error);
    if (body->size > body->most_bytes) {
        struct contest *contest = request_contest(request, error);
        return contest &&
               contest_may_upload(contest, request->holder.author, body->size, request->ended_at, &request->refusal,
                                  error) &&
               refuse_size(request, error);
    }
    if (body->kind != BODY_JSON)
        return finish_form(request, error);
    body->fields = json_loadb(body->text->str, body->text->len, 0, NULL);
    return json_is_object(body->fields) || request_refuse(request, MHD_HTTP_BAD_REQUEST, "web.bad-json", error);
}

void body_free(struct body *body)
{
    g_clear_pointer(&body->form, MHD_destroy_post_processor);
    fd_scope_end(&body->entry_fd);
    json_decref(body->fields);
    g_free(body->file_name);
    g_string_free(body->text, true);
    g_hash_table_unref(body->values);
    g_free(body);
}

const char *body_field(const struct request *request, const char *name)
{
    const char *text = json_string_value(json_object_get(request->body->fields, name));
    return text && *text ? text : NULL;
}
