/* The rows that the options choose, laid out as one search for each frame. */
#ifndef CLI_SCENES_H
#define CLI_SCENES_H

#include "options.h"
#include "reader/box_table.h"

/* A run of a scene_list's boxes. Between two layers, the first layer's come first. */
typedef struct {
    double frame;
    uint32_t start, count, first_layer_count;
} scene;

typedef struct {
    scene *scenes; /* Ascending by frame. */
    hg_aabb *boxes;
    uint32_t *rows; /* The data row of each box: ascending within a scene's layer. */
    uint32_t scene_count, box_count;
    bool has_frames, two_layers;
} scene_list;

/* These report why they fail. The list must be freed either way. */
bool scenes_choose(const box_table *table, const options *chosen, scene_list *list);
bool scenes_sample(const scene_list *whole, uint32_t one_in, scene_list *sample);

void scenes_free(scene_list *list);

typedef struct {
    char text[32];
} frame_label;

/* A frame's number, in no more digits than it takes to tell it from others. */
frame_label frame_label_of(double frame);

#endif
