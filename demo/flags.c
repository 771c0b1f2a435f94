#include "flags.h"

#include "game/walk.h"
#include "report.h"
#include "session.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FRAMES = 100000000 };

void flags_print_usage(FILE *stream)
{
    fprintf(
        stream,
        "Usage: hitgrid-swarm [OPTION...]   play; the keys are on screen\n"
        "       hitgrid-swarm --level FILE  walk a Tiled map, an LDtk project or a saved world\n"
        "       hitgrid-swarm --capacity    find how many bodies each method holds at 60 Hz\n"
        "       hitgrid-swarm --help | --version\n"
        "\n"
        "  --scene NAME        shooter (the default), stress or platformer\n"
        "  --method NAME       grid (the default), classic, quadtree or brute\n"
        "  --count N           enemies in the first wave, boxes or balls:\n");
    for (int i = 0; i < SCENE_COUNT; i++)
        fprintf(stream, "%24s%s: 1 to %u (%u)\n", "", scenes[i]->name, scenes[i]->max_count,
                scenes[i]->default_count);
    fprintf(stream,
            "  --headless          open no window: the scene plays itself, as fast as it can\n"
            "  --frames N          end after N frames of 1/60 s (%d when headless)\n"
            "  --overlay           show cells, bounds and contact normals\n"
            "  --screenshot FILE   save the last frame as a PNG\n"
            "  --above             walk the level from above, and not from the side\n",
            DEFAULT_HEADLESS_FRAMES);
    level_flags_print_help(stream);
}

static bool take_number(const char *flag, const char *text, uint32_t most, uint32_t *number)
{
    unsigned long long value = strtoull(text, NULL, 10);
    *number = (uint32_t)value;
    return (!text[strspn(text, "0123456789")] && value >= 1 && value <= most) ||
           report("%s takes a whole number from 1 to %u, not \"%s\"", flag, most, text);
}

static bool take_scene(const char *name, flags *chosen)
{
    for (int i = 0; i < SCENE_COUNT; i++) {
        chosen->scene = scenes[i];
        if (strcmp(name, scenes[i]->name) == 0)
            return true;
    }
    return report("there is no scene \"%s\"", name);
}

static bool take_method(const char *name, flags *chosen)
{
    chosen->method = 0;
    while (chosen->method < METHOD_COUNT && strcmp(name, hg_method_name(chosen->method)) != 0)
        chosen->method++;
    return chosen->method < METHOD_COUNT || report("there is no method \"%s\"", name);
}

static bool take_flag(int letter, flags *chosen)
{
    switch (letter) {
    case 's':
        return take_scene(optarg, chosen);
    case 'm':
        return take_method(optarg, chosen);
    case 'f':
        return take_number("--frames", optarg, MAX_FRAMES, &chosen->frames);
    case 'p':
        chosen->screenshot = optarg;
        return (*optarg && strcmp(optarg, "-") != 0) || report("--screenshot takes a file's name");
    case 'l':
        chosen->level_file = optarg;
        return true;
    default:
        if (strchr(LEVEL_LETTERS, letter))
            return level_flags_take(letter, optarg, &chosen->level);
        chosen->above |= letter == 'a';
        chosen->headless |= letter == 'H';
        chosen->overlay |= letter == 'o';
        chosen->capacity |= letter == 'C';
        chosen->help |= letter == 'h';
        chosen->version |= letter == 'v';
        return letter != '?'; /* getopt_long has said why. */
    }
}

bool flags_parse(int argument_count, char **arguments, flags *chosen)
{
    static const struct option known[] = {
        {"scene", required_argument, NULL, 's'},
        {"method", required_argument, NULL, 'm'},
        {"count", required_argument, NULL, 'c'},
        {"frames", required_argument, NULL, 'f'},
        {"screenshot", required_argument, NULL, 'p'},
        {"headless", no_argument, NULL, 'H'},
        {"overlay", no_argument, NULL, 'o'},
        {"capacity", no_argument, NULL, 'C'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},
        {"level", required_argument, NULL, 'l'},
        {"above", no_argument, NULL, 'a'},
        LEVEL_OPTIONS,
        {"o", no_argument, NULL, 'o'}, /* An abbreviation that works in every release. */
        {0},
    };
    *chosen = (flags){.scene = scenes[0]};
    const char *count = NULL; /* Its limit depends on the scene, which may come later. */
    bool shapes_a_game = false, names_a_scene = false;
    for (int letter; (letter = getopt_long(argument_count, arguments, "h", known, NULL)) != -1;) {
        if (letter == 'c')
            count = optarg;
        else if (!take_flag(letter, chosen))
            return false;
        shapes_a_game |= strchr("smcfpol", letter) != NULL;
        names_a_scene |= letter == 's';
    }
    if (optind < argument_count)
        return report("\"%s\" is not an option", arguments[optind]);
    if (chosen->capacity && shapes_a_game)
        return report("--capacity tries every method on the stress scene, and takes no settings");
    if (chosen->level_file && names_a_scene)
        return report("--level is a scene of its own, so leave out --scene");
    if (!chosen->level_file && (chosen->above || level_flags_are_given(&chosen->level)))
        return report("--above and the options for a level need --level FILE");
    if (chosen->level_file)
        chosen->scene = chosen->above ? &above_scene : &side_scene;
    chosen->count = chosen->scene->default_count;
    return !count || take_number("--count", count, chosen->scene->max_count, &chosen->count);
}
