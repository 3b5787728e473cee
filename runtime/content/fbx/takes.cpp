#include "content/fbx/takes.h"

#include <algorithm>
#include <stdexcept>

namespace fbx {

namespace {

constexpr double LONGEST_SECONDS = 24 * 3600, SAME_TIME = 1e-5, STILL = 1e-6;
constexpr double PIVOT_STEP = 1.0 / 30; // seconds

struct WeightKey {
    double mTime, mValue; // named as Assimp's keys are
};

double blend(double a, double b, double share) {
    return a + (b - a) * share;
}

aiVector3D blend(const aiVector3D &a, const aiVector3D &b, double share) {
    return a + (b - a) * static_cast<float>(share);
}

aiQuaternion blend(const aiQuaternion &a, const aiQuaternion &b, double share) {
    aiQuaternion between;
    aiQuaternion::Interpolate(between, a, b, static_cast<float>(share));
    return between.Normalize();
}

template <typename Key, typename Value>
Value sample(const Key *keys, size_t count, double tick, Value fallback) {
    if (!count) return fallback;
    const Key *next =
        std::partition_point(keys, keys + count, [&](const Key &key) { return key.mTime <= tick; });
    if (next == keys) return next->mValue;
    const Key *last = next - 1;
    if (next == keys + count) return last->mValue;
    return blend(last->mValue, next->mValue, (tick - last->mTime) / (next->mTime - last->mTime));
}

Matrix compose(const aiVector3D &scale, const aiQuaternion &turn, const aiVector3D &move) {
    return {scale, Rotation(turn.w, turn.x, turn.y, turn.z), move};
}

class Writer {
  public:
    Writer(const aiAnimation &take, const Nodes &nodes, Glb &glb)
        : take(take), nodes(nodes), glb(glb), rate(take.mTicksPerSecond),
          seconds(std::max(take.mDuration / rate, 0.0)) {
        for (unsigned i = 0; i < take.mNumChannels; i++)
            channels[take.mChannels[i]->mNodeName.C_Str()] = take.mChannels[i];
    }

    void write() {
        if (!(rate > 0 && seconds <= LONGEST_SECONDS)) {
            throw std::runtime_error(std::string("it is damaged: its take \"") + take.mName.data +
                                     "\" has no frame rate, or lasts more than a day");
        }
        set(clip, "name", json_text(take.mName.C_Str()));
        for (int i = 1; i < static_cast<int>(nodes.all.size()); i++) write_node(i);
        for (unsigned i = 0; i < take.mNumMorphMeshChannels; i++)
            write_weights(*take.mMorphMeshChannels[i]);
        glb.add("animations", clip);
    }

  private:
    // `part` is the node's own source, or one of its helpers.
    const aiNodeAnim *channel_of(int node, const aiNode *part) const {
        const auto found = channels.find(part->mName.C_Str());
        const bool ours =
            found != channels.end() && nodes.find(nodes.all[node].source->mName) == node;
        return ours ? found->second : nullptr;
    }

    Matrix transform_at(const aiNodeAnim &keys, double tick, const aiQuaternion &after) const {
        return compose(sample(keys.mScalingKeys, keys.mNumScalingKeys, tick, aiVector3D(1)),
                       sample(keys.mRotationKeys, keys.mNumRotationKeys, tick, aiQuaternion()) *
                           after,
                       sample(keys.mPositionKeys, keys.mNumPositionKeys, tick, aiVector3D()));
    }

    // Keys under a node's own name are its whole transform, whatever helpers it has. Assimp puts
    // the post-rotation in them the wrong way round, and in its helper the right way.
    Matrix file_transform(int index, double time) const {
        const Node &node = nodes.all[index];
        Matrix chain;
        aiQuaternion post;
        for (const aiNode *helper : node.helpers) {
            const aiNodeAnim *keys = channel_of(index, helper);
            const bool keyed =
                keys && keys->mNumPositionKeys && keys->mNumRotationKeys && keys->mNumScalingKeys;
            chain *= keyed ? transform_at(*keys, time * rate, {}) : Matrix(helper->mTransformation);
            if (helper_role(*helper) == "PostRotation")
                post = aiQuaternion(aiMatrix3x3(helper->mTransformation));
        }
        const aiNodeAnim *whole = channel_of(index, node.source);
        return whole ? transform_at(*whole, time * rate, post * post)
                     : chain * Matrix(node.source->mTransformation);
    }

    template <typename Key>
    void add_times(const Key *keys, size_t count, std::vector<double> &times) const {
        for (size_t i = 0; i < count; i++) {
            const double time = keys[i].mTime / rate;
            times.push_back(time > 0 ? std::min(time, seconds) : 0);
        }
    }

    void add_times(int node, std::vector<double> &times) const {
        std::vector<const aiNode *> parts = nodes.all[node].helpers;
        parts.push_back(nodes.all[node].source);
        for (const aiNode *part : parts) {
            const aiNodeAnim *keys = channel_of(node, part);
            if (!keys) continue;
            add_times(keys->mPositionKeys, keys->mNumPositionKeys, times);
            add_times(keys->mRotationKeys, keys->mNumRotationKeys, times);
            add_times(keys->mScalingKeys, keys->mNumScalingKeys, times);
        }
    }

