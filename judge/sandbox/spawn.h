/* Starts bubblewrap from a judge that has many threads, and may be root. */
#pragma once

#include "base/error.h"
#include "judge/sandbox/protocol.h"

#include <sys/types.h>

/* The child gets a session of its own, no environment, `fds[i]` as its descriptor i and no others, and only the
 * processor `cpu` unless that is -1. Under root it becomes the user nobody. Returns its id, or -1. */
pid_t spawn_confined(char *const *argv, const int fds[SANDBOX_FD_COUNT], int cpu, struct error *error);

/* Whether the child's user may enter a folder that the judge may. `folder` is a real path. */
bool spawn_can_enter(const char *folder);
