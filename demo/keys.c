#include "keys.h"

#include "game/walk.h"

enum { LEFT, RIGHT, UP, DOWN, ACTION, BUTTON_COUNT };

/* By place, so that WASD is the same shape on every layout. */
static const SDL_Scancode buttons[BUTTON_COUNT][2] = {
    [LEFT] = {SDL_SCANCODE_LEFT, SDL_SCANCODE_A},
    [RIGHT] = {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D},
    [UP] = {SDL_SCANCODE_UP, SDL_SCANCODE_W},
    [DOWN] = {SDL_SCANCODE_DOWN, SDL_SCANCODE_S},
    [ACTION] = {SDL_SCANCODE_SPACE, SDL_SCANCODE_SPACE},
};

static bool is_button(SDL_Scancode place)
{
    for (int i = 0; i < BUTTON_COUNT; i++)
        if (buttons[i][0] == place || buttons[i][1] == place)
            return true;
    return false;
}

static void wish_for_count(wishes *wanted, uint32_t count)
{
    count = SDL_max(1, SDL_min(count, wanted->scene->max_count));
    wanted->restart |= count != wanted->count;
    wanted->count = count;
}

static void wish_for_scene(wishes *wanted, const scene *which)
{
    wanted->scene = which;
    wanted->count = which->default_count;
    wanted->restart = true;
}

static void press_command(SDL_Keycode key, session *current, wishes *wanted)
{
    if (key == SDLK_PLUS || key == SDLK_EQUALS || key == SDLK_KP_PLUS)
        wish_for_count(wanted, wanted->count * 2);
    else if (key == SDLK_MINUS || key == SDLK_KP_MINUS)
        wish_for_count(wanted, wanted->count / 2);
    else if (key == SDLK_m)
        wanted->method = (wanted->method + 1) % METHOD_COUNT;
    else if (key == SDLK_v && walk_get_level())
        wish_for_scene(wanted, wanted->scene == &side_scene ? &above_scene : &side_scene);
    current->with_overlay ^= key == SDLK_o;
    current->paused ^= key == SDLK_p;
    current->self_play ^= key == SDLK_t;
    wanted->restart |= key == SDLK_r;
    wanted->quit |= key == SDLK_ESCAPE;
}

void keys_press(const SDL_KeyboardEvent *key, session *current, wishes *wanted, taps *tapped)
{
    SDL_Scancode place = key->keysym.scancode;
    if (key->repeat)
        return;
    if (place >= SDL_SCANCODE_1 && place < SDL_SCANCODE_1 + SCENE_COUNT) {
        wish_for_scene(wanted, scenes[place - SDL_SCANCODE_1]);
    } else if (!is_button(place)) {
        press_command(key->keysym.sym, current, wanted);
    } else if (current->self_play && wanted->scene->pilot) {
        /* The player gets a fresh game, not the pilot's leavings. */
        current->self_play = false;
        wanted->restart = true;
    } else {
        tapped->keys[place] = true;
    }
}

controls keys_controls(taps *tapped)
{
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    bool down[BUTTON_COUNT] = {false};
    for (int i = 0; i < BUTTON_COUNT; i++)
        for (int j = 0; j < 2; j++)
            down[i] |= held[buttons[i][j]] || tapped->keys[buttons[i][j]];
    *tapped = (taps){0};
    return (controls){.move_x = (float)(down[RIGHT] - down[LEFT]),
                      .move_y = (float)(down[DOWN] - down[UP]),
                      .action = down[ACTION]};
}
