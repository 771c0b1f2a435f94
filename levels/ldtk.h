/* An LDtk project: its worlds, their levels, and the IntGrid values, tiles and entities in those.
 */
#ifndef HGL_LDTK_H
#define HGL_LDTK_H

#include "bodies.h"
#include "document.h"

typedef struct {
    hgl_reader *reader;
    const hgl_document *document;
    const cJSON *definitions;
    uint32_t entity_count;
} hgl_project;

bool hgl_read_ldtk(hgl_reader *reader, const hgl_document *document);

/* So that a rule may name what the project defines, and the chosen levels lack. */
void hgl_list_definitions(const hgl_project *project);

void hgl_read_ldtk_layer(hgl_project *project, const cJSON *node, hgl_point level_corner);

#endif
