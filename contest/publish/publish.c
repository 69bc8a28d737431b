#include "contest/publish/publish.h"

#include "base/files.h"
#include "base/output_folder.h"
#include "contest/contest.h"
#include "contest/publish/packing.h"
#include "contest/publish/pictures.h"
#include "contest/publish/public_results.h"
#include "scoring/site/carried.h"
#include "scoring/site/fields.h"
#include "scoring/site/results_file.h"
#include "scoring/site/site.h"

#include <string.h>
#include <sys/stat.h>

enum {
    LIST_HASH_BYTES = 67, /* besides the name, in the list of hashes */
    NOTICE_BYTES = 4096   /* more than the pages take to say what is left out */
};

const char *const published_solutions_names[] = {"all", "best", "none", NULL};

bool contest_publish_is_early(const struct contest *contest)
{
    return contest->settings->has_deadline && clock_unix_s() <= contest->settings->deadline.unix_s;
}

struct folder_size {
    int64_t bytes, list_bytes;
    int64_t large_files; /* past the limit for one file */
};

static bool measure(const char *folder, struct folder_size *size, struct error *error)
{
    *size = (struct folder_size){0};
    g_autoptr(GPtrArray) names = folder_list_files(folder, error);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        struct stat status;
        if (stat(path, &status) != 0)
            return error_errno(error, "cannot look at %s", path);
        size->bytes += status.st_size;
        size->list_bytes += LIST_HASH_BYTES + (int64_t)strlen(names->pdata[i]);
        size->large_files += status.st_size > SITE_MOST_FILE_BYTES;
    }
    return names != NULL;
}

static bool write_file(void *site, const struct site_file *file, struct error *error)
{
    return output_folder_write(site, file->path, file->content->str, file->content->len, error);
}

static bool write_pages(const json_t *results, struct output_folder *site, struct error *error)
{
    return site_render_each(results, NULL, &(struct site_sink){write_file, site, error}) &&
           results_file_write(output_folder_staging(site), results, SITE_MOST_FILE_BYTES, error);
}

/* The pages' size decides what else fits, and they say what did. So they may have to be written twice. */
static bool fill_site(const struct contest *contest, json_t *results, struct output_folder *site,
                      struct packing *packing, struct site_size *size, struct error *error)
{
    struct folder_size pages;
    if (!write_pages(results, site, error) || !measure(packing->site_folder, &pages, error))
        return false;
    packing->room_bytes = packing->max_bytes - pages.bytes - pages.list_bytes - NOTICE_BYTES;
    g_autoptr(GPtrArray) files = carried_files(results);
    if (!pack_files(packing, files, error))
        return false;
    g_autoptr(json_t) left_out = carried_count_left_out(files);
    size->left_out_files = integer_at(left_out, "files");
    if (integer_at(left_out, "leading"))
        progress_note(packing->progress,
                      "the site lacks some of the best results' or the prize winners' solutions (%s), so an audit "
                      "cannot check them without the rest",
                      count_format(integer_at(left_out, "leading")).text);
    if (size->left_out_files)
        carried_mark_left_out(results, files);
    if (!size->left_out_files && !contest->task->draws)
        return true;
    return pictures_publish(contest, results, packing, error) && write_pages(results, site, error);
}

static bool report_size(const char *folder, const char *rest_folder, struct site_size *size, struct progress *progress,
                        struct error *error)
{
    struct folder_size site, rest = {0};
    if (!measure(folder, &site, error) || (rest_folder && !measure(rest_folder, &rest, error)))
        return false;
    size->bytes = site.bytes;
    size->rest_bytes = rest.bytes;
    if (site.bytes > SITE_MOST_BYTES)
        progress_note(progress, "the site is larger than the 1 GB that GitHub Pages takes; 'publish --max-size 900MiB' "
                                "keeps what fits");
    if (site.large_files)
        progress_note(progress, "the site has files larger than the 100 MB that GitHub Pages takes (%s)%s",
                      count_format(site.large_files).text,
                      size->max_bytes ? "" : "; 'publish --max-size 900MiB' leaves such solutions out");
    return true;
}

static struct output_folder *begin_rest(const char *folder, const struct output_folder *site, struct error *error)
{
    scoped(output_folder) struct output_folder *rest = output_folder_begin(folder, "rest", FOLDER_PUBLIC, error);
    if (rest && output_folders_overlap(rest, site)) {
        error_refuse(error, "the rest needs a folder apart from the site's, which %s is not", folder);
        return NULL;
    }
    return g_steal_pointer(&rest);
}

bool contest_publish(struct contest *contest, const char *folder, const struct publish_options *options,
                     struct site_size *size, struct progress *progress, struct error *error)
{
    if (contest_publish_is_early(contest) && !options->early)
        return error_refuse(error,
                            "the deadline, %s, has not passed, and until then even the results give the tests away; "
                            "to publish all the same, use 'publish --early'",
                            moment_format(contest->settings->deadline).text);
    *size = (struct site_size){.max_bytes = contest->settings->site_max_bytes};
    if (options->max_size && !size_limit_parse(options->max_size, &size->max_bytes, error))
        return error_wrap(error, "--max-size");
    scoped(output_folder) struct output_folder *site = output_folder_begin(folder, "site", FOLDER_PUBLIC, error);
    scoped(output_folder) struct output_folder *rest =
        site && options->rest_folder ? begin_rest(options->rest_folder, site, error) : NULL;
    if (!site || (options->rest_folder && !rest))
        return false;
    scoped(spool) struct spool *spool = spool_new();
    g_autoptr(json_t) results = contest_public_results(contest, options->solutions, spool, error);
    struct packing packing = {.store = &contest->store,
                              .site_folder = output_folder_staging(site),
                              .rest_folder = rest ? output_folder_staging(rest) : NULL,
                              .max_bytes = size->max_bytes,
                              .progress = progress};
    return results && site_results_complete(results, error) &&
           fill_site(contest, results, site, &packing, size, error) && (!rest || output_folder_finish(rest, error)) &&
           output_folder_finish(site, error) && report_size(folder, options->rest_folder, size, progress, error);
}
