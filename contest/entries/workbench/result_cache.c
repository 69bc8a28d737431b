#include "contest/entries/workbench/result_cache.h"

#include "base/files.h"
#include "base/json.h"
#include "judge/intake/archive/names.h"
#include "judge/intake/bundle.h"
#include "judge/machine/machine.h"
#include "judge/runtime/cache.h"

#include <string.h>

static void add_text(struct hasher *hasher, const char *text)
{
    hasher_add(hasher, text, strlen(text) + 1);
}

bool result_cache_key(const struct entrant_rules *rules, const struct intake *intake, struct hash *key,
                      struct error *error)
{
    struct hash checker;
    g_autoptr(GPtrArray) files = bundle_open(intake->bundle, error);
    if (!files || !rules->task->checker_digest(rules->task, &checker, error))
        return false;
    g_autofree char *settings =
        settings_format(rules->settings, (const char *[]){"limits", "entries", "language", NULL});
    g_autofree char *cpu = machine_cpu();
    scoped(hasher) struct hasher *hasher = hasher_new();
    add_text(hasher, SHIFTJUDGE_VERSION);
    add_text(hasher, checker.hex);
    add_text(hasher, settings);
    add_text(hasher, cpu);
    add_text(hasher, intake->artefact ? "built" : intake->program_path);
    for (guint i = 0; i < files->len; i++) {
        const struct entry_file *file = files->pdata[i];
        add_text(hasher, files->len == 1 ? path_extension(file->path) : file->path);
        add_text(hasher, hash_bytes(g_bytes_get_data(file->content, NULL), g_bytes_get_size(file->content)).hex);
    }
    *key = hasher_finish(hasher);
    return true;
}

char *result_cache_path(const struct hash *key, const struct hash *input, struct error *error)
{
    g_autofree char *cache = cache_folder(error);
    return cache ? g_build_filename(cache, "compare", key->hex, input->hex, NULL) : NULL;
}

void result_cache_read(const char *path, struct standings *standings, struct standings_run *run)
{
    g_autoptr(json_t) stored = json_load_file(path, 0, NULL);
    const char *name, *text = NULL;
    enum verdict verdict;
    double objective;
    int cpu_ms;
    if (stored &&
        json_unpack(stored, "{ss sF s?s si}", "verdict", &name, "objective", &objective, "objective_text", &text,
                    "cpu_ms", &cpu_ms) == 0 &&
        verdict_parse(name, &verdict))
        *run = (struct standings_run){.judged = true,
                                      .verdict = verdict,
                                      .objective = objective,
                                      .objective_text = standings_keep(standings, text),
                                      .cpu_ms = cpu_ms};
}

bool result_cache_write(const char *path, const struct standings_run *run, struct error *error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(json_t) stored = json_pack("{ss sf ss* si}", "verdict", verdict_name(run->verdict), "objective",
                                         run->objective, "objective_text", run->objective_text, "cpu_ms", run->cpu_ms);
    return folder_make(folder, error) &&
           (json_dump_file(stored, path, 0) == 0 || error_errno(error, "cannot write %s", path));
}
