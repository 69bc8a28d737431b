#include "server/http.h"

#include "server/body.h"
#include "server/connections.h"
#include "server/reply.h"
#include "server/routes.h"

#include <poll.h>

enum {
    SPARE_CONNECTIONS = 200, /* for those that are dropped, and not yet closed */
    STACK_BYTES = 8 << 20,   /* as a command has, for the jury's workflows */
    LINGER_SILENCE_MS = 2000,
};

static void on_connection(void *context, struct MHD_Connection *handle, void **connection,
                          enum MHD_ConnectionNotificationCode event)
{
    const struct server *server = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED)
        *connection = connection_add(server->connections,
                                     MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    else
        connection_remove(server->connections, *connection);
}

static enum MHD_Result answer(struct request *request, bool succeeded, const struct error *error)
{
    if (!succeeded)
        reply_failure(request, error);
    request_leave(request);
    connection_transfer(request->server->connections, request->connection, clock_monotonic_ms(), request->reply_bytes);
    return reply_send(request);
}

/* An answer can be given now or after the whole body, and not in between. One that is given now closes the connection.
 */
static enum MHD_Result on_headers(struct request *request, const char *method, const char *path)
{
    struct error error = {0};
    connection_work(request->server->connections, request->connection);
    if (!route_admit(request, method, path, &error) || !body_begin(request, &error)) {
        request->is_unread = true;
        return answer(request, false, &error);
    }
    if (request->body) {
        request_leave(request);
        request->admitted_ms = clock_monotonic_ms();
        connection_transfer(request->server->connections, request->connection, request->admitted_ms, 0);
    }
    return MHD_YES;
}

static enum MHD_Result on_data(struct request *request, const char *data, size_t size)
{
    if (!request->body || !body_add(request->body, data, size))
        return MHD_NO;
    connection_transfer(request->server->connections, request->connection, request->admitted_ms, request->body->size);
    return MHD_YES;
}

static enum MHD_Result on_end(struct request *request)
{
    struct error error = {0};
    if (request->body)
        request->ended_at = clock_unix_s();
    connection_work(request->server->connections, request->connection);
    return answer(request, body_finish(request, &error) && request->route->handle(request, &error), &error);
}

static enum MHD_Result on_request(void *server, struct MHD_Connection *handle, const char *path, const char *method,
                                  const char *version G_GNUC_UNUSED, const char *data, size_t *size, void **request)
{
    if (!*request)
        return on_headers(*request = request_new(server, handle), method, path);
    const size_t given = *size;
    *size = 0;
    return given ? on_data(*request, data, given) : on_end(*request);
}

/* Closing a socket with unread bytes resets it, and a client that is still sending would never see its refusal. */
static void linger(int socket)
{
    char unwanted[1 << 14];
    shutdown(socket, SHUT_WR);
    while (poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, LINGER_SILENCE_MS) > 0)
        if (recv(socket, unwanted, sizeof unwanted, MSG_DONTWAIT) <= 0)
            break;
}

static void on_completed(void *context, struct MHD_Connection *handle G_GNUC_UNUSED, void **slot,
                         enum MHD_RequestTerminationCode ending)
{
    const struct server *server = context;
    struct request *request = g_steal_pointer(slot);
    if (!request)
        return;
    connection_rest(server->connections, request->connection);
    if (request->is_unread && ending == MHD_REQUEST_TERMINATED_COMPLETED_OK)
        linger(request->connection->socket);
    g_clear_pointer(&request->body, body_free);
    request_free(request);
}

bool http_start(struct server *server, int socket, struct error *error)
{
    const struct MHD_OptionItem tls[] = {
        {MHD_OPTION_HTTPS_MEM_CERT, 0, server->cert},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, server->key},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"},
        {MHD_OPTION_END, 0, NULL},
    };
    const struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, socket, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, MOST_CONNECTIONS + SPARE_CONNECTIONS, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, SILENCE_S, NULL},
        {MHD_OPTION_THREAD_STACK_SIZE, STACK_BYTES, NULL},
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)on_connection, server},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)on_completed, server},
        {MHD_OPTION_END, 0, NULL},
    };
    const unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC;
    server->daemon =
        MHD_start_daemon(flags | (server->cert ? MHD_USE_TLS : 0), 0, NULL, NULL, on_request, server, MHD_OPTION_ARRAY,
                         options, server->cert ? MHD_OPTION_ARRAY : MHD_OPTION_END, tls, MHD_OPTION_END);
    if (!server->daemon && server->cert)
        return error_refuse(error, "%s and %s are not a certificate and its key, in PEM and without a passphrase",
                            server->options.cert, server->options.key);
    return server->daemon || error_errno(error, "cannot start the server");
}
