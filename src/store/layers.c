#include "store/layers.h"

bool hgi_layers_reserve(hgi_layers *layers, hgi_memory *memory, uint32_t slots)
{
    /* Counted in words, since the least array of whole rows would be most of a small world. */
    return hgi_ensure(memory, &layers->words, slots / 64 * HGI_LAYERS, sizeof(uint64_t),
                      HGI_KEEP_AND_ZERO_THE_REST) &&
           hgi_ensure(memory, &layers->blocks, (slots / HGI_BLOCK_BITS + 1) * HGI_LAYERS,
                      sizeof(uint64_t), HGI_KEEP_AND_ZERO_THE_REST);
}

void hgi_layers_release(hgi_layers *layers, hgi_memory *memory)
{
    hgi_release(memory, layers->words);
    hgi_release(memory, layers->blocks);
}

/* Makes `to` as `from` is, or with NULL empty, wherever `guide` has any. */
static void overwrite(hgi_layers *to, const hgi_layers *from, const hgi_layers *guide,
                      hgi_range blocks)
{
    for (uint32_t rest = guide->totals.used; rest; rest &= rest - 1) {
        uint32_t layer = hgi_lowest_bit(rest);
        for (uint32_t block = blocks.from; block < blocks.to; block++) {
            for (uint64_t words = guide->blocks[block][layer]; words; words &= words - 1) {
                uint32_t word = block * 64 + hgi_lowest_bit(words);
                to->words[word][layer] = from ? from->words[word][layer] : 0;
            }
            to->blocks[block][layer] = from ? from->blocks[block][layer] : 0;
        }
    }
}

void hgi_layers_copy(hgi_layers *to, hgi_range to_blocks, const hgi_layers *from,
                     hgi_range from_blocks)
{
    overwrite(to, NULL, to, to_blocks);
    overwrite(to, from, from, from_blocks);
    to->totals = from->totals;
}
