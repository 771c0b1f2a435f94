/* What a world should hold, kept in the plainest way: no index, and nothing carried over. */
#ifndef TESTS_MODEL_H
#define TESTS_MODEL_H

#include "figure.h"

enum { MAX_MODEL_WATCHES = 160 };

/* Plain data: `def.shape.points` is NULL unless the shape has many pieces, and model_shape supplies
 * it. */
typedef struct {
    hg_body handle;
    hg_body_def def;
    float points[2 * HG_MAX_POLYGON_POINTS];
    float weight;
    float origin_x, origin_y; /* where its sweep starts, if `has_moved` */
    bool has_moved, is_removed, was_stepped, is_map;
    uint32_t removed_at_step;
    uint32_t columns, rows, type_count; /* of a tile map, whose `def` is the box that it covers */
} model_body;

typedef struct {
    hg_watch handle;
    uint32_t layers_a, layers_b, flags;
    hg_watch twin;  /* with HG_WATCH_FIRST, a sorted watch that lacks that flag */
    hg_pair *pairs; /* of the last step, ascending */
    uint32_t pair_count;
} model_watch;

typedef struct {
    bool touching;
    model_body *bodies; /* all that ever were, in the order of adding */
    uint32_t count, room, living, steps;
    model_watch watches[MAX_MODEL_WATCHES];
    uint32_t watch_count;
} model;

void model_free(model *state);
void model_copy(model *to, const model *from);

/* Pointers to bodies hold until the next is added. */
model_body *model_add(model *state, hg_body handle, const hg_body_def *def);
void model_remove(model *state, model_body *body);
void model_set_shape(model_body *body, const hg_shape *shape);
void model_move(const model *state, model_body *body, float x, float y);
void model_shift(model *state, float dx, float dy);

hg_shape model_shape(const model_body *body);
figure model_figure(const model_body *body);
uint32_t model_layer(const model_body *body);
/* If not, the model does not predict its exact tests, and the worlds must only agree. */
bool model_is_convex(const model_body *body);
bool model_is_active(const model_body *body);
bool model_is_sorted(const model_watch *watch);
bool model_filter_takes(const hg_filter *filter, const model_body *body);

/* Requires a world's bodies to read as the model's do. */
void model_check_body(const model *state, const model_body *body, const hg_world *world);

/* Requires the arrays of a world that has just stepped to be right, and then steps the model. */
void model_step(model *state, const hg_world *world);

#endif
