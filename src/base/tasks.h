/* Runs the shares of a job on the host's task runner, on a pool, or on the caller alone. */
#ifndef HGI_TASKS_H
#define HGI_TASKS_H

#include "base/memory.h"

typedef struct hgi_pool hgi_pool;

typedef struct {
    uint32_t threads;
    hg_task_runner runner;
    hgi_pool *pool;
} hgi_tasks;

/* The items [from, to). */
typedef struct {
    uint32_t from, to;
} hgi_range;

bool hgi_tasks_start(hgi_tasks *tasks, hgi_memory *memory, const hg_config *config);
void hgi_tasks_stop(hgi_tasks *tasks, hgi_memory *memory);

/* Calls task(job, i) for each i below `shares`, and waits. Tasks must not allocate. */
void hgi_tasks_run(const hgi_tasks *tasks, hg_task task, void *job, uint32_t shares);

/* How many shares to cut `count` items into, if fewer than `least` are not worth waking a thread.
 */
static inline uint32_t hgi_tasks_shares(const hgi_tasks *tasks, uint32_t count, uint32_t least)
{
    return HGI_MAX(1, HGI_MIN(tasks->threads, count / least));
}

static inline hgi_range hgi_share_of(uint32_t count, uint32_t share, uint32_t shares)
{
    if (shares == 1)
        return (hgi_range){0, count};
    return (hgi_range){(uint32_t)((uint64_t)count * share / shares),
                       (uint32_t)((uint64_t)count * (share + 1) / shares)};
}

/* Returns the value from before the addition. */
static inline uint32_t hgi_atomic_add(uint32_t *counter, uint32_t amount)
{
#ifdef _MSC_VER
    return (uint32_t)_InterlockedExchangeAdd((volatile long *)counter, (long)amount);
#else
    return __atomic_fetch_add(counter, amount, __ATOMIC_ACQ_REL);
#endif
}

static inline uint32_t hgi_atomic_read(const uint32_t *counter)
{
#ifdef _MSC_VER
    return (uint32_t)_InterlockedOr((volatile long *)counter, 0);
#else
    return __atomic_load_n(counter, __ATOMIC_ACQUIRE);
#endif
}

/* A lock that needs no setting up, for work that threads seldom ask for at once. Zero is open. */
typedef struct {
    uint32_t next_ticket, serving;
} hgi_ticket_lock;

void hgi_ticket_lock_take(hgi_ticket_lock *lock);

static inline void hgi_ticket_lock_release(hgi_ticket_lock *lock)
{
    hgi_atomic_add(&lock->serving, 1);
}

#endif
