/* What Shifting gives to the kit, the site and the search for copied sources. */
#include "base/assets.h"
#include "base/messages.h"
#include "base/output_folder.h"
#include "base/settings.h"
#include "judge/intake/bundle.h"
#include "judge/task/shifting/methods.h"

#include <string.h>

#define ASSETS "judge/task/shifting/assets"

bool shifting_write_kit(const struct task *task G_GNUC_UNUSED, const struct output_folder *kit, const char *replay_page,
                        bool with_generator G_GNUC_UNUSED, struct error *error)
{
    return output_folder_write(kit, "replay.html", replay_page, strlen(replay_page), error) &&
           output_folder_write_assets(kit, ASSETS, "starters", error);
}

bool shifting_write_example(const struct task *task G_GNUC_UNUSED, const struct output_folder *kit, GPtrArray *names,
                            struct error *error)
{
    g_ptr_array_add(names, g_strdup("example"));
    return output_folder_write_assets(kit, ASSETS, "samples", error);
}

struct task_rules shifting_rules(const struct task *task G_GNUC_UNUSED, const struct settings *settings)
{
    const char *language = settings->language;
    g_autofree char *statement =
        g_build_filename(ASSETS, language_of_assets(ASSETS "/", language), "statement.html", NULL);
    return (struct task_rules){
        .task = asset_get(statement)->data,
        .spelling =
            message_template(language, settings->limits.strict_format ? "kit.format-strict" : "kit.format-free"),
        .files = message_template(language, "kit.shifting-files"),
        .tests = message_template(language, "kit.shifting-tests"),
        .statement_name = "",
    };
}

void shifting_add_site_facts(const struct task *task G_GNUC_UNUSED, json_t *facts)
{
    json_object_set_new(facts, "built_in", json_true());
}

static void add_assets(const char *folder, GPtrArray *files)
{
    for (const struct asset *asset = embedded_assets; asset->name; asset++)
        if (strstr(asset->name, folder)) {
            g_autoptr(GBytes) content = g_bytes_new_static(asset->data, asset->size);
            entry_files_add(files, asset->name, content);
        }
}

void shifting_add_public_sources(const struct task *task G_GNUC_UNUSED, GPtrArray *files)
{
    add_assets("/solver/", files);
}

void task_add_starters(GPtrArray *files)
{
    add_assets(ASSETS "/starters/", files);
}
