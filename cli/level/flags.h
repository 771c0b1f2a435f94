/* The options for reading a level, which the command and the game share. */
#ifndef CLI_LEVEL_FLAGS_H
#define CLI_LEVEL_FLAGS_H

#include <getopt.h>
#include <hitgrid_levels.h>
#include <stdbool.h>
#include <stdio.h>

enum { MAX_RULES = 256 };

typedef struct {
    hg_level_rule rules[MAX_RULES];
    uint32_t rule_count, layer;
    const char *only;
} level_flags;

/* Entries for getopt_long, and the letters that it gives for them. */
/* clang-format off */
#define LEVEL_OPTIONS \
    {"solid", required_argument, NULL, 'S'}, {"one-way", required_argument, NULL, 'W'}, \
    {"skip", required_argument, NULL, 'K'}, {"layer", required_argument, NULL, 'L'}, \
    {"only", required_argument, NULL, 'O'}
/* clang-format on */
#define LEVEL_LETTERS "SWKLO"

/* It keeps `value`, and may shorten it. It reports what is wrong, if it fails. */
bool level_flags_take(int letter, char *value, level_flags *chosen);

static inline bool level_flags_are_given(const level_flags *chosen)
{
    return chosen->rule_count > 0 || chosen->layer || chosen->only;
}

void level_flags_print_help(FILE *stream);

#endif
