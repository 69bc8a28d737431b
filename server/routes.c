#include "server/routes.h"

#include "server/handlers.h"

#include <string.h>

/* The first that matches is taken. tests/server/access.test.mjs needs a line for each. */
static const struct route routes[] = {
    {"GET", "/", FOR_ANYONE, BODY_NONE, show_home},
    {"GET", "/static/*", FOR_ANYONE, BODY_NONE, send_static},
    {"GET", "/kit.zip", FOR_ANYONE_ONCE_STARTED, BODY_NONE, send_kit_zip},
    {"GET", "/kit/*", FOR_ANYONE_ONCE_STARTED, BODY_NONE, send_kit},
    {"GET", "/standings/*", FOR_ANYONE_ONCE_STARTED, BODY_NONE, send_standings},

    {"GET", "/link/*", FOR_ANYONE, BODY_NONE, follow_link},
    {"POST", "/link/*", FOR_ANYONE, BODY_FORM, confirm_link},
    {"POST", "/sign-up", FOR_ANYONE, BODY_FORM, sign_up},
    {"POST", "/sign-out", FOR_ANYONE, BODY_FORM, sign_out},

    {"GET", "/entries", FOR_ANYONE, BODY_NONE, show_own_entries},
    {"POST", "/entries", FOR_ENTRANT, BODY_ENTRY_FORM, upload_from_form},
    {"GET", "/entries/#", FOR_ENTRANT, BODY_NONE, show_own_entry},
    {"GET", "/entries/#/samples/*", FOR_ENTRANT, BODY_NONE, show_sample_run},
    {"GET", "/entries/#/outputs/*", FOR_ENTRANT, BODY_NONE, send_sample_output},
    {"POST", "/choice", FOR_ENTRANT, BODY_FORM, choose_entry},

    {"GET", "/jury", FOR_JURY, BODY_NONE, show_jury},
    {"GET", "/jury/report/*", FOR_JURY, BODY_NONE, send_report},
    {"POST", "/jury/*", FOR_JURY, BODY_FORM, act_for_jury},

    {"POST", "/api/authors", FOR_ANYONE, BODY_JSON, api_sign_up},
    {"POST", "/api/entries", FOR_ENTRANT, BODY_ENTRY, api_upload},
    {"GET", "/api/entries", FOR_ENTRANT, BODY_NONE, api_entries},
    {"GET", "/api/entries/#", FOR_ANYONE, BODY_NONE, api_entry},
    {"GET", "/api/standings", FOR_ANYONE, BODY_NONE, api_standings},

    {"GET", "/*", FOR_ANYONE, BODY_NONE, send_final_site},
};

enum {
    MOST_DIGITS = 15
};

static bool stays_within(const char *rest)
{
    g_autofree char *enclosed = g_strconcat("/", rest, "/", NULL);
    return !*rest || !(strstr(enclosed, "/../") || strstr(enclosed, "/./") || strstr(enclosed, "//"));
}

bool route_matches(const char *pattern, const char *path, int64_t *number, const char **rest)
{
    for (; *pattern; pattern++) {
        if (*pattern == '*')
            return stays_within(*rest = path);
        const size_t length = *pattern == '#' ? strspn(path, G_CSET_DIGITS) : *pattern == *path;
        if (length == 0 || length > MOST_DIGITS)
            return false;
        if (*pattern == '#')
            *number = g_ascii_strtoll(path, NULL, 10);
        path += length;
    }
    return !*path;
}

static bool find_route(struct request *request, const char *method, const char *path, struct error *error)
{
    for (const struct route *route = routes; route < routes + G_N_ELEMENTS(routes); route++) {
        const char *rest = "";
        if (g_str_equal(route->method, g_str_equal(method, "HEAD") ? "GET" : method) &&
            route_matches(route->pattern, path, &request->number, &rest)) {
            request->route = route;
            request->rest = g_strdup(rest);
            return true;
        }
    }
    return error_not_found(error, "there is no such page");
}

static bool check_access(struct request *request, struct error *error)
{
    const enum access access = request->route->access;
    if (access == FOR_ANYONE || (access == FOR_ANYONE_ONCE_STARTED && request->pulse.phase != PHASE_BEFORE))
        return true;
    if (!request_identify(request, error))
        return false;
    if (access == FOR_ENTRANT)
        return request->holder.author || request_refuse(request, MHD_HTTP_UNAUTHORIZED, "web.no-link", error);
    return request->holder.is_jury ||
           (access == FOR_JURY ? request_refuse(request, MHD_HTTP_UNAUTHORIZED, "web.jury-only", error)
                               : request_refuse(request, MHD_HTTP_FORBIDDEN, "web.not-started", error));
}

bool route_admit(struct request *request, const char *method, const char *path, struct error *error)
{
    request->wants_json = g_str_has_prefix(path, "/api/");
    const bool is_found = find_route(request, method, path, error); /* the route decides how the contest is opened */
    if (!request_take_pulse(request, error) || !is_found)
        return false;
    if (request->route->body != BODY_NONE && request_is_cross_site(request))
        return request_refuse(request, MHD_HTTP_FORBIDDEN, "web.cross-site", error);
    return check_access(request, error);
}
