#include "options.h"

#include "level/kind.h"
#include "reader/box_table.h"
#include "reader/number.h"
#include "report.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

enum { DEFAULT_TIME_LIMIT = 20, MAX_TIME_LIMIT = 86400 };

/* What getopt_long returns for an argument that is no option. */
enum { OPERAND = 1 };

static const struct option known_options[] = {
    {"between", required_argument, NULL, 'b'},
    {"count", no_argument, NULL, 'c'},
    {"decimal", required_argument, NULL, 'd'},
    {"frame", required_argument, NULL, 'f'},
    {"help", no_argument, NULL, 'h'},
    {"method", required_argument, NULL, 'm'},
    {"objects", required_argument, NULL, 'J'},
    {"output", required_argument, NULL, 'o'},
    {"stats", no_argument, NULL, 's'},
    {"threads", required_argument, NULL, 'j'},
    {"time-limit", required_argument, NULL, 'l'},
    {"touching", no_argument, NULL, 't'},
    {"version", no_argument, NULL, 'v'},
    {"y-up", no_argument, NULL, 'y'},
    LEVEL_OPTIONS,
    /* Abbreviations that work in every release. */
    {"o", required_argument, NULL, 'o'},
    {"s", no_argument, NULL, 's'},
    {0},
};

/* Each command, with the letters from known_options that it takes for a table and for a level. */
static const struct {
    const char *name, *letters[2];
} commands[] = {
    [COMMAND_PAIRS] = {"pairs", {"bdftcmsj"}},
    [COMMAND_COMPARE] = {"compare", {"bdftjl"}},
    [COMMAND_DRAW] = {"draw", {"bdftoy", LEVEL_LETTERS "oy"}},
    [COMMAND_BAKE] = {"bake", {NULL, LEVEL_LETTERS "oJ"}},
    [COMMAND_INFO] = {"info", {NULL, LEVEL_LETTERS}},
};

void options_print_help(void)
{
    printf(
        "Usage: hitgrid bake LEVEL -o OUT      write a level's solids as a saved world\n"
        "       hitgrid info LEVEL             list what a level or a saved world holds\n"
        "       hitgrid draw LEVEL -o OUT.svg  draw either, coloured by layer\n"
        "       hitgrid pairs FILE             print the pairs of rows whose boxes overlap\n"
        "       hitgrid compare [FILE]         time each method, on FILE or a generated swarm\n"
        "       hitgrid draw FILE -o OUT.svg   draw the boxes, with the overlapping ones in red\n"
        "       hitgrid --help | --version\n"
        "\n"
        "LEVEL is a Tiled map (.tmx, .tmj) or an LDtk project (.ldtk).\n"
        "FILE is CSV of at most %d MiB, or - for standard input. Its header names the columns\n"
        "x,y,w,h or min_x,min_y,max_x,max_y, and perhaps layer and frame. Each frame is a\n"
        "scene of its own. Data rows count from 0.\n"
        "\n"
        "For a CSV file:\n"
        "  --touching              boxes that share only an edge or a corner overlap too\n"
        "  --between LAYER LAYER   only pairs with a in the first layer and b in the second\n"
        "  --frame NUMBER          only this frame (without it, draw takes the lowest)\n"
        "  --decimal point|comma   the decimal mark, if the numbers leave it in doubt\n"
        "For pairs:\n"
        "  --count                 print only the number of pairs\n"
        "  --method NAME           grid (the default), classic, quadtree or brute\n"
        "  --stats                 print the search's statistics on standard error\n"
        "For pairs and compare:\n"
        "  --threads N             search on 1 to %d threads (1)\n"
        "For compare:\n"
        "  --time-limit SECONDS    leave out a method that would take longer (%d)\n"
        "For bake and draw:\n"
        "  -o, --output FILE       where to write, or - for standard output\n"
        "For bake:\n"
        "  --objects OUT.json      also write the objects' names, classes and places\n"
        "For draw:\n"
        "  --y-up                  y grows upward, as on a map\n",
        MAX_TABLE_MIB, HG_MAX_THREADS, DEFAULT_TIME_LIMIT);
    level_flags_print_help(stdout);
}

static bool take_method(const char *name, uint32_t *method)
{
    for (*method = 0; hg_method_name(*method); ++*method) {
        if (strcmp(name, hg_method_name(*method)) == 0)
            return true;
    }
    return report("there is no method \"%s\": choose grid, classic, quadtree or brute", name);
}

static bool take_threads(const char *text, uint32_t *threads)
{
    double value = 0;
    if (!number_parse(text, '.', &value) || value < 1 || value > HG_MAX_THREADS ||
        value != (uint32_t)value)
        return report("--threads takes a whole number from 1 to %d, not \"%s\"", HG_MAX_THREADS,
                      text);
    *threads = (uint32_t)value;
    return true;
}

