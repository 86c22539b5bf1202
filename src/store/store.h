/*
 * The store: a folder of baselines, DRIVER/REVISION.jsonl, made to be kept in git. A `key` is
 * DRIVER@REVISION as the user typed it.
 */
#ifndef CTSDIFF_STORE_STORE_H
#define CTSDIFF_STORE_STORE_H

#include "store/baseline.h"

#define REVISION_LATEST "latest"

/* The files that may stand beside a driver's baselines. */
#define STORE_EXPECTATIONS "expectations.csv"
#define STORE_RULES "rules.txt"

struct store_entry {
    const char *path;
    const char *driver;
    const char *revision;
    const char *date;
    const char *device;
    struct run_totals totals; /* once the listing is counted */
};

struct store_listing {
    ARRAY(struct store_entry) entries; /* by driver, then from oldest to newest */
    GStringChunk *texts;               /* of the entries */
};

/* The driver before the key's first "@", which the caller frees; NULL if it is no key. */
char *store_split_key(const char *key, const char **revision, GError **error);

/* A baseline's date, from what the user typed or else the present. The caller frees it. */
char *store_date(const char *text, GError **error);

/* $CTSDIFF_BASELINES, else ./baselines. */
const char *store_default_folder(void);

/* Lists one driver's baselines, or all if `driver` is NULL. A missing store is an empty one. */
bool store_list(const char *store, const char *driver, struct store_listing *listing,
                GError **error);

/* Reads each baseline for its totals. One that was removed meanwhile leaves the listing. */
bool store_listing_count(struct store_listing *listing, GError **error);
void store_listing_release(struct store_listing *listing);

/* The file of a baseline that exists, or NULL with an error that names those that do. */
char *store_find(const char *store, const char *key, GError **error);

/* Finds and reads a baseline, as a run that is not finished yet. `*path` gets its file. */
struct run *store_load(const char *store, const char *key, const struct limits *limits, char **path,
                       GError **error);

/*
 * Fails if one of two finished runs is from a format that kept a single result of a test, and the
 * other has several, as from two devices. Nothing tells which of them the single one stands for.
 */
bool store_check_comparable(const struct run *a, const struct run *b, GError **error);

/* Sets the error for a driver or baseline that is not there. */
void store_fail_unknown(const char *store, const char *driver, const char *wanted, GError **error);

struct save_request {
    const char *key;
    const char *date; /* as typed; NULL for the present */
    bool replace;
};

/* Whether saving could succeed, so that a long parse is not wasted. */
bool store_check_save(const char *store, const struct save_request *request, GError **error);

/* Whatever happens, the baseline afterwards is the old one or the new one, whole. */
bool store_save(const char *store, const struct save_request *request, const struct run *run,
                GError **error);

/*
 * Changes to the store take turns, so that none is lost and only one save can claim a name. On a
 * file system without locks they are still atomic. Pass the result to store_unlock().
 */
int store_lock(const char *store);
void store_unlock(int lock);

bool store_remove(const char *store, const char *key, GError **error);

/*
 * Whether `path` is a baseline, or a driver's known issues or rules, of this store or of another.
 * A file that is not there yet counts if a store would read it.
 */
bool store_owns(const char *store, const char *path);

/* Where the driver's expectations are if it has any. The caller frees it. */
char *store_expectations_path(const char *store, const char *driver);

#endif
