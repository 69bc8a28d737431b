#include "server/server.h"

#include "base/files.h"
#include "base/lock.h"
#include "contest/live/sign_up.h"
#include "contest/live/visit.h"
#include "server/children.h"
#include "server/connections.h"
#include "server/edition.h"
#include "server/http.h"
#include "server/page.h"

#include <signal.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>

enum {
    MOST_VISITS = 8,
    MOST_PEM_BYTES = 1 << 20,
    WANTED_FILES = 4 * MOST_CONNECTIONS,
    TICK_MS = 50,
    LAST_REQUESTS_MS = 5000,
};

void server_log(struct progress *log, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    flockfile(stderr); /* where it ends up; a progress takes one thread at a time */
    progress_note(log, "%s", line);
    funlockfile(stderr);
}

static sigset_t stop_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    struct sigaction hang_up;
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) /* as under nohup */
        sigaddset(&signals, SIGHUP);
    return signals;
}

static void prepare_process(struct progress *log)
{
    sigset_t signals = stop_signals();
    sigaddset(&signals, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = MAX(files.rlim_cur, MIN(files.rlim_max, WANTED_FILES));
    if (setrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur < WANTED_FILES)
        server_log(log, "warning: %d connections need 'ulimit -n' to allow %d files", MOST_CONNECTIONS, WANTED_FILES);
}

static bool read_pem(const char *path, char **text, struct error *error)
{
    g_autoptr(GBytes) content = file_read(path, MOST_PEM_BYTES, error);
    *text = content ? g_strdup(g_bytes_get_data(content, NULL) ?: "") : NULL;
    return content != NULL;
}

static bool read_options(struct server *server, struct error *error)
{
    const struct server_options *options = &server->options;
    if (options->proxy && !address_parse(options->proxy, &server->proxy))
        return error_refuse(error, "the proxy '%s' is no IP address, such as 127.0.0.1", options->proxy);
    if (!options->cert != !options->key)
        return error_refuse(error, "TLS needs both --cert and --key");
    return !options->cert ||
           (read_pem(options->cert, &server->cert, error) && read_pem(options->key, &server->key, error));
}

static char *served_path(const struct server *server)
{
    return g_build_filename(server->options.folder, SERVED_FOLDER, NULL);
}

/* Whatever a killed server left in its folder goes. */
static bool take_folder(struct server *server, struct error *error)
{
    g_autofree char *lock_path = g_build_filename(server->options.folder, "serve.lock", NULL);
    g_autofree char *served = served_path(server);
    scoped_fd int lock = lock_open(lock_path, error);
    if (lock < 0)
        return false;
    if (flock(lock, LOCK_EX | LOCK_NB) != 0)
        return error_busy(error, "another 'serve' is running on this contest");
    server->lock = g_steal_fd(&lock);
    return tree_remove(served, error) && (mkdir(served, 0700) == 0 || error_errno(error, "cannot make %s", served));
}

static bool make_jury_link(struct server *server, struct error *error)
{
    scoped(contest) struct contest *contest = contest_visit(server->options.folder, NULL, error);
    struct token token;
    if (!contest || !contest_new_jury_link(contest, &token, error))
        return false;
    server->jury_link = g_strdup_printf("%s" PRIVATE_LINK_PATH "%s", server->address, token.text);
    return true;
}

struct server *server_start(const struct server_options *options, struct error *error)
{
    prepare_process(options->log);
    scoped(server) struct server *server = g_new(struct server, 1);
    *server = (struct server){.options = *options,
                              .lock = -1,
                              .connections = connections_new(),
                              .children = children_new(options->folder, options->log),
                              .looks = looks_new(),
                              .live_site = edition_cache_new(),
                              .live_json = edition_cache_new(),
                              .pulse = {.language = "en", .title = ""},
                              .sign_ups = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    sem_init(&server->visits, 0, MOST_VISITS);
    scoped(listener) struct listener listener = {0};
    if (!read_options(server, error) || !take_folder(server, error) ||
        !listener_open(options->listen, &listener, error))
        return NULL;
    server->address = g_strdup_printf("%s://%s", server->cert ? "https" : "http", listener.authority);
    server->for_pulse = contest_keep_ready(options->folder, error);
    server->for_admission = server->for_pulse ? contest_keep_ready(options->folder, error) : NULL;
    if (!server->for_admission || !http_start(server, g_steal_fd(&listener.socket), error) ||
        !make_jury_link(server, error))
        return NULL;
    if (!listener.is_loopback && !server->cert && !options->proxy)
        server_log(options->log,
                   "warning: %s is open to the network without TLS, so anyone on the way can read private links and "
                   "entries; use --cert and --key, or a proxy and --proxy",
                   listener.authority);
    return g_steal_pointer(&server);
}

const char *server_address(const struct server *server)
{
    return server->address;
}

const char *server_jury_link(const struct server *server)
{
    return server->jury_link;
}

void server_run(struct server *server)
{
    const sigset_t signals = stop_signals();
    do {
        children_tend(server->children);
        connections_tend(server->connections);
    } while (sigtimedwait(&signals, NULL, &(struct timespec){.tv_nsec = TICK_MS * 1000000L}) < 0);
}

static void stop_answering(struct server *server)
{
    scoped_fd int listening = MHD_quiesce_daemon(server->daemon);
    shutdown(listening, SHUT_RDWR);
    children_stop(server->children);
    const int64_t until_ms = clock_monotonic_ms() + LAST_REQUESTS_MS;
    while (connections_tend(server->connections) && clock_monotonic_ms() < until_ms)
        g_usleep(TICK_MS * G_TIME_SPAN_MILLISECOND);
    MHD_stop_daemon(server->daemon);
}

void server_stop(struct server *server)
{
    if (server->daemon)
        stop_answering(server);
    g_autofree char *served = served_path(server);
    struct error trouble;
    if (server->lock >= 0 && !tree_remove(served, &trouble))
        server_log(server->options.log, "%s", trouble.message);
    fd_scope_end(&server->lock);
    g_clear_pointer(&server->for_admission, contest_close);
    g_clear_pointer(&server->for_pulse, contest_close);
    connections_free(server->connections);
    children_free(server->children);
    looks_free(server->looks);
    edition_cache_free(server->live_site);
    edition_cache_free(server->live_json);
    g_hash_table_unref(server->sign_ups);
    g_free(server->outcome);
    g_free(server->address);
    g_free(server->jury_link);
    g_free(server->cert);
    g_free(server->key);
    g_free(server);
}
