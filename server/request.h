/* One request: what it says, who sent it, and the contest as it finds it. It belongs to its connection's thread. */
#pragma once

#include "contest/live/sign_up.h"
#include "server/state.h"

#include <microhttpd.h>

struct request {
    struct server *server;
    struct MHD_Connection *handle;
    struct connection *connection;
    struct pulse pulse;
    bool wants_json;

    const struct route *route;
    int64_t number; /* what the route's # stands for */
    char *rest;     /* and its * */

    struct body *body; /* NULL unless the route takes one */
    bool is_unread;
    int64_t admitted_ms; /* by the monotonic clock */
    int64_t ended_at;    /* when the body's last byte came, in Unix seconds */

    /* Set by request_identify. A browser can hold both an entrant's link and the jury's. */
    struct link_holder holder;
    const char *token; /* the entrant's */

    struct contest *contest; /* private: see request_contest */
    struct refusal refusal;
    unsigned status;
    struct MHD_Response *response;
    int64_t reply_bytes;
};

/* A route's work. It either makes a reply (reply.h), or fails. */
typedef bool request_handler(struct request *request, struct error *error);

struct request *request_new(struct server *server, struct MHD_Connection *handle);
void request_free(struct request *request);

/* Each may be NULL. */
const char *request_header(const struct request *request, const char *name);
const char *request_query(const struct request *request, const char *name);

/* Opens the contest if need be. Only a few requests have it at once, so leave it before any long wait.
 * An upload whose body is yet to be read gets it without that queue, and only to read. */
struct contest *request_contest(struct request *request, struct error *error);
void request_leave(struct request *request);

/* Sets `pulse`. It is quick while nothing changes. */
bool request_take_pulse(struct request *request, struct error *error);

/* Sets `holder` from the Authorization header, or else from the cookies. It leaves the contest open. */
bool request_identify(struct request *request, struct error *error);

/* The name of the cookie for the jury's link or for an entrant's. */
struct label request_cookie_name(const struct request *request, bool is_jury);

/* These believe X-Forwarded- headers from the server's proxy alone. */
struct address request_client(const struct request *request);
bool request_is_secure(const struct request *request);

/* Whether a browser sent it for a page of another origin. */
bool request_is_cross_site(const struct request *request);

/* A token's private link, at the address by which the client knows the server. */
char *request_link(const struct request *request, const char *token);

/* Returns false. `key` is "web.CODE", a message without values. */
bool request_refuse(struct request *request, unsigned status, const char *key, struct error *error);
