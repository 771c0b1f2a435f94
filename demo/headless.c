#include "headless.h"

#include "figures.h"
#include "forecast.h"
#include "game/clock.h"
#include "report.h"

static const double longest_tick_seconds = 20, quiet_seconds = 3;

static bool accept_method(const flags *chosen)
{
    double seconds = 0;
    if (chosen->method == HG_METHOD_GRID)
        return true;
    hg_status status = forecast_seconds(chosen->method, chosen->count, &seconds);
    if (status != HG_OK)
        return report("%s", hg_status_text(status));
    return seconds <= longest_tick_seconds ||
           report("%s is too slow for %s bodies: about %s a frame. Lower --count, or choose "
                  "another --method",
                  hg_method_name(chosen->method), figure_count(chosen->count).text,
                  figure_duration(seconds).text);
}

bool headless_play(session *current, const flags *chosen)
{
    if (!accept_method(chosen))
        return false;
    uint32_t frames = chosen->frames ? chosen->frames : DEFAULT_HEADLESS_FRAMES;
    session_start(current, chosen->scene, chosen->count);
    const game *play = &current->game;
    double start = clock_seconds(), next_word = quiet_seconds;
    while (play->ticks < frames && play->failure == HG_OK) {
        session_tick(current, NULL);
        double spent = clock_seconds() - start;
        if (spent > next_word && play->ticks < frames) {
            report("frame %u of %u with %s: about %s to go", play->ticks, frames,
                   hg_method_name(chosen->method),
                   figure_duration(spent / play->ticks * (frames - play->ticks)).text);
            next_word = 2 * spent;
        }
    }
    return true;
}
