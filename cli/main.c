/* The hitgrid command: finds, times and draws the overlaps among the boxes in a CSV file. */
#include "compare.h"
#include "draw.h"
#include "input.h"
#include "output.h"
#include "pairs.h"
#include "report.h"
#include "swarm.h"

#include <signal.h>
#include <stdlib.h>

const char program_name[] = "hitgrid";

enum { EXIT_USAGE = 2 };

static bool load_scenes(const options *chosen, scene_list *list)
{
    box_table table = {0};
    bool loaded = chosen->file ? input_load(chosen->file, chosen->decimal_mark, &table)
                               : swarm_generate(&table);
    loaded = loaded && scenes_choose(&table, chosen, list);
    box_table_free(&table);
    return loaded;
}

static bool run_on_scenes(bool (*run)(const scene_list *, const options *), const options *chosen)
{
    scene_list list = {0};
    bool done = load_scenes(chosen, &list) && run(&list, chosen);
    scenes_free(&list);
    return done;
}

static bool run_command(const options *chosen)
{
    switch (chosen->command) {
    case COMMAND_PAIRS:
        return run_on_scenes(pairs_run, chosen);
    case COMMAND_COMPARE:
        return run_on_scenes(compare_run, chosen);
    case COMMAND_DRAW:
        return run_on_scenes(draw_run, chosen);
    case COMMAND_VERSION:
        printf("hitgrid %s\n", hg_version());
        return true;
    default:
        options_print_help();
        return true;
    }
}

int main(int argument_count, char **arguments)
{
    options chosen;
    if (!options_parse(argument_count, arguments, &chosen)) {
        fputs("For usage, run: hitgrid --help\n", stderr);
        return EXIT_USAGE;
    }
    /* Past a limit on file size, a write should fail and be reported, as on a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    bool done = run_command(&chosen);
    return output_close(stdout, "standard output") && done ? EXIT_SUCCESS : EXIT_FAILURE;
}
