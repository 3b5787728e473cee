#include "content/model/morph.h"

#include "base/heap.h"

bool model_add_morph(Model *model, MorphTarget morph, uint32_t *target, Error *error) {
    if (model->morphs.count == MODEL_MOST_MORPHS)
        return error_set(error, "it has more than %d morph targets", MODEL_MOST_MORPHS);
    *target = model->morphs.count;
    morph.name = heap_string(morph.name);
    array_push(NULL, &model->morphs, morph);
    return true;
}

bool model_add_delta(Model *model, MorphDelta delta, Error *error) {
    if (vec3_is_zero(delta.position) && vec3_is_zero(delta.normal)) return true;
    if (!vec3_within(delta.position, 1e12f) || !vec3_within(delta.normal, 1e12f))
        return error_set(error, "its morph target \"%s\" is not a number, or moves too far",
                         model->morphs.items[delta.target].name);
    if (model->deltas.count == MODEL_MOST_DELTAS)
        return error_set(error, "its morph targets move more than %d vertices between them",
                         MODEL_MOST_DELTAS);
    array_push(NULL, &model->deltas, delta);
    return true;
}

void clip_sample_morphs(const Clip *clip, float seconds, uint32_t first, uint32_t end,
                        float *weights) {
    for (uint32_t i = 0; i < clip->morphs.count; i++) {
        const MorphChannel *morph = &clip->morphs.items[i];
        if (morph->channel.node >= first && morph->channel.node < end)
            weights[morph->target] = channel_sample(&morph->channel, seconds).x;
    }
}
