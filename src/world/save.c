/* A world as bytes: the header, the sections and the checksum of docs/saving.md. */
#include "world/world.h"

enum { FORMAT_VERSION = 1 };
enum { SETTINGS, SLOTS, BODIES, TILEMAPS, WATCHES, WARM_STARTS, SECTIONS };

/* One whose first letter is small may be left out, and is passed over by a release that lacks it.
 */
static const char SECTION_NAMES[SECTIONS][5] = {"CONF", "SLOT", "BODY", "MAPS", "WTCH", "warm"};
static const char SIGNATURE[8] = "hitgrid";

/* A count of bytes is two words, so that nothing needs more than a word's alignment. */
typedef struct {
    char signature[8];
    uint32_t version, size[2];
} file_head;

typedef struct {
    char name[4];
    uint32_t size[2];
} section_head;

typedef struct {
    uint64_t sum, sum_of_sums;
} checksum;

static checksum checksum_of(const char *bytes, size_t size)
{
    checksum sums = {0, 0};
    HGI_UNROLL
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, bytes + at, sizeof word);
        sums.sum_of_sums += sums.sum += word;
    }
    return sums;
}

static void split_size(uint64_t size, uint32_t words[2])
{
    memcpy(words, &size, sizeof size);
}

static uint64_t joined_size(const uint32_t words[2])
{
    return (uint64_t)words[1] << 32 | words[0];
}

/* ---- Saving ---- */

static void write_contents(const hg_world *world, int section, hgi_writer *writer)
{
    void (*const of_store[])(const hgi_store *, hgi_writer *) = {
        hgi_save_settings, hgi_save_slots, hgi_save_bodies, hgi_save_tilemaps};
    if (section == WARM_STARTS)
        hgi_save_warm_starts(&world->crowds, &world->store, writer);
    else if (section == WATCHES)
        hgi_save_watches(&world->pairs, writer);
    else
        of_store[section](&world->store, writer);
}

/* With no `out`, it only counts. Returns the size. */
static size_t write_world(const hg_world *world, char *out)
{
    hgi_writer writer = {out, sizeof(file_head)};
    for (int section = 0; section < SECTIONS; section++) {
        section_head head;
        char *room = hgi_claim(&writer, sizeof head);
        size_t start = writer.size;
        write_contents(world, section, &writer);
        memcpy(head.name, SECTION_NAMES[section], sizeof head.name);
        split_size(writer.size - start, head.size);
        if (room)
            memcpy(room, &head, sizeof head);
    }
    if (out) {
        file_head head = {.version = FORMAT_VERSION};
        memcpy(head.signature, SIGNATURE, sizeof SIGNATURE);
        split_size(writer.size + sizeof(checksum), head.size);
        memcpy(out, &head, sizeof head);
        checksum sums = checksum_of(out, writer.size);
        memcpy(out + writer.size, &sums, sizeof sums);
    }
    return writer.size + sizeof(checksum);
}

hg_status hg_world_save(const hg_world *world, void *out, size_t capacity, size_t *size)
{
    if (!world || !size || (capacity > 0 && !out))
        return HG_ERROR_ARGUMENT;
    *size = write_world(world, NULL);
    if (*size > capacity)
        return HG_ERROR_CAPACITY;
    write_world(world, out);
    return HG_OK;
}

/* ---- Loading ---- */

/* It reads bytes of any alignment. */
static bool is_intact(const hgi_reader *file)
{
    file_head head;
    checksum stated;
    if (file->left > 0 && memcmp(file->at, SIGNATURE, HGI_MIN(file->left, sizeof SIGNATURE)) != 0)
        return HGI_REJECT(file, "they are not a saved world");
    if (file->left < sizeof head + sizeof stated)
        return HGI_REJECT(file, "they are cut short");
    memcpy(&head, file->at, sizeof head);
    if (head.version > FORMAT_VERSION) {
        hgi_fail(file->context, HG_ERROR_VERSION, file->call,
                 "bytes: their format is version %u, and this release reads up to %d",
                 (unsigned)head.version, FORMAT_VERSION);
        return false;
    }
    unsigned long long size = joined_size(head.size), given = file->left;
    if (size != given)
        return HGI_REJECT(file, "they are %s: there are %llu, and the header says %llu",
                          size > given ? "cut short" : "too many", given, size);
    size_t summed = file->left - sizeof stated;
    memcpy(&stated, file->at + summed, sizeof stated);
    checksum sums = checksum_of(file->at, summed - summed % sizeof(uint32_t));
    if (sums.sum != stated.sum || sums.sum_of_sums != stated.sum_of_sums)
        return HGI_REJECT(file, "they are damaged: the checksum is wrong");
    return (head.version > 0 && summed % sizeof(uint32_t) == 0) ||
           HGI_REJECT(file, "the header is impossible");
}

