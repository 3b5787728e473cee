#include "content/variant/borrowed_clips.h"

#include "base/heap.h"
#include "base/progress.h"
#include "content/model/clip_names.h"
#include "content/retarget/channel_space.h"
#include "content/retarget/retarget.h"
#include "content/retarget/skeleton_match.h"
#include "content/variant/borrowed_names.h"
#include "content/variant/variant.h"
#include "math/rotations.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NODES = 2000, MOST_CLIPS = 4000, MOST_POSED_NODES = 20000000 };
#define ONE_FRAME 0.05f // seconds

// How one file's clips reach the model.
typedef struct {
    Model *model;
    ClipFile file;
    SkeletonMatch match;
    TPose source, target;
    bool has_t_pose; // the source's
    BodyFit fit;     // if they are retargeted
} Transfer;

static bool is_retargeted(const SkeletonMatch *match) {
    return !match->exact && humanoid_is_whole(&match->source->humanoid) &&
           humanoid_is_whole(&match->target->humanoid);
}

// Exporters add empty takes and still poses, which do not count.
static const Clip *only_clip(const Model *model) {
    const Clip *only = model->clips.count == 1 ? model->clips.items : NULL;
    for (uint32_t i = 0, found = 0; model->clips.count > 1 && i < model->clips.count; i++) {
        const Clip *clip = &model->clips.items[i];
        if (clip->seconds > ONE_FRAME && clip->channels.count) only = found++ ? NULL : clip;
    }
    return only;
}

static char *stem_of(const char *path) {
    char *stem = heap_string(name_leaf(path)), *dot = strrchr(stem, '.');
    if (dot) *dot = '\0';
    return stem;
}

// A morph target is known by its name, and by its node's if several have that name.
static void borrow_morphs(const Transfer *transfer, const Clip *clip, Clip *made) {
    const Model *model = transfer->model, *source = transfer->file.model;
    for (uint32_t i = 0; i < clip->morphs.count; i++) {
        const MorphTarget *wanted = &source->morphs.items[clip->morphs.items[i].target];
        uint32_t best = model->morphs.count;
        for (uint32_t k = 0; k < model->morphs.count; k++) {
            const MorphTarget *target = &model->morphs.items[k];
            if (strcmp(target->name, wanted->name) == 0 &&
                (best > k || target->node == transfer->match.nodes[wanted->node].node))
                best = k;
        }
        if (best == model->morphs.count) continue;
        Channel channel = channel_changed(&clip->morphs.items[i].channel,
                                          (Transform){{0}, QUAT_IDENTITY, {1, 1, 1}});
        channel.node = model->morphs.items[best].node;
        array_push(NULL, &made->morphs, (MorphChannel){best, channel});
    }
}

static void add_clip(const Transfer *transfer, const Clip *clip, char *alias) {
    Model *model = transfer->model;
    char *names[] = {clip->name, alias};
    for (int i = 0; i < 2; i++) {
        if (names[i] && model_find_clip(model, names[i])) names[i] = NULL;
    }
    if (!names[0] && !names[1]) return;
    Clip made = transfer->fit.following ? retarget_clip(&transfer->fit, clip)
                                        : skeleton_match_clip(&transfer->match, clip);
    borrow_morphs(transfer, clip, &made);
    array_push(NULL, &model->variant->made, made);
    Stride stride = {transfer->fit.following ? transfer->fit.scale : transfer->match.scale, 0};
    if (transfer->has_t_pose) stride.speed = gait_speed(&transfer->source, clip) * stride.scale;
    for (int i = 0; i < 2; i++) {
        made.name = names[i];
        if (!made.name || (i && names[0] && strcmp(names[0], made.name) == 0)) continue;
        array_push(NULL, &model->clips, made);
        array_push(NULL, &model->variant->strides, stride);
    }
    progress_report(0, 0);
}

static const char *reason_against(const Model *model, const Model *source) {
    if (humanoid_is_whole(&model->humanoid) && humanoid_is_whole(&source->humanoid))
        return "the humanoid parts of one of them do not join into a body; check \"bones\"";
    if (humanoid_is_whole(&model->humanoid))
        return "that file's skeleton is a different one, and no humanoid";
    if (humanoid_is_whole(&source->humanoid))
        return "its skeleton is a different one, and no humanoid; \"bones\" can name its parts";
    return "they have different skeletons";
}

static bool can_transfer(const Transfer *transfer) {
    if (transfer->fit.following || transfer->match.exact || transfer->match.related) return true;
    variant_complain(transfer->model, "it cannot play the clips of %s: %s", transfer->file.path,
                     reason_against(transfer->model, transfer->file.model));
    return false;
}

static void borrow_file(Model *model, ClipFile file) {
    Transfer transfer = {
        .model = model, .file = file, .match = skeleton_match_make(file.model, model)};
    transfer.has_t_pose = humanoid_is_whole(&file.model->humanoid) &&
                          t_pose_find(&transfer.source, file.model, model);
    if (is_retargeted(&transfer.match) && transfer.has_t_pose &&
        t_pose_find(&transfer.target, model, NULL))
        transfer.fit = body_fit_make(&transfer.source, &transfer.target);
    const Clip *only = only_clip(file.model);
    for (uint32_t i = 0; i < file.model->clips.count && can_transfer(&transfer); i++) {
        const Clip *clip = &file.model->clips.items[i];
        add_clip(&transfer, clip, clip == only ? variant_keep(model, stem_of(file.path)) : NULL);
    }
    body_fit_free(&transfer.fit);
    t_pose_free(&transfer.source);
    t_pose_free(&transfer.target);
    skeleton_match_free(&transfer.match);
}

// `work` and `clips` are the sums so far.
static bool is_affordable(Model *model, ClipFile file, uint64_t *work, uint32_t *clips) {
    const Model *source = file.model;
    for (uint32_t i = 0; i < source->clips.count; i++) {
        *work += (uint64_t)(retarget_frames(&source->clips.items[i]) + GAIT_SAMPLES) *
                 (source->nodes.count + model->nodes.count);
    }
    *clips += source->clips.count + 1;
    if (!source->clips.count) {
        variant_complain(model, "%s has no clips", file.path);
    } else if (!model->nodes.count || (model->vertices.count && !model->joints.count)) {
        variant_complain(model, "it has no skeleton to play the clips of %s", file.path);
    } else if (source->nodes.count > MOST_NODES || model->nodes.count > MOST_NODES) {
        variant_complain(model, "it or %s has more than %d nodes", file.path, MOST_NODES);
    } else if (*clips > MOST_CLIPS || *work > MOST_POSED_NODES) {
        variant_complain(model, "with %s it would have over %d clips, or %d frames times nodes",
                         file.path, MOST_CLIPS, MOST_POSED_NODES);
    } else {
        return true;
    }
    return false;
}

// New nodes renumber the old, so they all come before any clip.
void borrow_clips(Model *model, const ClipFile *files, int count) {
    bool affordable[MOST_CLIP_FILES];
    uint64_t work = 0;
    uint32_t clips = 0, room = 0;
    for (int i = 0; i < count; i++) {
        affordable[i] = is_affordable(model, files[i], &work, &clips);
        if (!affordable[i]) continue;
        room = clips;
        SkeletonMatch match = skeleton_match_make(files[i].model, model);
        if (is_retargeted(&match)) borrow_names(model, files[i].model);
        skeleton_match_free(&match);
    }
    variant_own(model, &model->clips, room);
    for (int i = 0; i < count; i++) {
        if (affordable[i]) borrow_file(model, files[i]);
    }
}
