#include "contest/audit/pictures.h"

#include "base/files.h"
#include "base/text.h"
#include "scoring/site/packed_file.h"
#include "scoring/site/runs.h"
#include "scoring/site/site.h"

struct picture_audit {
    struct auditor *auditor;
    const struct task *task;
    const char *input_path, *other_path;
    size_t drawn, on_trust;
};

static bool unpack(const struct picture_audit *audit, const char *hex, int64_t most_bytes, const char *path,
                   struct error *error)
{
    const struct hash hash = hash_parse(hex);
    scoped_fd int fd = file_create(path, error);
    return fd >= 0 && packed_file_read(audit->auditor->request->site_folder, &hash, most_bytes, fd, error);
}

static bool draw_again(const struct picture_audit *audit, const json_t *test, const json_t *run, struct error *flaw)
{
    if (!unpack(audit, text_at(test, "board"), MOST_TEST_BYTES, audit->input_path, flaw) ||
        !unpack(audit, text_at(run, "output"), site_results_limits(audit->auditor->results).output_bytes,
                audit->other_path, flaw))
        return false;
    scoped_fd int output = file_open(audit->other_path, flaw);
    const struct attempt attempt = {.input_path = audit->input_path, .output_fd = output};
    g_autoptr(GBytes) picture = output >= 0 ? audit->task->draw(audit->task, &attempt, flaw) : NULL;
    return picture && (g_str_equal(hash_bytes(g_bytes_get_data(picture, NULL), g_bytes_get_size(picture)).hex,
                                   text_at(run, "picture")) ||
                       error_set(flaw, "the visualiser draws another picture"));
}

static bool check_picture(struct picture_audit *audit, const json_t *test, const json_t *run, struct error *flaw)
{
    const struct hash hash = hash_parse(text_at(run, "picture"));
    if (!hash.hex[0])
        return error_set(flaw, "its picture has no valid hash");
    g_hash_table_add(audit->auditor->site_files, packed_file_name(&hash));
    const bool can_draw = audit->task && (flag_at(run, "output_published") || !audit->task->draws);
    ++*(can_draw ? &audit->drawn : &audit->on_trust);
    return unpack(audit, hash.hex, MOST_PICTURE_BYTES, audit->other_path, flaw) &&
           (!can_draw || draw_again(audit, test, run, flaw));
}

void audit_pictures(struct auditor *auditor, const struct task *task, const char *scratch)
{
    g_autofree char *input_path = g_build_filename(scratch, "pictured-input", NULL);
    g_autofree char *other_path = g_build_filename(scratch, "pictured-output", NULL);
    struct picture_audit audit = {auditor, task, input_path, other_path, 0, 0};
    const json_t *entries = json_object_get(auditor->results, "entries"),
                 *tests = json_object_get(auditor->results, "tests");
    for (size_t e = 0; e < json_array_size(entries); e++) {
        const json_t *entry = json_array_get(entries, e);
        g_autoptr(json_t) runs = site_runs(entry);
        for (size_t t = 0; t < json_array_size(runs); t++) {
            const json_t *run = json_array_get(runs, t), *test = json_array_get(tests, t);
            struct error flaw;
            if (audit_new_fact(auditor, run, "picture") && !check_picture(&audit, test, run, &flaw))
                audit_differs(auditor, "entry %lld, test %s: %s", (long long)integer_at(entry, "number"),
                              text_at(test, "name"), flaw.message);
        }
    }
    if (audit.on_trust)
        audit_cannot_check(auditor, "that pictures show their solutions (%zu), which takes the pack and the solution",
                           audit.on_trust);
    if (audit.drawn)
        audit_conclude(auditor, "the visualiser draws the %zu %s that the site shows", audit.drawn,
                       text_plural(audit.drawn, "picture", "pictures"));
}
