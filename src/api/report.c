#include "report/report.h"

#include "api/api.h"

static bool write_report(struct report report, const char *name, FILE *file,
                         const ctsdiff_options *options, ctsdiff_error **error)
{
    GError *problem = NULL;
    const char *table = api_setting(options, CTSDIFF_SETTING_TABLE);
    const struct format *format = format_find(name, NULL, report_subject(&report), &problem);
    report.all = api_flag(options, CTSDIFF_FLAG_ALL);
    bool written = format && (!table || report_table_parse(table, &report.table, &problem)) &&
                   report_write(&report, format, file, "the report", &problem);
    api_pass_error(problem, error);
    return written;
}

bool ctsdiff_run_write(const ctsdiff_run *run, const char *format, FILE *file,
                       const ctsdiff_options *options, ctsdiff_error **error)
{
    ctsdiff_triage *triage = ctsdiff_triage_new(run, options, error);
    bool written = triage && write_report((struct report){.run = triage->triage->run,
                                                          .triage = triage->triage},
                                          format, file, options, error);
    ctsdiff_triage_free(triage);
    return written;
}

bool ctsdiff_diff_write(const ctsdiff_diff *diff, const char *format, FILE *file,
                        const ctsdiff_options *options, ctsdiff_error **error)
{
    return write_report((struct report){.diff = diff->diff}, format, file, options, error);
}

bool ctsdiff_history_write(const ctsdiff_history *history, const char *format, FILE *file,
                           const ctsdiff_options *options, ctsdiff_error **error)
{
    return write_report((struct report){.history = (const struct history *)history}, format, file,
                        options, error);
}

bool ctsdiff_matrix_write(const ctsdiff_matrix *matrix, const char *format, FILE *file,
                          const ctsdiff_options *options, ctsdiff_error **error)
{
    return write_report((struct report){.matrix = (const struct matrix *)matrix}, format, file,
                        options, error);
}
