/* Reports. A format is one file that defines a `struct format`, and one row in report.c. */
#ifndef CTSDIFF_REPORT_REPORT_H
#define CTSDIFF_REPORT_REPORT_H

#include "base/output.h"
#include "view/view.h"

/* Appends to the output, which keeps write errors itself. False only for errors of its own. */
typedef bool report_writer(const struct view *view, struct output *output, GError **error);

struct format {
    const char *name;
    const char *endings; /* blank-separated, for -o */
    unsigned subjects;   /* the SUBJECT_BIT()s of those that `write` can show */
    report_writer *write;
    /* A write-up is worded already, and so has no view. NULL if the format has none. */
    void (*write_writeup)(const struct report *report, GString *out);
    bool binary;
};

#define SUBJECT_BIT(subject) (1U << (subject))
#define RUNS_AND_DIFFS (SUBJECT_BIT(SUBJECT_RUN) | SUBJECT_BIT(SUBJECT_DIFF))
#define ALL_VIEWS (SUBJECT_BIT(SUBJECT_WRITEUP) - 1)

extern const struct format format_text;
extern const struct format format_list;
extern const struct format format_csv;
extern const struct format format_json;
extern const struct format format_junit;
extern const struct format format_markdown;
extern const struct format format_xlsx;
extern const struct format format_html;
extern const struct format format_khronos;

/* By name or, if that is NULL, by the ending of `path`; if both are NULL, text. */
const struct format *format_find(const char *name, const char *path, enum report_subject subject,
                                 GError **error);

/* "text (default), csv, json or html". A new string. */
char *format_choices(enum report_subject subject);

bool report_table_parse(const char *name, enum report_table *table, GError **error);

/* `name` stands for the file in errors. */
bool report_write(const struct report *report, const struct format *format, FILE *file,
                  const char *name, GError **error);

/* For renderers: appends at most so many characters of the text, made printable, as XML or HTML. */
void report_append_markup(GString *out, const char *text, size_t most);

#endif
