/* Decides what the files of one source come to: results, dead suites, or things to pass over. */
#ifndef CTSDIFF_PARSE_SOURCE_FILES_H
#define CTSDIFF_PARSE_SOURCE_FILES_H

#include "parse/file.h"
#include "parse/parser.h"

struct source_file {
    char *name;
    const char *path;   /* of the file or archive in a folder; else NULL */
    char *link_problem; /* why it cannot be read, if it is a link in an archive; else NULL */
    struct file_facts facts;
    bool has_results;
    bool is_journalled; /* a run's journal, or a log that one names */
    struct run *report; /* the results of one of ctsdiff's own reports, which are held back */
};

struct source_files {
    struct source_file *items;
    size_t count;
    size_t capacity;
};

void source_files_release(struct source_files *files);

bool source_files_have_results(const struct source_files *files);

/*
 * `run` has the results of all files but the reports, in its executions from `first` on. A report
 * that was not named never counts: it repeats the logs beside it, or is left from an earlier run.
 */
void source_files_settle(struct source_files *files, struct parser *parser, struct run *run,
                         size_t first);

#endif
