#include "render/scene/morph_weights.h"

#include "base/heap.h"
#include "content/model/morph.h"
#include "sim/animation/animation.h"

#include <stdlib.h>
#include <string.h>

bool model_morphs(const Model *model) {
    for (uint32_t i = 0; model->deltas.count && i < model->clips.count; i++) {
        if (model->clips.items[i].morphs.count) return true;
    }
    return false;
}

// As if every target were at its furthest weight at once.
float model_morph_reach(const Model *model) {
    float *swings = heap_alloc(model->morphs.count, sizeof *swings);
    for (uint32_t i = 0; i < model->clips.count; i++) {
        const Clip *clip = &model->clips.items[i];
        for (uint32_t m = 0; m < clip->morphs.count; m++) {
            const Channel *channel = &clip->morphs.items[m].channel;
            uint32_t target = clip->morphs.items[m].target;
            float rest = model->morphs.items[target].rest;
            for (uint32_t k = 0; k < channel->keys.count; k++)
                swings[target] = maxf(swings[target], fabsf(channel->keys.items[k].value.x - rest));
        }
    }
    float *moves = heap_alloc(model->vertices.count, sizeof *moves), reach = 0;
    for (uint32_t i = 0; i < model->deltas.count; i++) {
        const MorphDelta *delta = &model->deltas.items[i];
        moves[delta->vertex] += vec3_length(delta->position) * swings[delta->target];
        reach = maxf(reach, moves[delta->vertex]);
    }
    free(moves);
    free(swings);
    return reach;
}

static void sample(const Playing *playing, const Layer *layer, float ago, float *weights) {
    if (!playing->clip) return;
    clip_sample_morphs(playing->clip, playing_time(playing, ago), layer->first, layer->end,
                       weights);
}

// Layers and fades count as they do for the nodes.
void weights_add(WeightArray *weights, const Actor *actor, float ago) {
    const Model *model = actor->traits.model;
    uint32_t first = weights->count, count = model->morphs.count;
    array_reserve(NULL, weights, first + 2 * count);
    weights->count += count;
    float *now = weights->items + first, *before = now + count;
    for (uint32_t i = 0; i < count; i++) now[i] = model->morphs.items[i].rest;
    for (size_t k = 0; actor->animator && k < COUNT_OF(actor->animator->layers); k++) {
        const Layer *layer = &actor->animator->layers[k];
        bool fading = layer->fade_left > 0;
        if (fading) memcpy(before, now, count * sizeof *now);
        if (fading) sample(&layer->before, layer, ago, before);
        sample(&layer->now, layer, ago, now);
        for (uint32_t i = 0; fading && i < count; i++)
            now[i] = lerpf(now[i], before[i], layer_fade(layer, ago));
    }
    for (uint32_t i = 0; i < count; i++) now[i] -= model->morphs.items[i].rest;
}
