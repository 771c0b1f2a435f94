/* No world and no handles: an array of boxes goes in, and pairs of indexes come out. */
#include <hitgrid.h>
#include <stdio.h>

int main(void)
{
    /* Each is min_x, min_y, max_x, max_y. The last only touches the first, which is no overlap. */
    const hg_aabb boxes[] = {{0, 0, 10, 10}, {5, 5, 15, 15}, {12, 12, 20, 20}, {-10, 0, 0, 10}};

    /* Keep one from frame to frame: it reuses its memory. */
    hg_broadphase *broadphase = hg_broadphase_create(NULL);
    if (!broadphase)
        return 1;
    const hg_pair *pairs;
    uint32_t count;
    hg_status status = hg_broadphase_pairs(broadphase, boxes, 4, &pairs, &count);
    if (status == HG_OK) {
        for (uint32_t i = 0; i < count; i++)
            printf("%u overlaps %u\n", (unsigned)pairs[i].a, (unsigned)pairs[i].b);
    } else {
        fprintf(stderr, "%s\n", hg_broadphase_error(broadphase));
    }
    hg_broadphase_destroy(broadphase);
    return status != HG_OK;
}

/* Output:
0 overlaps 1
1 overlaps 2
*/
