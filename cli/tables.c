#include "tables.h"

#include "compare.h"
#include "draw.h"
#include "input.h"
#include "pairs.h"
#include "swarm.h"

static bool load_scenes(const options *chosen, scene_list *list)
{
    box_table table = {0};
    bool loaded = chosen->file ? input_load(chosen->file, chosen->decimal_mark, &table)
                               : swarm_generate(&table);
    loaded = loaded && scenes_choose(&table, chosen, list);
    box_table_free(&table);
    return loaded;
}

bool tables_run(const options *chosen)
{
    bool (*run)(const scene_list *, const options *) = chosen->command == COMMAND_PAIRS ? pairs_run
                                                       : chosen->command == COMMAND_COMPARE
                                                           ? compare_run
                                                           : draw_run;
    scene_list list = {0};
    bool done = load_scenes(chosen, &list) && run(&list, chosen);
    scenes_free(&list);
    return done;
}
