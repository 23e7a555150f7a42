#include "CHoldall.h"

#ifdef __APPLE__
#include <errno.h>
#include <sys/clonefile.h>
#include <sys/stat.h>

int holdall_clone(int file, int directory, const char *name) {
    struct stat status;
    if (fstat(file, &status) < 0) return -1;
    // The clone of a locked file would be locked too, and could be neither changed nor removed.
    if (status.st_flags & (UF_IMMUTABLE | UF_APPEND | SF_IMMUTABLE | SF_APPEND)) {
        errno = EPERM;
        return -1;
    }
    return fclonefileat(file, directory, name, 0);
}
#else
#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <unistd.h>

int holdall_clone(int file, int directory, const char *name) {
    int clone = openat(directory, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (clone < 0) return -1;
    int result = ioctl(clone, FICLONE, file);
    // File systems have several ways to say that they do not know the request.
    int failure = errno == ENOTTY || errno == EINVAL ? ENOTSUP : errno;
    close(clone);
    while (result < 0 && unlinkat(directory, name, 0) < 0) {
        if (errno != EINTR) return -1;
    }
    errno = failure;
    return result;
}
#endif
