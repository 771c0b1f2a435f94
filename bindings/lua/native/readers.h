/* The calls that give a pointer, as calls that copy. Outside compiled code, LuaJIT allocates a box
 * for every pointer that it is handed, which would be garbage in each frame. */
#ifndef HITGRID_LUA_READERS_H
#define HITGRID_LUA_READERS_H

#include <hitgrid.h>

/* Each returns 1 and copies the entry at `index` of a watch's array, or returns 0 past its end. */
HG_API int32_t hg_lua_read_pair(const hg_world *world, hg_watch watch, uint32_t index,
                                hg_pair *pair);
HG_API int32_t hg_lua_read_entered(const hg_world *world, hg_watch watch, uint32_t index,
                                   hg_pair *pair);
HG_API int32_t hg_lua_read_exited(const hg_world *world, hg_watch watch, uint32_t index,
                                  hg_pair *pair);
HG_API int32_t hg_lua_read_contact(const hg_world *world, hg_watch watch, uint32_t index,
                                   hg_contact *contact);

/* Copies what a broad phase left in `*pairs` to `indexes`, as a, b, a, b, ... */
HG_API void hg_lua_read_found(const hg_pair *const *pairs, uint32_t count, uint32_t *indexes);

#endif
