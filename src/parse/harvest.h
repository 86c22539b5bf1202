/* Decides what the files of one source come to: results, dead suites, or things to pass over. */
#ifndef CTSDIFF_PARSE_HARVEST_H
#define CTSDIFF_PARSE_HARVEST_H

#include "parse/file.h"
#include "parse/parser.h"

struct harvested {
    char *name;
    const char *path; /* of the file or archive in a folder; else NULL */
    struct file_facts facts;
    bool has_results;
    bool is_journalled; /* a run's journal, or a log that one names */
    struct run *report; /* the results of one of ctsdiff's own reports, which are held back */
};

struct harvest {
    struct harvested *items;
    size_t count;
    size_t capacity;
};

void harvest_release(struct harvest *harvest);

bool harvest_has_results(const struct harvest *harvest);

/*
 * `run` has the results of all files but the reports, in its executions from `first` on. A report
 * that was not named never counts: it repeats the logs beside it, or is left from an earlier run.
 */
void harvest_settle(struct harvest *harvest, struct parser *parser, struct run *run, size_t first);

#endif