    // In order, each once, from the take's start to its end.
    void tidy(std::vector<double> &times) const {
        times.insert(times.end(), {0, seconds});
        std::sort(times.begin(), times.end());
        times.erase(std::unique(times.begin(), times.end(),
                                [](double a, double b) { return b - a < SAME_TIME; }),
                    times.end());
        times.back() = seconds;
    }

    // None if the take leaves the node alone.
    std::vector<double> times_of(int index) const {
        const Node &node = nodes.all[index];
        std::vector<double> times;
        add_times(index, times);
        if (node.ignores_parent_scale) add_times(node.parent, times);
        if (times.empty()) return times;
        // About a pivot, a node's origin goes round in an arc.
        for (const aiNode *helper : node.helpers) {
            if (helper_role(*helper) != "RotationPivot") continue;
            for (int step = 1; step * PIVOT_STEP < seconds; step++)
                times.push_back(step * PIVOT_STEP);
        }
        tidy(times);
        return times;
    }

    // What never changes keeps only its last key, which gives the clip its length.
    void write_channel(int node, const char *path, const std::vector<double> &times,
                       std::vector<float> values, int width) {
        const size_t each = values.size() / times.size();
        bool still = true;
        for (size_t i = each; i < values.size(); i++)
            still &= std::abs(values[i] - values[i % each]) < STILL;
        if (still) values.resize(each);
        const std::vector<float> kept(still ? times.end() - 1 : times.begin(), times.end());
        const auto [input, is_new] = inputs.try_emplace(kept);
        if (is_new) input->second = glb.add_accessor(kept, 1);
        json_t *samplers = list_in(clip, "samplers");
        json_array_append_new(list_in(clip, "channels"),
                              json_pack("{sis{siss}}", "sampler", int(json_array_size(samplers)),
                                        "target", "node", node, "path", path));
        json_array_append_new(samplers, json_pack("{sisi}", "input", input->second, "output",
                                                  glb.add_accessor(values, width)));
    }

    void write_node(int node) {
        const std::vector<double> times = times_of(node);
        if (times.empty()) return;
        std::vector<float> translations, rotations, scales;
        Rotation last;
        for (const double time : times) {
            auto [t, r, s] = nodes.convert(node, [&](int i) { return file_transform(i, time); });
            if (s.x * s.y * s.z == 0 && !rotations.empty()) r = last; // it cannot be told
            if (r.x * last.x + r.y * last.y + r.z * last.z + r.w * last.w < 0)
                r = Rotation(-r.w, -r.x, -r.y, -r.z);
            last = r;
            translations.insert(translations.end(), {float(t.x), float(t.y), float(t.z)});
            rotations.insert(rotations.end(), {float(r.x), float(r.y), float(r.z), float(r.w)});
            scales.insert(scales.end(), {float(s.x), float(s.y), float(s.z)});
        }
        write_channel(node, "translation", times, translations, 3);
        write_channel(node, "rotation", times, rotations, 4);
        write_channel(node, "scale", times, scales, 3);
    }

    // Assimp names the channel "NODE*N".
    int node_with_shapes(const aiMeshMorphAnim &channel) const {
        const std::string given = channel.mName.C_Str();
        const aiString name(given.substr(0, given.rfind('*')));
        const auto found = std::find_if(nodes.all.begin(), nodes.all.end(), [&](const Node &node) {
            return node.source->mNumMeshes && node.source->mName == name;
        });
        return static_cast<int>(found - nodes.all.begin());
    }

    size_t count_shapes(int node) const {
        const json_t *index = json_object_get(glb.item("nodes", node), "mesh");
        const json_t *mesh = index ? glb.item("meshes", int(json_integer_value(index))) : nullptr;
        return json_array_size(json_object_get(json_object_get(mesh, "extras"), "targetNames"));
    }

    // Each of Assimp's keys has only the shapes that are keyed at that time.
    void write_weights(const aiMeshMorphAnim &channel) {
        const int node = node_with_shapes(channel);
        std::vector<std::vector<WeightKey>> shapes(count_shapes(node));
        if (shapes.empty()) return;
        for (const aiMeshMorphKey *key = channel.mKeys; key < channel.mKeys + channel.mNumKeys;
             key++) {
            for (unsigned i = 0; i < key->mNumValuesAndWeights; i++) {
                if (key->mValues[i] < shapes.size())
                    shapes[key->mValues[i]].push_back({key->mTime, key->mWeights[i]});
            }
        }
        std::vector<double> times;
        add_times(channel.mKeys, channel.mNumKeys, times);
        tidy(times);
        std::vector<float> weights;
        for (const double time : times) {
            for (const std::vector<WeightKey> &keys : shapes)
                weights.push_back(float(sample(keys.data(), keys.size(), time * rate, 0.0)));
        }
        write_channel(node, "weights", times, weights, 1);
    }

    const aiAnimation &take;
    const Nodes &nodes;
    Glb &glb;
    const double rate, seconds;
    std::map<std::string, const aiNodeAnim *, std::less<>> channels;
    std::map<std::vector<float>, int> inputs; // accessors, by their times
    json_t *const clip = json_object();
};

} // namespace

void write_takes(const aiScene &scene, const Nodes &nodes, Glb &glb) {
    for (unsigned i = 0; i < scene.mNumAnimations; i++)
        Writer(*scene.mAnimations[i], nodes, glb).write();
}

} // namespace fbx
