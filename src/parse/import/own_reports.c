#include "parse/import/own_reports.h"

#include "base/array.h"
#include "base/template.h"

enum {
    OPENING_BYTES = 512
};

static bool matches_any(struct span text, const char *const *forms, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        if (template_match(span_take(text, OPENING_BYTES), forms[index], NULL)) {
            return true;
        }
    }
    return false;
}

/* "suite/test", a tab, and a status or a change. */
static bool is_list_row(struct span line)
{
    struct span name;
    struct span word;
    (void)span_split(line, "\t", &name, &line);
    (void)span_split(line, "\t", &word, &line);
    return span_contains(name, "/") &&
           span_is_one_of(word, "fail crash regressed worse new-failure lost revealed fixed better "
                                "changed drift added removed");
}

bool own_report_begins(struct span first_line)
{
    static const char *const forms[] = {
        "suite,args,test,",         "change,suite,args,", "id,cause,test_count,",
        "pattern,<count,|old,new>", "title,state,suite,", "{ \"format\" : \"ctsdiff-baseline\"",
    };
    if (span_strip_prefix(&first_line, "### ")) {
        return own_report_ends(first_line);
    }
    return matches_any(first_line, forms, G_N_ELEMENTS(forms)) || is_list_row(first_line);
}

bool own_report_is_markup(struct span line)
{
    return span_starts(line, "<testsuites name=\"OpenCL CTS\"") ||
           span_starts(line,
                       "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                       "base-uri 'none'; form-action 'none'; style-src 'sha256-");
}

bool own_report_is_json(struct span document)
{
    return template_search(span_take(document, OPENING_BYTES), "format\" : \"ctsdiff-", NULL);
}

bool own_report_ends(struct span last_line)
{
    static const char *const forms[] = {
        "%d test<s|>: %d <pass|fail|skip|crash>",
        "FAIL: %d regression",
        "PASS: <no regressions|nothing fails the gate>",
        "<PASS|FAIL>: %d of %d row<s|> pass",
        "%d broke, %d flaky, ",
        "%d of %d test<s|> fail somewhere",
    };
    return matches_any(last_line, forms, G_N_ELEMENTS(forms));
}

bool own_report_is_part(struct span file)
{
    bool is_xml = span_ends(file, ".xml") || span_ends(file, ".rels");
    return is_xml && (span_contains(file, "/xl/") || span_contains(file, "/docProps/") ||
                      span_contains(file, "/_rels/") || span_ends(file, "/[Content_Types].xml"));
}
