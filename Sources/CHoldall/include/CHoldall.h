// Calls that Swift cannot reach, or that differ between Linux and Darwin.
// Unless a comment says otherwise, each returns -1 and sets errno on failure.
#ifndef CHOLDALL_H
#define CHOLDALL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Opens a relative path in one call, following no link. Fails with ENOSYS if the kernel cannot.
int holdall_open_beneath(int directory, const char *path, int flags, unsigned mode);
// The open flag that leaves access times alone, or 0.
int holdall_no_access_time_flag(void);
// Opens an item only to read or write its attributes.
int holdall_open_for_attributes(int directory, const char *name);

// Returns false only if the item surely has no attribute, which saves opening most files.
bool holdall_may_have_attributes(int directory, const char *name);
long holdall_list_attributes(int file, char *names, size_t capacity);
long holdall_get_attribute(int file, const char *name, void *value, size_t capacity);
// These two read attributes by path, and do not follow a final link.
long holdall_list_attributes_at_path(const char *path, char *names, size_t capacity);
long holdall_get_attribute_at_path(const char *path, const char *name, void *value, size_t capacity);
int holdall_set_attribute(int file, const char *name, const void *value, size_t size);
int holdall_remove_attribute(int file, const char *name);
// The errno for an attribute that is absent.
int holdall_no_attribute_error(void);

// Renames, and fails with EEXIST if the new name is taken.
int holdall_rename_exclusive(int from_directory, const char *from, int to_directory, const char *to);
// Swaps two items in one step.
int holdall_rename_exchange(int from_directory, const char *from, int to_directory, const char *to);
// Makes a new file that shares the storage of an open one. Fails with ENOTSUP if the file system cannot.
int holdall_clone(int file, int directory, const char *name);

// Returns once the file is on stable storage.
int holdall_sync(int file);
// A tree is durable after holdall_sync_tree_member on each item and then one holdall_sync_tree.
int holdall_sync_tree_member(int file);
int holdall_sync_tree(int directory);
// A hint that starts writing a range out, so that the final sync has less to wait for.
void holdall_start_writeback(int file, int64_t offset, int64_t length);

// Takes or drops a read lock on a byte range, without waiting. The lock belongs to the open file.
int holdall_lock_range(int file, int64_t offset, int64_t length, bool locked);
// Returns 1 if someone else holds any lock in the range, else 0.
int holdall_range_is_locked(int file, int64_t offset, int64_t length);

// Records a signal. It is safe to use as a signal handler.
void holdall_remember_signal(int number);
// The signal that was caught, or 0.
int holdall_caught_signal(void);
// While held, a signal is remembered but holdall_caught_signal gives 0. Holds nest.
void holdall_hold_signals(bool held);
// Keeps buffers of a few MiB in the heap, where reusing them costs no page faults.
void holdall_tune_allocator(void);
// Returns freed heap pages to the system. Large arrays are mapped separately, so they could not reuse those pages.
void holdall_release_free_memory(void);
// The width of the terminal behind a descriptor, or 0.
int holdall_terminal_columns(int file);

bool holdall_crc32_has_instructions(void);
// Reduces one or more 64-byte blocks to 16 bytes whose CRC, from a register of zeros, is theirs after `previous`.
void holdall_crc32_fold(uint32_t previous, const uint8_t *data, size_t blocks, uint8_t folded[16]);

bool holdall_sha256_has_instructions(void);
// Folds whole 64-byte blocks into the state. Call it only if holdall_sha256_has_instructions is true.
void holdall_sha256_blocks(uint32_t state[8], const uint8_t *data, size_t blocks, const uint32_t constants[64]);
// Does the same on any processor.
void holdall_sha256_blocks_portably(uint32_t state[8], const uint8_t *data, size_t blocks, const uint32_t constants[64]);
#define HOLDALL_SHA256_LANES 16
// Whether one of the processor's vectors holds a word of every lane.
bool holdall_sha256_lanes_fit_one_vector(void);
// Folds as many blocks of each lane's data. `states` has the first word of every lane, then the second, and so on.
void holdall_sha256_lanes(uint32_t *states, const uint8_t *const *data, size_t blocks, const uint32_t constants[64]);

#endif
