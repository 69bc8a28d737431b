/* Files and folders. Every error names the path. What is created gets the usual modes less the umask;
 * privacy comes from the owner-only folder around it. All descriptors are close-on-exec. */
#pragma once

#include "base/error.h"

#include <glib.h>
#include <stdint.h>

/* Opens anything but a folder for reading. */
int file_open(const char *path, struct error *error);

/* Creates or empties a file for writing. */
int file_create(const char *path, struct error *error);

/* The whole content, followed by a NUL that its size leaves out. More than `limit` bytes is an error. */
GBytes *file_read(const char *path, size_t limit, struct error *error);
GBytes *fd_read_all(int fd, size_t limit, struct error *error);

bool fd_write_all(int fd, const void *data, size_t size, struct error *error);
bool file_write(const char *path, const void *data, size_t size, struct error *error);

/* Copies from the present position of `from` to its end. */
bool fd_copy(int from, int to, struct error *error);

/* Writes beside `path`, flushes to disk and renames, so that a reader finds the old content or the new. */
bool file_replace(const char *path, const void *data, size_t size, struct error *error);

/* A nameless file in memory that holds a copy of `data`, positioned at its start. */
int fd_from_memory(const void *data, size_t size, struct error *error);

bool path_exists(const char *path);
bool path_is_folder(const char *path);

/* Makes the folder and any missing parents. */
bool folder_make(const char *path, struct error *error);

/* Flushes a folder's list of names to disk. */
bool folder_sync(const char *path, struct error *error);

/* The names in a folder, sorted by bytes. */
GPtrArray *folder_list(const char *path, struct error *error);

/* The relative paths of the regular files at any depth, sorted within each folder. Links are not followed. */
GPtrArray *folder_list_files(const char *path, struct error *error);

/* The same with the links, and all else that is no folder. */
GPtrArray *folder_list_all(const char *path, struct error *error);

/* Copies a file, or a folder's regular files at any depth, with their permissions, and flushes them to disk. */
bool tree_copy(const char *from, const char *to, struct error *error);

/* Removes a file or a whole tree, never following a link. A path that does not exist is fine. */
bool tree_remove(const char *path, struct error *error);
