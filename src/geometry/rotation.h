/* Sine and cosine that are the same bits on every platform. */
#ifndef HGI_ROTATION_H
#define HGI_ROTATION_H

#include "geometry/vector.h"

typedef struct {
    float cosine, sine;
} hgi_rotation;

/* Takes any finite angle. Below 1024 radians, the float nearest to a multiple of a quarter turn
 * gives that turn exactly. */
hgi_rotation hgi_rotation_of(float angle);

HGI_INLINE hgi_vec hgi_rotate(hgi_rotation rotation, hgi_vec vector)
{
    return hgi_vec_of(rotation.cosine * vector.x - rotation.sine * vector.y,
                      rotation.sine * vector.x + rotation.cosine * vector.y);
}

#endif
