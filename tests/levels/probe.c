/* Usage: probe LEVEL WIDTH HEIGHT. Prints a # for each pixel whose middle is solid. */
#include <hitgrid_levels.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argument_count, char **arguments)
{
    hg_world *world = hg_world_create(NULL);
    hg_level_error error = {0};
    hg_level *level = argument_count == 4 ? hg_level_load(world, arguments[1], NULL, &error) : NULL;
    for (long y = 0; level && y < strtol(arguments[3], NULL, 10); y++) {
        for (long x = 0, width = strtol(arguments[2], NULL, 10); x < width; x++)
            putchar(hg_query_point(world, (float)x + 0.5F, (float)y + 0.5F, NULL, NULL, 0) ? '#'
                                                                                           : '.');
        putchar('\n');
    }
    fputs(error.message, stderr);
    int status = level ? EXIT_SUCCESS : EXIT_FAILURE;
    hg_level_destroy(level);
    hg_world_destroy(world);
    return status;
}
