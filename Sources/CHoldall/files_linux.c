#ifdef __linux__
// This is defined only here. In the module's header it would break every file that imports Foundation.
#define _GNU_SOURCE
#include "CHoldall.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

// These are newer than some distributions' headers. The numbers are the same on x86-64 and arm64.
enum { call_openat2 = 437, call_listxattrat = 465 };
enum { resolve_no_symlinks = 0x04, resolve_beneath = 0x08 };
enum { rename_noreplace = 1, rename_exchange = 2 };

int holdall_open_beneath(int directory, const char *path, int flags, unsigned mode) {
    struct { uint64_t flags, mode, resolve; } how = {
        (unsigned)flags, (flags & O_CREAT) ? mode : 0, resolve_no_symlinks | resolve_beneath};
    return (int)syscall(call_openat2, directory, path, &how, sizeof how);
}

int holdall_no_access_time_flag(void) { return O_NOATIME; }

int holdall_open_for_attributes(int directory, const char *name) {
    return openat(directory, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
}

bool holdall_may_have_attributes(int directory, const char *name) {
    static atomic_bool unavailable;
    if (atomic_load_explicit(&unavailable, memory_order_relaxed)) return true;
    long size = syscall(call_listxattrat, directory, name, AT_SYMLINK_NOFOLLOW, NULL, (size_t)0);
    if (size < 0 && (errno == ENOSYS || errno == EPERM)) atomic_store(&unavailable, true);
    return size != 0;
}

long holdall_list_attributes(int file, char *names, size_t capacity) { return flistxattr(file, names, capacity); }

long holdall_get_attribute(int file, const char *name, void *value, size_t capacity) {
    return fgetxattr(file, name, value, capacity);
}

long holdall_list_attributes_at_path(const char *path, char *names, size_t capacity) {
    return llistxattr(path, names, capacity);
}

long holdall_get_attribute_at_path(const char *path, const char *name, void *value, size_t capacity) {
    return lgetxattr(path, name, value, capacity);
}

int holdall_set_attribute(int file, const char *name, const void *value, size_t size) {
    return fsetxattr(file, name, value, size, 0);
}

int holdall_remove_attribute(int file, const char *name) { return fremovexattr(file, name); }

int holdall_no_attribute_error(void) { return ENODATA; }

int holdall_rename_exclusive(int from_directory, const char *from, int to_directory, const char *to) {
    return (int)syscall(SYS_renameat2, from_directory, from, to_directory, to, rename_noreplace);
}

int holdall_rename_exchange(int from_directory, const char *from, int to_directory, const char *to) {
    return (int)syscall(SYS_renameat2, from_directory, from, to_directory, to, rename_exchange);
}

int holdall_sync(int file) { return fsync(file); }

int holdall_sync_tree_member(int file) {
    (void)file;
    return 0;
}

int holdall_sync_tree(int directory) { return syncfs(directory); }

void holdall_start_writeback(int file, int64_t offset, int64_t length) {
    // Without a wait flag this reports and consumes no write error, so the final sync still sees one.
    (void)sync_file_range(file, offset, length, SYNC_FILE_RANGE_WRITE);
}

int holdall_lock_range(int file, int64_t offset, int64_t length, bool locked) {
    struct flock range = {.l_type = locked ? F_RDLCK : F_UNLCK, .l_start = offset, .l_len = length};
    return fcntl(file, F_OFD_SETLK, &range);
}

int holdall_range_is_locked(int file, int64_t offset, int64_t length) {
    struct flock range = {.l_type = F_WRLCK, .l_start = offset, .l_len = length};
    return fcntl(file, F_OFD_GETLK, &range) < 0 ? -1 : range.l_type != F_UNLCK;
}

void holdall_tune_allocator(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 3 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
    // Each arena keeps its own free buffers, so one for each of a dozen threads would add 20 MB.
    mallopt(M_ARENA_MAX, 4);
#endif
}

void holdall_release_free_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
#endif
