/* The hitgrid command: bakes, lists and draws levels, and finds, times and draws the overlaps among
 * the boxes in a CSV file. A build may lack either half. */
#include "level/commands.h"
#include "output.h"
#include "report.h"
#include "tables.h"

#include <signal.h>
#include <stdlib.h>

const char program_name[] = "hitgrid";

enum { EXIT_USAGE = 2 };

static bool run_on_level(const options *chosen)
{
#ifdef WITH_LEVELS
    bool (*run)(const level_source *, const options *) = chosen->command == COMMAND_BAKE ? bake_run
                                                         : chosen->command == COMMAND_INFO
                                                             ? info_run
                                                             : level_draw_run;
    level_source source;
    uint32_t load_flags = chosen->command == COMMAND_INFO ? HG_LEVEL_MAY_BE_EMPTY : 0;
    bool done = level_source_open(chosen->file, &chosen->level, load_flags, &source) &&
                run(&source, chosen);
    level_source_close(&source);
    return done;
#else
    return level_report_no_reader(chosen->file);
#endif
}

static bool run_on_table(const options *chosen)
{
#ifdef WITH_TABLES
    return tables_run(chosen);
#else
    (void)chosen;
    return report("on Windows, the command reads levels and saved worlds, and not CSV");
#endif
}

static bool run_command(const options *chosen)
{
    if (chosen->command == COMMAND_VERSION)
        printf("hitgrid %s\n", hg_version());
    else if (chosen->command == COMMAND_HELP)
        options_print_help();
    else
        return chosen->is_for_level ? run_on_level(chosen) : run_on_table(chosen);
    return true;
}

int main(int argument_count, char **arguments)
{
    options chosen;
    if (!options_parse(argument_count, arguments, &chosen)) {
        fputs("For usage, run: hitgrid --help\n", stderr);
        return EXIT_USAGE;
    }
#ifdef SIGXFSZ
    /* Past a limit on file size, a write should fail and be reported, as on a full disk. */
    signal(SIGXFSZ, SIG_IGN);
#endif
    bool done = run_command(&chosen);
    return output_close(stdout, "standard output") && done ? EXIT_SUCCESS : EXIT_FAILURE;
}
