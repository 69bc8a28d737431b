#include "base/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

int lock_open(const char *path, struct error *error)
{
    const int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0)
        error_errno(error, "cannot open %s", path);
    return fd;
}

bool lock_take(int fd, int kind, struct progress *progress, const char *waiting)
{
    if (flock(fd, kind | LOCK_NB) == 0)
        return true;
    progress_note(progress, "%s", waiting);
    return TEMP_FAILURE_RETRY(flock(fd, kind)) == 0;
}

bool lock_byte(int fd, int64_t number, enum byte_lock action)
{
    struct flock range = {.l_type = action == BYTE_RELEASE ? F_UNLCK : F_WRLCK, .l_start = number, .l_len = 1};
    return TEMP_FAILURE_RETRY(fcntl(fd, action == BYTE_WAIT ? F_OFD_SETLKW : F_OFD_SETLK, &range)) == 0;
}
