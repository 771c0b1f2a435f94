/* A tile layer's global tile ids, in each encoding, whole or in chunks. */
#include "tiled.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

typedef enum { PLAIN, ZLIB, GZIP, ZSTD } compression;

typedef struct {
    hgl_reader *reader;
    bool is_base64;
    compression compression;
} encoding;

static const char SPACES[] = " \t\r\n";

/* ---- Decoding. Each returns how many tiles there are, and stops at one more than `room`. ---- */

static size_t read_list(hgl_reader *reader, const cJSON *item, uint32_t *codes, size_t room)
{
    size_t count = 0;
    for (; item && count < room && hgl_is_ok(reader); item = item->next)
        codes[count++] =
            (uint32_t)(cJSON_IsObject(item) ? hgl_whole(reader, item, "gid", 0, 0, UINT32_MAX)
                                            : hgl_whole_item(reader, item, "data", 0, UINT32_MAX));
    return count + (item != NULL);
}

static size_t read_csv(hgl_reader *reader, const char *text, uint32_t *codes, size_t room)
{
    size_t count = 0;
    for (char *end; *(text += strspn(text, SPACES)) && count < room; text = end + (*end == ',')) {
        unsigned long long code = strtoull(text, &end, 10);
        end += strspn(end, SPACES);
        if (*text < '0' || *text > '9' || code > UINT32_MAX || (*end && *end != ',')) {
            hgl_record(reader, HG_ERROR_FORMAT, "tile %lu of the CSV is \"%.*s\", which is no id",
                       (unsigned long)count + 1, (int)strcspn(text, ",\n"), text);
            break;
        }
        codes[count++] = (uint32_t)code;
    }
    return count + (*text != '\0');
}

static size_t decode_base64(hgl_reader *reader, const char *text, unsigned char *bytes)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t size = 0;
    for (uint32_t bits = 0, bit_count = 0; *text; text++) {
        const char *digit = strchr(DIGITS, *text);
        if (!digit && *text != '=' && !strchr(SPACES, *text))
            hgl_record(reader, HG_ERROR_FORMAT, "the data is not base64");
        if (!digit)
            continue;
        bits = bits << 6 | (uint32_t)(digit - DIGITS);
        bit_count += 6;
        if (bit_count >= 8)
            bytes[size++] = (unsigned char)(bits >> (bit_count -= 8));
    }
    return size;
}

/* These two count bytes, and write no more than `room`. */
static size_t inflate_bytes(hgl_reader *reader, const void *packed, size_t size, void *out,
                            size_t room)
{
    enum { EITHER_HEADER = 32 };
    z_stream stream = {
        .next_in = packed, .avail_in = (uInt)size, .next_out = out, .avail_out = (uInt)room};
    int result = inflateInit2(&stream, MAX_WBITS + EITHER_HEADER);
    result = result == Z_OK ? inflate(&stream, Z_FINISH) : result;
    bool has_more = result == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0;
    if (result != Z_STREAM_END && !has_more)
        hgl_record(reader, HG_ERROR_FORMAT, "the compressed data is damaged: %s",
                   stream.msg ? stream.msg : "it is cut short");
    inflateEnd(&stream);
    return stream.total_out + has_more;
}

static size_t unpack_zstd(hgl_reader *reader, const void *packed, size_t size, void *out,
                          size_t room)
{
    size_t result = ZSTD_decompress(out, room, packed, size);
    if (ZSTD_isError(result))
        hgl_record(reader, HG_ERROR_FORMAT, "the compressed data is damaged, or too long: %s",
                   ZSTD_getErrorName(result));
    return result;
}

/* The ids are little-endian, as the library's processors are. */
static size_t read_base64(const encoding *how, const char *text, uint32_t *codes, size_t room)
{
    hgl_pool pool = {0};
    size_t room_bytes = room * sizeof *codes;
    unsigned char *bytes = hgl_take(how->reader, &pool, strlen(text), 1);
    size_t size = bytes ? decode_base64(how->reader, text, bytes) : 0;
    if (how->compression != PLAIN)
        size = (how->compression == ZSTD ? unpack_zstd : inflate_bytes)(how->reader, bytes, size,
                                                                        codes, room_bytes);
    else if (bytes && size == room_bytes)
        memcpy(codes, bytes, size);
    hgl_free_pool(&pool);
    return size > room_bytes ? room + 1 : size / sizeof *codes;
}

static bool read_codes(const encoding *how, const cJSON *node, hgl_pool *pool, hgl_grid *grid)
{
    hgl_reader *reader = how->reader;
    if (!hgl_take_codes(reader, pool, grid))
        return false;
    const char *text = cJSON_GetStringValue(hgl_member(node, "data"));
    size_t room = (size_t)grid->columns * grid->rows;
    size_t count = !text ? read_list(reader, hgl_first(reader, node, "data"), grid->codes, room)
                   : how->is_base64 ? read_base64(how, text, grid->codes, room)
                                    : read_csv(reader, text, grid->codes, room);
    if (count != room)
        hgl_record(reader, HG_ERROR_FORMAT, "the data has too %s tiles for %u columns and %u rows",
                   count > room ? "many" : "few", (unsigned)grid->columns, (unsigned)grid->rows);
    return hgl_is_ok(reader);
}

