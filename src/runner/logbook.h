/* The folder that a run writes: its lock, its journal and its logs. */
#ifndef CTSDIFF_RUNNER_LOGBOOK_H
#define CTSDIFF_RUNNER_LOGBOOK_H

#include "parse/journal/journal.h"

/* Threads may append side by side, each about rows of its own. */
struct logbook {
    const char *folder;
    char *path;
    int descriptor;
    bool ends_in_cut_line;
    int failure; /* errno of a failed write, after which no record may follow */
    GMutex mutex;
    struct journal *journal; /* all that was read or appended */
};

/* Makes the folder, locks it and reads its journal. Close it in any case. */
bool logbook_open(struct logbook *logbook, const char *folder, GError **error);
void logbook_close(struct logbook *logbook);

/* A record about a row, counted from 0. */
json_t *logbook_event(const char *event, size_t row);

/* An "end" record; `cause` may be NULL. */
json_t *logbook_end_event(size_t row, enum journal_end end, const char *cause);

/* Dates the record and takes it over. */
bool logbook_append(struct logbook *logbook, json_t *record, GError **error);

/* The same, and returns once it would survive a power cut. */
bool logbook_commit(struct logbook *logbook, json_t *record, GError **error);

/* Returns the descriptor of a new log in the folder, or -1. */
int logbook_create_log(const struct logbook *logbook, const char *path, GError **error);

/* Writes it all, or fails with errno set. */
bool logbook_write(int descriptor, struct span bytes);

/* Values for records. A NULL text gives null; bytes that are not UTF-8 are replaced. */
json_t *logbook_text(const char *text);
json_t *logbook_texts(char *const *texts, size_t count);
json_t *logbook_seconds(double seconds);

#endif
