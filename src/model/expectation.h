/* A known issue: one row of expectations.csv. */
#ifndef CTSDIFF_MODEL_EXPECTATION_H
#define CTSDIFF_MODEL_EXPECTATION_H

#include "base/array.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    CAUSE_ID_LENGTH = 8
};

enum expect {
    EXPECT_FAIL,
    EXPECT_FLAKY,
    EXPECT_CRASH,
    EXPECT_SKIP,
    EXPECT_EXCLUDE, /* `ctsdiff run` never starts it, and it reads as a skip */
    EXPECT_COUNT,
};

struct expectation {
    char *glob; /* on "suite/test" */
    enum expect expect;
    char cause[CAUSE_ID_LENGTH + 1]; /* empty if any will do */
    char *reason;                    /* may be empty */
    char *link;                      /* likewise; any text, so see link_is_web() */
    char *until;  /* the last day on which it holds, as YYYY-MM-DD; NULL if it never expires */
    bool expired; /* when it was read */
    uint64_t line;
};

/* In the order that a new file has them. */
enum expectation_column {
    EXPECTATION_TEST,
    EXPECTATION_EXPECT,
    EXPECTATION_CAUSE,
    EXPECTATION_REASON,
    EXPECTATION_LINK,
    EXPECTATION_UNTIL,
    EXPECTATION_COLUMNS,
};

/* What a header row says. */
struct expectations_layout {
    char separator;                        /* 0 if there is no header */
    size_t positions[EXPECTATION_COLUMNS]; /* SIZE_MAX for a column that it lacks */
    size_t width;
};

struct expectations {
    char *file;
    struct expectations_layout layout; /* at the end of the file */
    ARRAY(struct expectation) rows;
};

static inline const char *expect_name(enum expect expect)
{
    static const char *const names[EXPECT_COUNT] = {"fail", "flaky", "crash", "skip", "exclude"};
    return names[expect];
}

static inline const char *expectation_column_name(enum expectation_column column)
{
    static const char *const names[EXPECTATION_COLUMNS] = {"test",   "expect", "cause",
                                                           "reason", "link",   "until"};
    return names[column];
}

static inline bool is_cause_id(const char *text)
{
    return strlen(text) == CAUSE_ID_LENGTH &&
           strspn(text, "0123456789abcdefABCDEF") == CAUSE_ID_LENGTH;
}

/* Whether a report may make a link of it: http or https, with no blank or control character. */
static inline bool link_is_web(const char *link)
{
    for (const char *at = link; *at; at++) {
        if (*at == ' ' || g_ascii_iscntrl(*at)) {
            return false;
        }
    }
    return g_ascii_strncasecmp(link, "http://", strlen("http://")) == 0 ||
           g_ascii_strncasecmp(link, "https://", strlen("https://")) == 0;
}

static inline void expectations_release(struct expectations *expectations)
{
    ARRAY_EACH(struct expectation, row, expectations->rows) {
        g_free(row->glob);
        g_free(row->reason);
        g_free(row->link);
        g_free(row->until);
    }
    ARRAY_RELEASE(expectations->rows);
    g_clear_pointer(&expectations->file, g_free);
}

#endif
