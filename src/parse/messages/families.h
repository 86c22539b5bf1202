/* The message families. Each read function returns whether it took the line. */
#ifndef CTSDIFF_PARSE_MESSAGES_FAMILIES_H
#define CTSDIFF_PARSE_MESSAGES_FAMILIES_H

#include "base/template.h"
#include "parse/messages/messages.h"

bool arg_info_read(struct messages *messages, const struct message *message);
bool math_read(struct messages *messages, const struct message *message);
bool math_read_edge_case_type(struct messages *messages, const struct message *message);
bool conversions_read(struct messages *messages, const struct message *message);
bool images_read(struct messages *messages, const struct message *message);
bool printf_read(struct messages *messages, const struct message *message);
bool dumps_read(struct messages *messages, const struct message *message);
bool memory_checkers_read(struct messages *messages, const struct message *message);
bool compilers_read(struct messages *messages, const struct message *message);
bool subcases_read_heading(struct messages *messages, const struct message *message);
bool noise_read(struct messages *messages, const struct message *message);
bool subcases_read_trailer(struct messages *messages, const struct message *message);
bool standard_errors_read(struct messages *messages, const struct message *message);
bool one_liners_read(struct messages *messages, const struct message *message);
bool labelled_values_read(struct messages *messages, const struct message *message);
bool complaints_read(struct messages *messages, const struct message *message);

/* A pair of values on one line, in a form that the CTS prints only when they are wrong. */
static inline struct finding wrong_value(const struct message *message, struct span field,
                                         struct span expected, struct span actual)
{
    return (struct finding){.kind = MISMATCH_VALUE,
                            .field = field,
                            .expected = expected,
                            .actual = actual,
                            .text = message->text,
                            .line = message->line->number,
                            .survives_pass = true};
}

/* Adds a finding, in the case that its own text names if none is open. */
void subcases_record(struct messages *messages, const struct finding *finding);

/* Opens the block of a failed printf call: its kernel's source, then its values. */
void printf_await_values(struct messages *messages, const struct message *message);

/* Opens a block that awaits "Expected:" and "Actual:" lines for `message`. */
void labelled_values_await(struct messages *messages, const struct message *message);

/* The same, with the `error` record just before `message` as its heading. */
void labelled_values_await_rows(struct messages *messages, const struct message *message);

/* Whether the line's words say that something went wrong. */
bool is_complaint(const struct message *message);

#endif
