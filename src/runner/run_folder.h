/* The folder that a run writes: its lock, its journal and its logs. */
#ifndef CTSDIFF_RUNNER_RUN_FOLDER_H
#define CTSDIFF_RUNNER_RUN_FOLDER_H

#include "parse/journal/journal.h"

/* Threads may append side by side, each about rows of its own. */
struct run_folder {
    const char *directory;
    char *path;
    int descriptor;
    bool ends_in_cut_line;
    int failure; /* errno of a failed write, after which no record may follow */
    GMutex mutex;
    struct journal *journal; /* all that was read or appended */
};

/* Makes the folder, locks it and reads its journal. Close it in any case. */
bool run_folder_open(struct run_folder *folder, const char *directory, GError **error);
void run_folder_close(struct run_folder *folder);

/* A record about the whole run. */
json_t *record_run_event(const char *event);

/* A record about a row, counted from 0. */
json_t *record_event(const char *event, size_t row);

/* An "end" record; `cause` may be NULL. */
json_t *record_end_event(size_t row, enum journal_end end, const char *cause);

/* Dates the record and takes it over. */
bool run_folder_append(struct run_folder *folder, json_t *record, GError **error);

/* The same, and returns once it would survive a power cut. */
bool run_folder_commit(struct run_folder *folder, json_t *record, GError **error);

/* Returns the descriptor of a log in the folder, or -1. `mode` is O_TRUNC or O_APPEND. */
int run_folder_open_log(const struct run_folder *folder, const char *path, int mode,
                        GError **error);

/* Writes it all, or fails with errno set. */
bool run_folder_write(int descriptor, struct span bytes);

/* Values for records. `words` ends in NULL, or is NULL. */
json_t *record_words(char **words);
json_t *record_seconds(double seconds);
json_t *record_range(struct case_range range);

#endif