static bool may_be_left_out(const char *name)
{
    return name[0] >= 'a' && name[0] <= 'z';
}

static bool find_sections(hgi_reader file, hgi_reader sections[SECTIONS])
{
    file.at += sizeof(file_head);
    file.left -= sizeof(file_head) + sizeof(checksum);
    for (int section = 0; section < SECTIONS; section++)
        sections[section] = (hgi_reader){NULL, 0, file.context, file.call};
    for (section_head head; file.left > 0;) {
        const void *contents;
        if (!HGI_READ(&file, head) ||
            !hgi_take(&file, HGI_MIN(joined_size(head.size), file.left + 1), 1, &contents))
            return false;
        int section = 0;
        while (section < SECTIONS &&
               memcmp(head.name, SECTION_NAMES[section], sizeof head.name) != 0)
            section++;
        if (section == SECTIONS && may_be_left_out(head.name))
            continue;
        if (section == SECTIONS || sections[section].at)
            return HGI_REJECT(&file, "a section is unknown, or comes twice");
        sections[section].at = contents;
        sections[section].left = (size_t)joined_size(head.size);
    }
    for (int section = 0; section < SECTIONS; section++)
        if (!sections[section].at && !may_be_left_out(SECTION_NAMES[section]))
            return HGI_REJECT(&file, "the section %s is missing", SECTION_NAMES[section]);
    return true;
}

static hg_status load_intact(hg_world *world, hgi_reader file)
{
    hgi_store *store = &world->store;
    hgi_memory *memory = &store->context.memory;
    hgi_reader sections[SECTIONS];
    if (!find_sections(file, sections))
        return HG_ERROR_FORMAT;
    hgi_saved_store bodies = {sections[SETTINGS], sections[SLOTS], sections[BODIES],
                              .maps = sections[TILEMAPS]};
    hgi_saved_pairs watches = {.watches = sections[WATCHES]};
    if (!hgi_check_saved_store(&bodies) || !hgi_check_saved_watches(&watches, &bodies) ||
        !hgi_check_saved_warm_starts(sections[WARM_STARTS], &bodies.slots))
        return HG_ERROR_FORMAT;
    if (!hgi_store_reserve_load(store, &bodies) ||
        !hgi_pairs_reserve_reports(&world->pairs, memory, watches.count, watches.bytes) ||
        !hgi_crowds_reserve_warm_starts(&world->crowds, memory,
                                        sections[WARM_STARTS].left ? bodies.slots.end : 0))
        return hgi_fail(&store->context, HG_ERROR_MEMORY, file.call, NULL);
    hgi_store_load(store, &bodies);
    hgi_pairs_load(&world->pairs, store, &watches);
    hgi_crowds_load(&world->crowds, store, sections[WARM_STARTS]);
    return HG_OK;
}

hg_status hg_world_load(hg_world *world, const void *bytes, size_t size)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    hgi_context *context = &world->store.context;
    hgi_reader file = {bytes, size, context, __func__};
    if (!bytes && size > 0)
        return hgi_fail(context, HG_ERROR_ARGUMENT, __func__, "bytes");
    if (!is_intact(&file))
        return context->error_status;
    if ((uintptr_t)bytes % sizeof(uint32_t) == 0)
        return load_intact(world, file);
    /* Points and tiles are used where they lie. */
    char *aligned = hgi_allocate(&context->memory, size);
    if (!aligned)
        return hgi_fail(context, HG_ERROR_MEMORY, __func__, NULL);
    hgi_copy_bytes(aligned, bytes, size);
    file.at = aligned;
    hg_status status = load_intact(world, file);
    hgi_release(&context->memory, aligned);
    return status;
}
