#include "server/request.h"

#include "base/messages.h"
#include "contest/live/live_standings.h"
#include "contest/live/visit.h"
#include "server/body.h"
#include "server/connections.h"
#include "server/locks.h"
#include "server/routes.h"

#include <string.h>

#define BEARER "Bearer "

enum {
    VISIT_WAIT_S = 30
};

struct request *request_new(struct server *server, struct MHD_Connection *handle)
{
    struct request *request = g_new0(struct request, 1);
    request->server = server;
    request->handle = handle;
    request->connection = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    return request;
}

void request_free(struct request *request)
{
    request_leave(request);
    g_clear_pointer(&request->response, MHD_destroy_response);
    g_free(request->rest);
    g_free(request);
}

const char *request_header(const struct request *request, const char *name)
{
    return MHD_lookup_connection_value(request->handle, MHD_HEADER_KIND, name);
}

const char *request_query(const struct request *request, const char *name)
{
    return MHD_lookup_connection_value(request->handle, MHD_GET_ARGUMENT_KIND, name);
}

static struct contest *borrow_for_admission(struct request *request, struct error *error)
{
    g_mutex_lock(&request->server->admission_lock);
    request->contest = request->server->for_admission;
    if (!contest_catch_up(request->contest, &request->server->admission_settings, error))
        request_leave(request);
    return request->contest;
}

struct contest *request_contest(struct request *request, struct error *error)
{
    if (request->contest)
        return request->contest;
    if (request->route && body_is_entry(request->route->body) && !request->ended_at)
        return borrow_for_admission(request, error);
    /* A request that waits cannot be dropped, so only an upload that is whole may wait for ever. */
    const bool is_patient = request->ended_at && request->body->entry_fd >= 0;
    while (sem_timedwait(&request->server->visits, &(struct timespec){.tv_sec = clock_unix_s() + VISIT_WAIT_S}) != 0)
        if (errno != EINTR && !is_patient) {
            error_busy(error, "the contest is busy");
            return NULL;
        }
    request->contest = contest_visit(request->server->options.folder, NULL, error);
    if (!request->contest)
        sem_post(&request->server->visits);
    return request->contest;
}

void request_leave(struct request *request)
{
    if (!request->contest)
        return;
    struct contest *contest = g_steal_pointer(&request->contest);
    if (contest == request->server->for_admission) {
        g_mutex_unlock(&request->server->admission_lock);
        return;
    }
    contest_close(contest);
    sem_post(&request->server->visits);
}

/* The phase also changes with the clock, so one request in each second looks again. */
static bool recall_pulse(struct request *request, bool *is_current, struct error *error)
{
    struct server *server = request->server;
    struct pulse *pulse = &request->pulse;
    scoped_lock(&server->pulse_lock);
    *pulse = server->pulse;
    pulse->at = clock_unix_s();
    if (!revisions_read(server->for_pulse->db, &pulse->revisions, error))
        return false;
    *is_current = pulse->version.hex[0] && pulse->at == server->pulse.at &&
                  memcmp(&pulse->revisions, &server->pulse.revisions, sizeof pulse->revisions) == 0;
    server->pulse.at = pulse->at;
    return true;
}

bool request_take_pulse(struct request *request, struct error *error)
{
    struct pulse *pulse = &request->pulse;
    bool is_current = false;
    if (!recall_pulse(request, &is_current, error) || is_current)
        return is_current;
    struct contest *contest = request_contest(request, error);
    if (!contest || !contest_live_version(contest, &pulse->version, error))
        return false;
    pulse->phase = contest_phase(contest, pulse->at);
    pulse->created_at = contest->state.created_at;
    pulse->finalized_at = contest->state.finalized_at;
    pulse->language = contest->settings->language;
    pulse->title = g_intern_string(contest->settings->title);
    scoped_lock(&request->server->pulse_lock);
    request->server->pulse = *pulse;
    return true;
}

/* Cookies ignore ports, so each contest has names of its own. The prefix keeps a sibling domain from setting them. */
struct label request_cookie_name(const struct request *request, bool is_jury)
{
    struct label name;
    g_snprintf(name.text, sizeof name.text, "%s%s-%" G_GINT64_FORMAT, request_is_secure(request) ? "__Host-" : "",
               is_jury ? "jury" : "entrant", request->pulse.created_at);
    return name;
}

static const char *given_token(const struct request *request, bool is_jury)
{
    const char *header = request_header(request, MHD_HTTP_HEADER_AUTHORIZATION);
    if (header && g_ascii_strncasecmp(header, BEARER, strlen(BEARER)) == 0)
        return header + strlen(BEARER);
    return MHD_lookup_connection_value(request->handle, MHD_COOKIE_KIND, request_cookie_name(request, is_jury).text);
}

bool request_identify(struct request *request, struct error *error)
{
    const struct contest *contest = request_contest(request, error);
    struct link_holder entrant, jury;
    request->token = given_token(request, false);
    if (!contest || !contest_identify(contest, request->token, &entrant, error) ||
        !contest_identify(contest, given_token(request, true), &jury, error))
        return false;
    request->holder = (struct link_holder){.is_jury = jury.is_jury, .author = entrant.author};
    return true;
}

struct header_search {
    const char *name, *last;
};

static enum MHD_Result keep_last(void *context, enum MHD_ValueKind kind G_GNUC_UNUSED, const char *name,
                                 const char *value)
{
    struct header_search *search = context;
    if (g_ascii_strcasecmp(name, search->name) == 0)
        search->last = value;
    return MHD_YES;
}

/* Some proxies add their own line after one that the client sent. */
static const char *forwarded(const struct request *request, const char *name)
{
    struct header_search search = {name, NULL};
    if (request->server->options.proxy && address_equal(&request->connection->peer, &request->server->proxy))
        MHD_get_connection_values(request->handle, MHD_HEADER_KIND, keep_last, &search);
    return search.last;
}

struct address request_client(const struct request *request)
{
    const char *header = forwarded(request, "X-Forwarded-For");
    struct address client;
    return header && address_parse_forwarded(header, &client) ? client : request->connection->peer;
}

bool request_is_secure(const struct request *request)
{
    return request->server->cert || g_strcmp0(forwarded(request, "X-Forwarded-Proto"), "https") == 0;
}

/* Browsers send Sec-Fetch-Site only to secure addresses, and Origin with every POST. Other clients send neither. */
bool request_is_cross_site(const struct request *request)
{
    const char *site = request_header(request, "Sec-Fetch-Site"), *origin = request_header(request, "Origin");
    if (site)
        return !g_str_equal(site, "same-origin") && !g_str_equal(site, "none");
    const char *scheme_end = origin ? strstr(origin, "://") : NULL;
    return origin && (!scheme_end || g_strcmp0(scheme_end + 3, request_header(request, MHD_HTTP_HEADER_HOST)) != 0);
}

char *request_link(const struct request *request, const char *token)
{
    const char *host = request_header(request, MHD_HTTP_HEADER_HOST);
    return host ? g_strdup_printf("%s://%s" PRIVATE_LINK_PATH "%s", request_is_secure(request) ? "https" : "http", host,
                                  token)
                : g_strdup_printf("%s" PRIVATE_LINK_PATH "%s", request->server->address, token);
}

bool request_refuse(struct request *request, unsigned status, const char *key, struct error *error)
{
    request->status = status;
    request->refusal.code = strchr(key, '.') + 1;
    return error_refuse(error, "%s", message_template(request->pulse.language, key));
}
