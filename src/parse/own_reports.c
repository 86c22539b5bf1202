#include "parse/own_reports.h"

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

bool own_report_begins(struct span first_line)
{
    static const char *const forms[] = {
        "suite,args,test,",
        "change,suite,args,",
        "{ \"format\" : \"ctsdiff-baseline\"",
    };
    return matches_any(first_line, forms, G_N_ELEMENTS(forms));
}

bool own_report_is_json(struct span document)
{
    return template_search(span_take(document, OPENING_BYTES), "format\" : \"ctsdiff-", NULL);
}

bool own_report_ends(struct span last_line)
{
    static const char *const forms[] = {
        "%d test<s|>: %d <pass|fail|skip|crash>",
    };
    return matches_any(last_line, forms, G_N_ELEMENTS(forms));
}

bool own_report_is_part(struct span file)
{
    return span_contains(file, ".xlsx/");
}