static bool take_time_limit(const char *text, double *seconds)
{
    return (number_parse(text, '.', seconds) && *seconds > 0 && *seconds <= MAX_TIME_LIMIT) ||
           report("--time-limit takes seconds above 0 and up to %d, not \"%s\"", MAX_TIME_LIMIT,
                  text);
}

static bool take_decimal_mark(const char *name, char *mark)
{
    *mark = strcmp(name, "comma") == 0 ? ',' : '.';
    return *mark == ',' || strcmp(name, "point") == 0 ||
           report("--decimal takes point or comma, not \"%s\"", name);
}

static bool take_operand(const char *text, options *chosen)
{
    if (chosen->file)
        return report("\"%s\" is one file too many", text);
    if (chosen->command != COMMAND_NONE) {
        chosen->file = text;
        return true;
    }
    for (command which = COMMAND_PAIRS; which <= COMMAND_INFO; which++) {
        if (strcmp(text, commands[which].name) == 0)
            chosen->command = which;
    }
    return chosen->command != COMMAND_NONE ||
           report("there is no command \"%s\": choose pairs, compare, draw, bake or info", text);
}

/* `arguments` ends in NULL, as main's does. */
static bool take_option(int letter, char **arguments, options *chosen)
{
    switch (letter) {
    case OPERAND:
        return take_operand(arguments[optind - 1], chosen);
    case 'b':
        chosen->between[0] = optarg;
        chosen->between[1] = arguments[optind++];
        return (chosen->between[1] && strncmp(chosen->between[1], "--", 2) != 0) ||
               report("--between takes two layers");
    case 'c':
        chosen->count = true;
        return true;
    case 'd':
        return take_decimal_mark(optarg, &chosen->decimal_mark);
    case 'f':
        chosen->has_frame = true;
        return number_parse(optarg, '.', &chosen->frame) ||
               report("--frame takes a number, not \"%s\"", optarg);
    case 'J':
        chosen->objects = optarg;
        return true;
    case 'j':
        return take_threads(optarg, &chosen->config.threads);
    case 'l':
        return take_time_limit(optarg, &chosen->time_limit);
    case 'm':
        return take_method(optarg, &chosen->config.method);
    case 'o':
        chosen->output = optarg;
        return true;
    case 's':
        chosen->stats = true;
        return true;
    case 't':
        chosen->config.flags |= HG_TOUCHING_COUNTS;
        return true;
    case 'y':
        chosen->y_up = true;
        return true;
    default:
        /* For any other, getopt_long has said what is wrong. */
        return strchr(LEVEL_LETTERS, letter) && level_flags_take(letter, optarg, &chosen->level);
    }
}

static bool check_command(options *chosen, const bool *given)
{
    if (chosen->command == COMMAND_NONE)
        return report("name a command: pairs, compare, draw, bake or info");
    const char *name = commands[chosen->command].name;
    const char *const *letters = commands[chosen->command].letters;
    chosen->is_for_level =
        !letters[0] || (letters[1] && chosen->file && level_is_named_by(chosen->file));
    for (const struct option *option = known_options; option->name; option++) {
        if (given[option->val] && !strchr(letters[chosen->is_for_level], option->val))
            return report("%s does not take --%s%s", name, option->name,
                          letters[!chosen->is_for_level] &&
                                  strchr(letters[!chosen->is_for_level], option->val)
                              ? " for this kind of file"
                              : "");
    }
    if (!chosen->file && chosen->is_for_level)
        return report("%s needs a LEVEL", name);
    if (!chosen->file && chosen->command != COMMAND_COMPARE)
        return report("%s needs a FILE, or - for standard input", name);
    if (!chosen->output && chosen->command == COMMAND_DRAW)
        return report("draw needs -o OUT.svg");
    return chosen->output || chosen->command != COMMAND_BAKE || report("bake needs -o OUT.hitgrid");
}

bool options_parse(int argument_count, char **arguments, options *chosen)
{
    *chosen = (options){.time_limit = DEFAULT_TIME_LIMIT};
    bool given['z' + 1] = {false};
    /* The leading - keeps the arguments in order, which the second value of --between needs. */
    for (int letter;
         (letter = getopt_long(argument_count, arguments, "-ho:", known_options, NULL)) != -1;) {
        if (letter == 'h' || letter == 'v') {
            chosen->command = letter == 'h' ? COMMAND_HELP : COMMAND_VERSION;
            return true;
        }
        if (!take_option(letter, arguments, chosen))
            return false;
        given[letter] = true;
    }
    for (char **rest = arguments + optind; *rest; rest++) {
        if (!take_operand(*rest, chosen))
            return false;
    }
    return check_command(chosen, given);
}
