/* Lines that report a failure without a pair of values, and lines that only seem to. */
#include "parse/messages/families.h"

struct rule {
    uint32_t cues; /* the line must have one of them */
    const char *form;
};

static const struct rule noise_at_start[] = {
    {CUE_ERROR, "%*w: Max error"}, /* degrees: Max error 1.0 ulps at 3: *1 vs 2 */
    {CUE_ERROR, "%*d <error|warning><s|> <generated|detected|and>"},
    {CUE_ERROR, "error of %*n"},   /* the last line of an image read's report */
    {CUE_ERROR, "Error: %*n %*n"}, /* a row of an image write's report */
    {CUE_ERROR, "Test Error: not all special cases"},
    {CUE_ERROR, "ERROR: CL_TEST_SINGLE_THREADED"},
    {CUE_ERROR, "ERROR: CL_PROGRAM_BUILD_LOG"},
    {CUE_FAIL, "FAILED norm_offsets"},
    {CUE_FAIL, "FAILED%$"},
    {CUE_ANY, "%*d | "},                  /* a compiler quotes the source */
    {CUE_FAIL, "%*d %*s Test(s) Failed"}, /* the counts of get_kernel_arg_info */
    {CUE_FAIL, "%*d out of %*d failed"},
    {CUE_ANY, "<#|//|/*|--- |ThreadPool|Build not successful|Build options:>"},
};

static const struct rule noise_within[] = {
    {CUE_ERROR, "may report spurious ERRORS"},
    {CUE_ERROR, "Max <ULP|> err"},
    {CUE_ANY, ": note: "}, /* a compiler's remark on its last diagnostic */
};

static const struct rule complaints[] = {
    {CUE_FAIL, "fail<ed|ure|s|> "},
    {CUE_ERROR, "error<:|!| at | for | in | @>"},
    {CUE_ERROR, "error %*d"},
    {CUE_ERROR, "error %*s appeared"},
    {CUE_MATCH, "mis<-|>match"},
    {CUE_BLAME | CUE_MATCH, "<did|does|do> not <validate|verify|match|return the|equal>"},
    {CUE_BLAME, "could not "},
    {CUE_BLAME, "<invalid|incorrect|wrong|differ|differs|difference|different than> "},
    {CUE_EXPECTED, "unexpected<ly|> "},
};

static bool any_matches(const struct rule *rules, size_t count, const struct message *message,
                        bool (*matches)(struct span, const char *, struct match *))
{
    for (const struct rule *rule = rules; rule < rules + count; rule++) {
        if ((message->cues & rule->cues) && matches(message->text, rule->form, NULL)) {
            return true;
        }
    }
    return false;
}

#define ANY_MATCHES(rules, ...) any_matches(rules, G_N_ELEMENTS(rules), __VA_ARGS__)

bool noise_read(struct messages *messages, const struct message *message)
{
    (void)messages;
    /* Kernel source that a test prints by itself. */
    bool is_code = (span_ends(message->text, ";") || span_ends(message->text, "{")) &&
                   !template_match(message->text, "<ERROR|FAILED|FAIL>:", NULL);
    return is_code || ANY_MATCHES(noise_at_start, message, template_match) ||
           ANY_MATCHES(noise_within, message, template_search);
}

bool is_complaint(const struct message *message)
{
    if (span_starts(message->text, "ERROR") || span_starts(message->text, "Error ")) {
        return true;
    }
    /* A driver's warnings come and go with its caches, whatever they say. */
    return !(message->cues & CUE_WARNING) && ANY_MATCHES(complaints, message, template_search);
}

bool complaints_read(struct messages *messages, const struct message *message)
{
    if (!is_complaint(message)) {
        return false;
    }
    struct finding finding = {.kind = MISMATCH_ERROR,
                              .field = message->text,
                              .mask_field = true,
                              .text = message->text,
                              .line = message->line->number};
    /* A shuffle's order is random, and is spelt in letters as well as digits. */
    if (span_ends(message->text, "(memory hex dump follows)")) {
        finding.field = span_of("Shuffle test failed");
    }
    subcases_record(messages, &finding);
    return true;
}