/* ---- Chunks ---- */

static hgl_grid frame_of(hgl_reader *reader, const cJSON *node)
{
    hgl_grid grid = {0};
    grid.column = hgl_whole(reader, node, "x", 0, -HG_MAX_COORDINATE, HG_MAX_COORDINATE);
    grid.row = hgl_whole(reader, node, "y", 0, -HG_MAX_COORDINATE, HG_MAX_COORDINATE);
    grid.columns = (uint32_t)hgl_whole(reader, node, "width", HGL_REQUIRED, 0, INT32_MAX);
    grid.rows = (uint32_t)hgl_whole(reader, node, "height", HGL_REQUIRED, 0, INT32_MAX);
    return grid;
}

/* Chunks share one tile map, unless that would be vast and almost empty. */
static bool finds_frame_for_chunks(hgl_reader *reader, const cJSON *layer, hgl_grid *all)
{
    const double small_area = 1 << 20, sparsest = 16;
    hgl_point low = {HUGE_VAL, HUGE_VAL}, high = {-HUGE_VAL, -HUGE_VAL};
    double used = 0;
    const cJSON *node;
    HGL_EACH(reader, node, layer, "chunks") {
        hgl_grid chunk = frame_of(reader, node);
        hgl_point at = {(double)chunk.column, (double)chunk.row};
        low = (hgl_point){fmin(low.x, at.x), fmin(low.y, at.y)};
        high = (hgl_point){fmax(high.x, at.x + chunk.columns), fmax(high.y, at.y + chunk.rows)};
        used += (double)chunk.columns * chunk.rows;
    }
    hgl_point size = {high.x - low.x, high.y - low.y};
    if (used == 0 || fmax(size.x, size.y) > HG_MAX_TILEMAP_SIDE ||
        size.x * size.y > fmax(small_area, sparsest * used))
        return false;
    *all = (hgl_grid){(int64_t)low.x, (int64_t)low.y, (uint32_t)size.x, (uint32_t)size.y, NULL};
    return true;
}

static void copy_chunk(const hgl_grid *chunk, const hgl_grid *all)
{
    uint32_t *corner =
        all->codes + (chunk->row - all->row) * all->columns + (chunk->column - all->column);
    for (uint32_t row = 0; row < chunk->rows; row++)
        memcpy(corner + row * all->columns, chunk->codes + row * chunk->columns,
               chunk->columns * sizeof *corner);
}

/* Copies a chunk or a whole layer into `all`, or if that has no codes adds it by itself. */
static void read_block(const encoding *how, const cJSON *node, const hgl_tile_layer *layer,
                       const hgl_grid *all)
{
    hgl_pool pool = {0};
    hgl_grid block = frame_of(how->reader, node);
    if (read_codes(how, node, &pool, &block)) {
        if (!all->codes)
            hgl_add_grid(how->reader, layer, &block);
        else if (block.columns > 0 && block.rows > 0)
            copy_chunk(&block, all);
    }
    hgl_free_pool(&pool);
}

bool hgl_add_tile_layer(const hgl_map *map, const cJSON *node, const hgl_tile_layer *layer)
{
    static const char *const ENCODINGS[] = {"csv", "base64", NULL};
    static const char *const COMPRESSIONS[] = {"", "zlib", "gzip", "zstd", NULL};
    hgl_reader *reader = map->reader;
    encoding how = {.reader = reader, .is_base64 = hgl_choice(reader, node, "encoding", ENCODINGS)};
    how.compression = hgl_choice(reader, node, "compression", COMPRESSIONS);
    hgl_pool pool = {0};
    hgl_grid all = {0};
    const cJSON *chunk;
    bool has_chunks =
        hgl_member(node, "chunks") || hgl_is_true(hgl_member(map->document->root, "infinite"));
    if (hgl_member(node, "data") || !has_chunks)
        read_block(&how, node, layer, &all);
    if (finds_frame_for_chunks(reader, node, &all))
        hgl_take_codes(reader, &pool, &all);
    HGL_EACH(reader, chunk, node, "chunks") {
        hgl_grid frame = frame_of(reader, chunk);
        size_t mark = hgl_enter(reader, "the chunk at column %ld, row %ld", (long)frame.column,
                                (long)frame.row);
        read_block(&how, chunk, layer, &all);
        hgl_leave(reader, mark);
    }
    if (all.codes && hgl_is_ok(reader))
        hgl_add_grid(reader, layer, &all);
    hgl_free_pool(&pool);
    return hgl_is_ok(reader);
}
