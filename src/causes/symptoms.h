/* The steps that give failures their symptoms, and what those steps share. */
#ifndef CTSDIFF_CAUSES_SYMPTOMS_H
#define CTSDIFF_CAUSES_SYMPTOMS_H

#include "causes/cause_name.h"
#include "causes/causes.h"

enum {
    MOST_SYMPTOMS = 32 /* of one test; its further records count as unexplained */
};

enum record_role {
    ROLE_NONE,          /* the test is not judged by it */
    ROLE_CONTEXT,       /* a line that has no identity, and may be mere progress */
    ROLE_COMPLAINT,     /* it says that something failed, and not how */
    ROLE_OWN_COMPLAINT, /* the same, in a case that shows nothing else */
    ROLE_NUMBERS,
    ROLE_OTHER_VALUE, /* a wrong value that is no number and no telling edit */
    ROLE_STATEMENT,   /* it states a fault, or follows from one that was stated */
};

struct record_note {
    uint8_t role;    /* enum record_role */
    uint8_t symptom; /* its number; 0 while there is none */
};

static inline struct record_note *failure_note(const struct failure *failure,
                                               const struct mismatch *record)
{
    return &failure->notes[record - failure->test->mismatches.items];
}

/* The run's cause of that key, which is made if need be. Releases the name. */
struct cause *causes_intern(struct causes *causes, struct cause_name name);

/* The failure's symptom of a cause, which is added if need be. Valid until the next is added. */
struct symptom *failure_add_symptom(struct failure *failure, struct cause *cause,
                                    const struct mismatch *example);

/* The symptom whose `number` this is. Only until the symptoms are sorted. */
static inline struct symptom *failure_numbered(const struct failure *failure, uint8_t number)
{
    return &failure->symptoms.items[number - 1];
}

/* The first symptom that took the record, or NULL. */
struct symptom *failure_symptom_of(const struct failure *failure, const struct mismatch *record);

/* Whether the test crashed, and no symptom says how yet. */
bool failure_lacks_ending(const struct failure *failure);

void symptom_take_record(struct symptom *symptom, const struct failure *failure,
                         const struct mismatch *record);

/* In this order. The first also gives every record its role. */
void symptoms_from_messages(struct causes *causes);
void symptoms_from_numbers(struct causes *causes);
void symptom_from_ending(struct causes *causes, struct failure *failure);
void symptoms_from_traits(struct causes *causes);
void symptom_from_leftovers(struct causes *causes, struct failure *failure);

/* Whether the filter accepts one of the test's traits. */
bool traits_are_among(const struct failure *failure, id_filter *accepts, void *state);

/* Whether it accepts the id that the test has, or would have, where it is not explained. */
bool own_id_is_among(const struct failure *failure, id_filter *accepts, void *state);

/* Its first wrong value, or else its first message, or else a crash's last line; may be NULL. */
const struct mismatch *failure_first_record(const struct failure *failure);

static inline bool key_is_among(const char *key, id_filter *accepts, void *state)
{
    char id[CAUSE_ID_LENGTH + 1];
    cause_id_of(key, id);
    return accepts(state, id);
}

#endif
