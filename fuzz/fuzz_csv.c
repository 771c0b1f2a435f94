/* Any text gives the CSV reader either sound boxes or a message that is fit to print. */
#include "reader/box_table.h"
#include "support/require.h"

#include <math.h>
#include <string.h>

static void check_refusal(const box_table *table, const read_error *error, size_t size)
{
    REQUIRE(table->count == 0 && !table->rows && error->line <= size + 1);
    const char *end = memchr(error->message, 0, sizeof error->message);
    REQUIRE(end && end > error->message);
    for (const char *letter = error->message; letter < end; letter++)
        REQUIRE((unsigned char)*letter >= ' ' && *letter != 0x7F);
}

static void check_rows(const box_table *table, size_t size)
{
    REQUIRE(table->count <= size / 8 && table->distorted_count <= table->count);
    for (uint32_t i = 0; i < table->count; i++) {
        const hg_aabb *box = &table->rows[i].box;
        REQUIRE(isfinite(box->min_x) && isfinite(box->max_x) && box->min_x <= box->max_x);
        REQUIRE(isfinite(box->min_y) && isfinite(box->max_y) && box->min_y <= box->max_y);
        REQUIRE(table->has_frames ? isfinite(table->rows[i].frame) : table->rows[i].frame == 0);
        const char *layer = box_table_layer(table, i), *first = box_table_layer(table, 0);
        REQUIRE(same_layer(layer, layer) && same_layer(layer, first) == same_layer(first, layer));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char decimal_marks[] = {0, '.', ','};
    for (size_t i = 0; i < sizeof decimal_marks; i++) {
        box_table table;
        read_error error;
        if (box_table_parse((const char *)bytes, size, decimal_marks[i], &table, &error))
            check_rows(&table, size);
        else
            check_refusal(&table, &error, size);
        box_table_free(&table);
    }
    return 0;
}
