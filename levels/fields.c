#include "fields.h"

#include <string.h>

const cJSON *hgl_member(const cJSON *node, const char *key)
{
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(node, key);
    return cJSON_IsNull(item) ? NULL : item;
}

const cJSON *hgl_first(hgl_reader *reader, const cJSON *node, const char *key)
{
    const cJSON *list = hgl_member(node, key);
    if (list && !cJSON_IsArray(list))
        hgl_record(reader, HG_ERROR_FORMAT,
                   "\"%s\" must be an array. If the file is old, save it in a newer editor", key);
    return list && hgl_is_ok(reader) ? list->child : NULL;
}

const char *hgl_text(hgl_reader *reader, const cJSON *node, const char *key)
{
    const cJSON *item = hgl_member(node, key);
    if (item && cJSON_IsString(item))
        return item->valuestring;
    if (item)
        hgl_record(reader, HG_ERROR_FORMAT, "\"%s\" must be text", key);
    return "";
}

bool hgl_has_text(const cJSON *node, const char *key, const char *text)
{
    const char *found = cJSON_GetStringValue(hgl_member(node, key));
    return found && strcmp(found, text) == 0;
}

int hgl_choice(hgl_reader *reader, const cJSON *node, const char *key, const char *const *words)
{
    const char *text = hgl_text(reader, node, key);
    for (int i = 0; words[i]; i++)
        if (!*text || strcmp(text, words[i]) == 0)
            return i;
    if (hgl_is_ok(reader)) {
        hgl_record(reader, HG_ERROR_FORMAT, "\"%s\" is \"%.40s\", and must be one of", key, text);
        for (int i = 0; words[i]; i++)
            hgl_explain(reader, "%s \"%s\"", i ? "," : "", words[i]);
    }
    return 0;
}

double hgl_scan_number(const char **text, const char *end)
{
    *text += strspn(*text, " \t\r\n");
    if (**text != '-' && (**text < '0' || **text > '9'))
        return NAN;
    cJSON *parsed = cJSON_ParseWithLengthOpts(*text, (size_t)(end - *text) + 1, text, false);
    double value = parsed ? parsed->valuedouble : NAN;
    cJSON_Delete(parsed);
    return value;
}

double hgl_value_of(const cJSON *item)
{
    const char *text = cJSON_GetStringValue(item);
    if (!text)
        return cJSON_GetNumberValue(item);
    double value = hgl_scan_number(&text, strchr(text, '\0'));
    return *text ? NAN : value;
}

static void reject_number(hgl_reader *reader, const cJSON *item, const char *what, const char *kind,
                          double least, double most)
{
    if (!item)
        hgl_record(reader, HG_ERROR_FORMAT, "\"%s\" is missing", what);
    if (!hgl_is_ok(reader))
        return;
    hgl_record(reader, HG_ERROR_FORMAT, "\"%s\" must be a %s from %.0f to %.0f", what, kind, least,
               most);
    if (cJSON_IsString(item))
        hgl_explain(reader, ", not \"%.40s\"", item->valuestring);
    else if (cJSON_IsNumber(item))
        hgl_explain(reader, ", not %.12g", item->valuedouble);
}

double hgl_item_within(hgl_reader *reader, const cJSON *item, const char *what, double least,
                       double most)
{
    double value = hgl_value_of(item);
    if (value >= least && value <= most)
        return value;
    reject_number(reader, item, what, "number", least, most);
    return least;
}

int64_t hgl_whole_item(hgl_reader *reader, const cJSON *item, const char *what, int64_t least,
                       int64_t most)
{
    double value = hgl_value_of(item);
    if (value >= (double)least && value <= (double)most && value == floor(value))
        return (int64_t)value;
    reject_number(reader, item, what, "whole number", (double)least, (double)most);
    return least;
}

static double number_from(hgl_reader *reader, const cJSON *node, const char *key, double otherwise,
                          double least)
{
    const cJSON *item = hgl_member(node, key);
    return item || isnan(otherwise) ? hgl_item_within(reader, item, key, least, HG_MAX_COORDINATE)
                                    : otherwise;
}

double hgl_number(hgl_reader *reader, const cJSON *node, const char *key, double otherwise)
{
    return number_from(reader, node, key, otherwise, -HG_MAX_COORDINATE);
}

double hgl_size(hgl_reader *reader, const cJSON *node, const char *key, double otherwise)
{
    return number_from(reader, node, key, otherwise, 0);
}

int64_t hgl_whole(hgl_reader *reader, const cJSON *node, const char *key, double otherwise,
                  int64_t least, int64_t most)
{
    const cJSON *item = hgl_member(node, key);
    return item || isnan(otherwise) ? hgl_whole_item(reader, item, key, least, most)
                                    : (int64_t)otherwise;
}

bool hgl_is_spelt(const char *text, const char *word)
{
    while (*word && (*text | ('a' - 'A')) == *word)
        text++, word++;
    return !*text && !*word;
}

bool hgl_is_true(const cJSON *item)
{
    const char *text = cJSON_GetStringValue(item);
    return cJSON_IsTrue(item) || (text && hgl_is_spelt(text, "true")) || hgl_value_of(item) == 1;
}
