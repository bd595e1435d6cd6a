/* The files that a command line means by a path. */
#ifndef SQUALL_APP_FOLDERS_H
#define SQUALL_APP_FOLDERS_H

/* `cause` is 0, or the errno that says why `path` cannot be read. */
typedef void squall_file_visitor(void *user, const char *path, int cause);

/* A file is visited whatever it is called. A folder gives, in order of name, the files under it that are
 * not hidden and have one of `extensions`, which ends with NULL. */
void squall_visit_files(const char *path, const char *const *extensions, squall_file_visitor *visit,
                        void *user);

#endif
