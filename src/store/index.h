/* The trees over the bodies. They are a cache: a tree is built only for layers that are searched
 * often enough to pay for it, and no result depends on which there are. */
#ifndef HGI_INDEX_H
#define HGI_INDEX_H

#include "bvh/bvh.h"
#include "store/layers.h"

/* Layers that meet themselves and all the same others are a cohort: one sweep does for them all,
 * and they share a tree. It has the number of its lowest layer. */
typedef struct {
    uint8_t of_layer[HGI_LAYERS];
    uint32_t layers[HGI_LAYERS]; /* by cohort */
    uint32_t meets[HGI_LAYERS];  /* by layer, a mask of layers */
} hgi_cohorts;

/* Takes the cohort of the lowest of some layers out of them. */
static inline uint32_t hgi_take_cohort(const hgi_cohorts *cohorts, uint32_t *layers)
{
    uint32_t cohort = cohorts->of_layer[hgi_lowest_bit(*layers)];
    *layers &= ~cohorts->layers[cohort];
    return cohort;
}

/* How much each cohort is searched. Queries that find a step's tree worth having take out a lease:
 * the next steps build that tree as they sweep, and queries need not count until it runs out. */
typedef struct {
    uint8_t searches[HGI_LAYERS]; /* since the last step or great change, up to a tree's worth */
    uint8_t leases[HGI_LAYERS];   /* in steps */
    uint32_t idle_updates[HGI_LAYERS]; /* since its tree was last of use */
    uint32_t
        upset; /* a mask of those that have changed so much that the last step's tree is gone */
} hgi_demand;

/* All zero is empty, once it has been given its cohorts. */
typedef struct {
    hgi_cohorts cohorts;
    hgi_bvh bvh;
    hgi_demand demand;
    /* What has changed since the trees caught up, and on which layers. */
    hgi_bitset pending, departed;
    uint32_t pending_layers;
    uint32_t departures[HGI_LAYERS];
    /* Threads that query at once share all of this. They may search `ready_layers` as they please,
     * and take the lock for any other. */
    uint32_t ready_layers;
    hgi_ticket_lock lock;
    /* Scratch for as many proxies as there are bodies. */
    hgi_grid grid;
    hg_aabb *boxes;
    uint32_t *tags;
} hgi_index;

#endif
