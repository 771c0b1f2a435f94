/* The values in a parsed file, checked. XML gives numbers and truths as text, so text will do. */
#ifndef HGL_FIELDS_H
#define HGL_FIELDS_H

#include "reader.h"

#include <cjson/cJSON.h>
#include <math.h>

/* As a default, it makes a missing value a failure. */
#define HGL_REQUIRED ((double)NAN)

/* Loops over an array that may be missing, until anything fails. */
#define HGL_EACH(reader, item, node, key)                                                          \
    for ((item) = hgl_first(reader, node, key); (item) && hgl_is_ok(reader); (item) = (item)->next)

/* NULL if it is missing or null, or `node` is. */
const cJSON *hgl_member(const cJSON *node, const char *key);
const cJSON *hgl_first(hgl_reader *reader, const cJSON *node, const char *key);

/* "" if it is missing. */
const char *hgl_text(hgl_reader *reader, const cJSON *node, const char *key);
bool hgl_has_text(const cJSON *node, const char *key, const char *text);

/* Its index among `words`, which end in NULL. 0 if it is missing. */
int hgl_choice(hgl_reader *reader, const cJSON *node, const char *key, const char *const *words);

/* Reads a number whatever the locale, and moves `*text` past it. NaN if there is none. */
double hgl_scan_number(const char **text, const char *end);

/* NaN if it is no number. */
double hgl_value_of(const cJSON *item);

/* A wrong one is a failure, and gives `least`. */
double hgl_item_within(hgl_reader *reader, const cJSON *item, const char *what, double least,
                       double most);
int64_t hgl_whole_item(hgl_reader *reader, const cJSON *item, const char *what, int64_t least,
                       int64_t most);

/* Within the range of a world's coordinates. A size is not negative. */
double hgl_number(hgl_reader *reader, const cJSON *node, const char *key, double otherwise);
double hgl_size(hgl_reader *reader, const cJSON *node, const char *key, double otherwise);
int64_t hgl_whole(hgl_reader *reader, const cJSON *node, const char *key, double otherwise,
                  int64_t least, int64_t most);

/* In any letter case. `word` is in small letters. */
bool hgl_is_spelt(const char *text, const char *word);
bool hgl_is_true(const cJSON *item);

#endif
