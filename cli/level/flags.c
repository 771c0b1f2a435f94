#include "level/flags.h"

#include "report.h"

#include <stdlib.h>
#include <string.h>

void level_flags_print_help(FILE *stream)
{
    fputs("For a level, where NAME is a layer, group, class, object, IntGrid value or entity:\n"
          "  --solid NAME            all of it is solid, besides what the level marks so\n"
          "  --one-way NAME          the same, as one-way platforms\n"
          "  --layer NAME=BIT        the same, on this one of hitgrid's layers: 1, 2, 4, 8...\n"
          "  --layer BIT             the layer for all other solids (1)\n"
          "  --skip NAME             none of it is solid\n"
          "  --only LEVEL            only this level, world or depth:N of an LDtk project\n",
          stream);
}

static bool take_bit(const char *text, uint32_t *layer)
{
    unsigned long long value = strtoull(text, NULL, 10);
    *layer = (uint32_t)value;
    return (!text[strspn(text, "0123456789")] && value == *layer && value &&
            !(value & (value - 1))) ||
           report("--layer takes BIT or NAME=BIT, with one bit such as 1, 2 or 4, and not \"%s\"",
                  text);
}

bool level_flags_take(int letter, char *value, level_flags *chosen)
{
    if (letter == 'O') {
        bool is_first = !chosen->only;
        chosen->only = value;
        return is_first || report("--only may be given once");
    }
    char *equals = letter == 'L' ? strrchr(value, '=') : NULL;
    if (letter == 'L' && !equals)
        return take_bit(value, &chosen->layer);
    if (chosen->rule_count == MAX_RULES)
        return report("at most %d names may be given", MAX_RULES);
    hg_level_rule *rule = &chosen->rules[chosen->rule_count++];
    rule->name = value;
    rule->flags = letter == 'W' ? HG_RULE_ONE_WAY : letter == 'K' ? HG_RULE_SKIP : 0;
    if (equals)
        *equals = '\0';
    return (*value || report("a NAME cannot be empty")) &&
           (!equals || take_bit(equals + 1, &rule->layer));
}
