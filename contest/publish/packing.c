#include "contest/publish/packing.h"

#include "base/files.h"
#include "base/parallel.h"
#include "base/units.h"
#include "judge/machine/cores.h"
#include "scoring/site/carried.h"
#include "scoring/site/packed_file.h"
#include "scoring/site/results_file.h"

#include <string.h>

enum {
    REPORT_INTERVAL_MS = 2000, /* off a terminal each report is a line, and there may be thousands of small files */
    MARK_BYTES = 128           /* the most that marking a run or test as left out adds to the results and the data */
};

/* The files of one rank, while they are packed. */
struct batch {
    const struct packing *packing;
    const GPtrArray *files;
    guint first, end;
    const char *folder;
    GMutex lock;
    size_t done;
    int64_t reported_ms;
};

static void report(struct batch *batch)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&batch->lock);
    if (++batch->done < batch->files->len && clock_monotonic_ms() - batch->reported_ms < REPORT_INTERVAL_MS)
        return;
    progress_step(batch->packing->progress, batch->done, batch->files->len, "packing boards and solutions");
    batch->reported_ms = clock_monotonic_ms();
}

static bool pack_file(void *context, size_t index, struct error *error)
{
    struct batch *batch = context;
    struct carried_file *file = batch->files->pdata[batch->first + index];
    scoped(core) struct core *core = core_for_work();
    scoped(packer) struct packer *packer = packer_begin(batch->folder, &file->hash, error);
    if (!packer || !store_stream(batch->packing->store, &file->hash, packer_add, packer, error) ||
        !packer_finish(packer, &file->bytes, error))
        return false;
    report(batch);
    return true;
}

static int compare_files(const void *left, const void *right)
{
    const struct carried_file *a = *(void *const *)left, *b = *(void *const *)right;
    return a->rank - b->rank ?: (a->bytes > b->bytes) - (a->bytes < b->bytes) ?: strcmp(a->hash.hex, b->hash.hex);
}

static bool take_out(const struct packing *packing, const struct carried_file *file, struct error *error)
{
    g_autofree char *name = packed_file_name(&file->hash), *from = g_build_filename(packing->site_folder, name, NULL);
    g_autofree char *to = packing->rest_folder ? g_build_filename(packing->rest_folder, name, NULL) : NULL;
    /* Copying also makes the folder, and serves across file systems. */
    return (!to || rename(from, to) == 0 || tree_copy(from, to, error)) && tree_remove(from, error);
}

static int64_t mark_bytes(const struct carried_file *file)
{
    return file->rank == RANK_TEST ? 0 : (int64_t)file->uses * MARK_BYTES;
}

/* Keeps a packed batch's files, smallest first, while there is room. `*room` stays negative once one did not fit. */
static bool choose(const struct batch *batch, int64_t *room, struct error *error)
{
    qsort(batch->files->pdata + batch->first, batch->end - batch->first, sizeof(void *), compare_files);
    for (guint i = batch->first; i < batch->end; i++) {
        struct carried_file *file = batch->files->pdata[i];
        const bool may_go = file->rank != RANK_TEST;
        if (may_go && file->bytes > SITE_MOST_FILE_BYTES) {
            file->left_out = LEFT_OUT_TOO_LARGE;
        } else {
            if (*room >= 0 || !may_go)
                *room -= file->bytes + LIST_LINE_BYTES - mark_bytes(file);
            file->left_out = *room < 0 && may_go ? LEFT_OUT_NO_ROOM : NOT_LEFT_OUT;
        }
        if (file->left_out && !take_out(batch->packing, file, error))
            return false;
    }
    return true;
}

static enum carried_rank rank_at(const GPtrArray *files, guint index)
{
    return ((const struct carried_file *)files->pdata[index])->rank;
}

static bool pack_batch(struct batch *batch, const char *folder, struct error *error)
{
    batch->folder = folder;
    return parallel_for(batch->end - batch->first, pack_file, batch, error);
}

bool pack_files(struct packing *packing, GPtrArray *files, struct error *error)
{
    /* The marks are paid for at first, and each file that is kept gives its share back. */
    for (guint i = 0; i < files->len; i++)
        packing->room_bytes -= mark_bytes(files->pdata[i]);
    g_ptr_array_sort(files, compare_files);
    if (files->len)
        progress_step(packing->progress, 0, files->len, "packing boards and solutions");
    struct batch batch = {.packing = packing, .files = files, .reported_ms = clock_monotonic_ms()};
    for (enum carried_rank rank = RANK_TEST; rank <= RANK_FAILED; rank++) {
        for (batch.first = batch.end; batch.end < files->len && rank_at(files, batch.end) == rank;)
            batch.end++;
        if (packing_is_full(packing) && rank != RANK_TEST) {
            for (guint i = batch.first; i < batch.end; i++)
                ((struct carried_file *)files->pdata[i])->left_out = LEFT_OUT_NO_ROOM;
            if (packing->rest_folder && !pack_batch(&batch, packing->rest_folder, error))
                return false;
        } else if (!pack_batch(&batch, packing->site_folder, error) ||
                   (packing->max_bytes && !choose(&batch, &packing->room_bytes, error))) {
            return false;
        }
        if (rank == RANK_TEST && packing_is_full(packing))
            return error_refuse(error,
                                "the pages, the results and the tests alone take %s, but the site may have only %s; "
                                "raise --max-size, or make it 'none'",
                                size_round(packing->max_bytes - packing->room_bytes).text,
                                size_format(packing->max_bytes).text);
    }
    if (batch.done < files->len)
        progress_step(packing->progress, files->len, files->len, "packing boards and solutions");
    return true;
}
