/* Task packs in a contest: installing one, and making its tests. docs/task-packs.md describes the format. */
#pragma once

#include "base/error.h"
#include "base/progress.h"

/* Copies a pack to `destination`, which must not exist yet, and compiles its generator and checker there.
 * `pack` is a folder, or the name of a shipped pack. On failure nothing is left. */
bool pack_install(const char *pack, const char *destination, struct progress *progress, struct error *error);
