#include "contest/publish/pictures.h"

#include "base/files.h"
#include "contest/judging/stored_run.h"
#include "scoring/site/fields.h"
#include "scoring/site/packed_file.h"
#include "scoring/site/runs.h"

enum {
    /* Each picture is a run of the sandbox and a file of the site, and the crowd's are seldom looked at. */
    PICTURED_ENTRIES = 50,
    NAMING_BYTES = 256 /* the most that a picture's hash adds to the results and the data */
};

struct gallery {
    const struct contest *contest;
    struct packing *packing;
    int failures, without_room;
    struct error first_failure;
};

/* A picture that turns out not to fit is removed again. */
static bool pack_picture(struct packing *packing, GBytes *picture, const struct hash *hash, struct error *error)
{
    g_autofree char *name = packed_file_name(hash), *path = g_build_filename(packing->site_folder, name, NULL);
    if (path_exists(path))
        return true;
    int64_t bytes = 0;
    scoped(packer) struct packer *packer = packer_begin(packing->site_folder, hash, error);
    if (!packer || !packer_add(packer, g_bytes_get_data(picture, NULL), g_bytes_get_size(picture), error) ||
        !packer_finish(packer, &bytes, error))
        return false;
    packing->room_bytes -= bytes + LIST_LINE_BYTES;
    return !packing_is_full(packing) || tree_remove(path, error);
}

static bool add_picture(struct gallery *gallery, const json_t *test, json_t *run, struct error *error)
{
    gallery->packing->room_bytes -= NAMING_BYTES;
    if (packing_is_full(gallery->packing)) {
        gallery->without_room++;
        return true;
    }
    const struct hash input = hash_parse(text_at(test, "board")), output = hash_parse(text_at(run, "output"));
    struct error flaw;
    g_autoptr(GBytes) picture = draw_run(gallery->contest, &input, &output, &flaw);
    if (!picture) {
        if (gallery->failures++ == 0)
            gallery->first_failure = flaw;
        return true;
    }
    const struct hash hash = hash_bytes(g_bytes_get_data(picture, NULL), g_bytes_get_size(picture));
    if (!pack_picture(gallery->packing, picture, &hash, error))
        return false;
    if (packing_is_full(gallery->packing))
        gallery->without_room++;
    else
        json_object_set_new(run, "picture", json_string(hash.hex));
    return true;
}

bool pictures_publish(const struct contest *contest, json_t *results, struct packing *packing, struct error *error)
{
    const json_t *entries = json_object_get(results, "entries"), *tests = json_object_get(results, "tests");
    struct gallery gallery = {.contest = contest, .packing = packing};
    for (size_t e = 0; contest->task->draws && e < MIN(json_array_size(entries), PICTURED_ENTRIES); e++) {
        g_autoptr(json_t) runs = site_runs(json_array_get(entries, e));
        for (size_t t = 0; t < json_array_size(runs); t++) {
            json_t *run = json_array_get(runs, t);
            if (flag_at(run, "output_published") && objective_at(run, "objective") != NOT_KNOWN &&
                !add_picture(&gallery, json_array_get(tests, t), run, error))
                return false;
        }
        site_runs_put(json_array_get(entries, e), runs);
    }
    if (gallery.failures)
        progress_note(packing->progress, "the site lacks pictures that could not be drawn (%d); the first: %s",
                      gallery.failures, gallery.first_failure.message);
    if (gallery.without_room)
        progress_note(packing->progress, "the site has no room for some pictures (%d)", gallery.without_room);
    return true;
}
