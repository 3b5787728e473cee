#include "content/variant/variant.h"

#include "base/heap.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Model *file_of(const Model *model) {
    return model->variant ? model->variant->file : model;
}

void variant_begin(Model *model, const Model *base) {
    Variant *variant = heap_alloc(1, sizeof *variant);
    variant->file = file_of(base);
    variant->first_borrowed = base->variant ? base->variant->first_borrowed : base->clips.count;
    for (uint32_t i = 0; base->variant && i < base->variant->strides.count; i++)
        array_push(NULL, &variant->strides, base->variant->strides.items[i]);
    *model = *base;
    model->variant = variant;
    model->revision = 0;
}

void variant_free(Model *model) {
    Variant *variant = model->variant;
    for (uint32_t i = 0; i < variant->blocks.count; i++) free(variant->blocks.items[i]);
    for (uint32_t i = 0; i < variant->made.count; i++) clip_free(&variant->made.items[i]);
    array_free(NULL, &variant->blocks);
    array_free(NULL, &variant->made);
    array_free(NULL, &variant->strides);
    free(variant->problem);
    free(variant);
    *model = (Model){0};
}

void *variant_keep(Model *model, void *block) {
    array_push(NULL, &model->variant->blocks, block);
    return block;
}

void *variant_copy(Model *model, const void *items, size_t size, size_t room) {
    void *copy = variant_keep(model, heap_alloc(1, room));
    if (size) memcpy(copy, items, size);
    return copy;
}

void variant_complain(Model *model, const char *format, ...) {
    Error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    if (!model->variant->problem) model->variant->problem = heap_string(error.message);
}

bool models_share_file(const Model *a, const Model *b) {
    return a && b && file_of(a) == file_of(b);
}

const Stride *variant_stride(const Model *model, const Clip *clip) {
    uint32_t index = (uint32_t)(clip - model->clips.items);
    if (!model->variant || index < model->variant->first_borrowed) return NULL;
    return &model->variant->strides.items[index - model->variant->first_borrowed];
}
