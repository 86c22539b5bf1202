/* The folders of `ctsdiff run` among a run's sources, each read through its journal. */
#ifndef CTSDIFF_PARSE_JOURNAL_FOLDER_H
#define CTSDIFF_PARSE_JOURNAL_FOLDER_H

#include "parse/journal/log.h"

struct parser;
struct journal_folders;

/* What a file's name says that it is, compressed or not. */
enum journal_file {
    JOURNAL_FILE_NONE,
    JOURNAL_FILE_JOURNAL,
    JOURNAL_FILE_LOG,
    JOURNAL_FILE_KERNEL_LOG,
};

enum journal_file journal_file_kind(const char *path);

struct journal_folders *journal_folders_new(void);
void journal_folders_free(struct journal_folders *folders);

/* The next three may be called from several threads. */
bool journal_folders_add(struct journal_folders *folders, const struct stream *journal,
                         GError **error);

/* False if no journal that was added names the file. */
bool journal_folders_find(struct journal_folders *folders, const char *path,
                          struct journal_log *log);

/* Takes over what was read from a log that journal_folders_find() found. */
void journal_folders_keep(struct journal_folders *folders, const struct journal_log *log,
                          struct run *results);

/*
 * Once a source is read: moves its folders' results into `run`, with a crash for every row that is
 * short of tests. A missing log is an error.
 */
bool journal_folders_collect(struct journal_folders *folders, struct parser *parser,
                             struct run *run, GError **error);

/* Once all sources are read. */
void journal_folders_note_missing_shards(const struct journal_folders *folders, struct run *run);

#endif
