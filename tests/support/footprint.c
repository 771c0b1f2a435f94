#include "footprint.h"

#include "require.h"

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HEAP_BYTES = 1 << 30 };

/* Blocks are never reused until all are released. The pages are locked at the start of a count, and
 * each is opened by the fault of its first use. */
static struct {
    char *start;
    size_t page, used, blocks;
    volatile sig_atomic_t opened;
    struct sigaction former[2];
} heap;

static const int faults[] = {SIGSEGV, SIGBUS};

static void *allocate_pages(void *context, size_t bytes)
{
    (void)context;
    char *block = heap.start + heap.used;
    heap.used += (bytes + heap.page - 1) / heap.page * heap.page;
    heap.blocks++;
    REQUIRE(heap.used <= HEAP_BYTES);
    return block;
}

static void release_pages(void *context, void *block, size_t bytes)
{
    (void)context, (void)block, (void)bytes;
    if (--heap.blocks == 0)
        heap.used = 0;
}

hg_world *new_counted_world(void)
{
    if (!heap.start) {
        heap.page = (size_t)sysconf(_SC_PAGESIZE);
        heap.start = mmap(NULL, HEAP_BYTES, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        REQUIRE(heap.start != MAP_FAILED);
    }
    hg_world *world = hg_world_create(
        &(hg_config){.allocator = {.allocate = allocate_pages, .release = release_pages}});
    REQUIRE(world);
    return world;
}

static void open_page(int signal_number, siginfo_t *fault, void *context)
{
    (void)signal_number, (void)context;
    uintptr_t offset = (uintptr_t)fault->si_addr - (uintptr_t)heap.start;
    REQUIRE(offset < heap.used);
    REQUIRE(!mprotect(heap.start + offset - offset % heap.page, heap.page, PROT_READ | PROT_WRITE));
    heap.opened++;
}

void start_footprint(void)
{
    struct sigaction counter = {.sa_flags = SA_SIGINFO};
    counter.sa_sigaction = open_page;
    for (int i = 0; i < 2; i++)
        REQUIRE(!sigaction(faults[i], &counter, &heap.former[i]));
    heap.opened = 0;
    REQUIRE(!mprotect(heap.start, HEAP_BYTES, PROT_NONE));
}

uint32_t end_footprint(void)
{
    REQUIRE(!mprotect(heap.start, HEAP_BYTES, PROT_READ | PROT_WRITE));
    for (int i = 0; i < 2; i++)
        REQUIRE(!sigaction(faults[i], &heap.former[i], NULL));
    REQUIRE(heap.opened > 0);
    return (uint32_t)heap.opened;
}
