#include "content/fbx/takes.h"

#include "content/fbx/curve.h"

#include <algorithm>
#include <stdexcept>

namespace fbx {

namespace {

// In seconds. Keys are added to a gap that is longer than a baked file's.
constexpr double BAKED_GAP = 1.0 / 23, STEP = 1.0 / 30, INSTANT = 1e-4, SAME_TIME = 1e-5;
constexpr double LONGEST = 3600;
constexpr double STILL = 1e-6;
constexpr int ADDITIVE = 0;

// What one of a take's layers does to one number.
struct Track {
    Curve curve;
    int motion, axis; // for a blend shape, both are 0
    double weight;
    bool adds; // to the layers before it
};

using Tracks = std::vector<Track>;

Pose pose_at(const Tracks &tracks, Pose pose, double seconds) {
    for (const Track &track : tracks) {
        double &value = pose[track.motion][track.axis];
        const double keyed = track.curve.at(seconds);
        if (!track.adds) {
            value += (keyed - value) * track.weight;
        } else if (track.motion == SCALING) {
            value *= 1 + (keyed - 1) * track.weight;
        } else {
            value += keyed * track.weight;
        }
    }
    return pose;
}

class Take {
  public:
    Take(const Document &document, const Object &stack) : document(document), stack(stack) {
        bool is_base = true;
        for (const Object *layer : stack.held("AnimationLayer")) {
            if (layer->properties.number("Mute") == 0) read_layer(*layer, is_base);
            is_base = false;
        }
        if (is_keyed) read_span();
    }

    const Tracks &tracks_of(const Object *target) const {
        static const Tracks none;
        const auto found = tracks.find(target);
        return found == tracks.end() ? none : found->second;
    }

    // On the file's timeline: enough that straight lines between them follow the curves.
    std::vector<double> times_for(const std::vector<const Tracks *> &lists) const {
        const std::vector<double> keyed = key_times(lists);
        std::vector<double> times = {start};
        for (size_t i = 1; i < keyed.size(); i++) {
            const double from = keyed[i - 1], gap = keyed[i] - from;
            const bool fills = gap > BAKED_GAP && changes(lists, from, gap);
            const int steps = fills ? static_cast<int>(std::ceil(gap / STEP - INSTANT)) : 1;
            for (int step = 1; step < steps; step++) times.push_back(from + gap * step / steps);
            times.push_back(keyed[i]);
        }
        return times;
    }

    bool is_keyed = false;
    double start = 0, stop = 0;

  private:
    void read_layer(const Object &layer, bool is_base) {
        const double weight = is_base ? 1 : layer.properties.number("Weight", 100) / 100;
        const bool adds = !is_base && layer.properties.number("BlendMode") == ADDITIVE;
        for (const Object *group : layer.held("AnimationCurveNode")) {
            for (const auto &[target, property] : group->held_by) {
                if (property == "DeformPercent")
                    add_track(*group, "d|DeformPercent", *target, {{}, 0, 0, weight, adds});
                const int motion =
                    int(std::find(MOTION_NAMES, MOTION_NAMES + MOTIONS, property) - MOTION_NAMES);
                for (int axis = 0; motion < MOTIONS && axis < 3; axis++)
                    add_track(*group, {'d', '|', char('X' + axis)}, *target,
                              {{}, motion, axis, weight, adds});
            }
        }
    }

    // A number with no curve may still have a value for the whole take.
    void add_track(const Object &group, const std::string &name, const Object &target,
                   Track track) {
        for (const auto &[curve, property] : group.holds) {
            if (property == name && curve->kind == "AnimationCurve")
                track.curve = Curve(*curve->element, document.ticks_a_second);
        }
        if (!track.curve.keys.empty()) {
            const double first = track.curve.keys.front().seconds;
            const double last = track.curve.keys.back().seconds;
            start = is_keyed ? std::min(start, first) : first;
            stop = is_keyed ? std::max(stop, last) : last;
            is_keyed = true;
        } else if (group.properties.find(name)) {
            track.curve.keys.push_back({0, group.properties.number(name), 0, 0, 0, 0, 0});
        } else {
            return;
        }
        tracks[&target].push_back(std::move(track));
    }

    // A take that does not say where it starts and stops has all of its keys.
    void read_span() {
        const double from = stack.properties.number("LocalStart") / document.ticks_a_second;
        const double to = stack.properties.number("LocalStop") / document.ticks_a_second;
        if (to >= from && (from != 0 || to != 0)) {
            start = from;
            stop = to;
        }
        if (!(stop - start <= LONGEST))
            throw std::runtime_error("its take \"" + stack.name + "\" lasts more than an hour");
    }

    // In order, each once, from the start to the stop.
    std::vector<double> key_times(const std::vector<const Tracks *> &lists) const {
        std::vector<double> times = {start, stop};
        for (const Tracks *list : lists) {
            for (const Track &track : *list) add_key_times(track.curve, times);
        }
        std::sort(times.begin(), times.end());
        times.erase(std::unique(times.begin(), times.end(),
                                [](double a, double b) { return b - a < SAME_TIME; }),
                    times.end());
        return times;
    }

    void add_key_times(const Curve &curve, std::vector<double> &times) const {
        const auto add = [&](double time) {
            if (time > start && time < stop) times.push_back(time);
        };
        for (size_t i = 0; i < curve.keys.size(); i++) {
            const Curve::Key &key = curve.keys[i];
            add(key.seconds);
            if (!key.is_stepped() || i + 1 == curve.keys.size()) continue;
            const Curve::Key &next = curve.keys[i + 1];
            const bool early = curve.at((key.seconds + next.seconds) / 2) != key.value;
            if (next.value != key.value)
                add(early ? key.seconds + INSTANT : next.seconds - INSTANT);
        }
    }

    static bool changes(const std::vector<const Tracks *> &lists, double from, double gap) {
        for (const Tracks *list : lists) {
            for (const Track &track : *list) {
                const double first = track.curve.at(from);
                if (std::abs(track.curve.at(from + gap / 3) - first) > STILL ||
                    std::abs(track.curve.at(from + gap) - first) > STILL)
                    return true;
            }
        }
        return false;
    }

    const Document &document;
    const Object &stack;
    std::unordered_map<const Object *, Tracks> tracks; // by what they drive, lowest layer first
};

class Writer {
  public:
    Writer(const Take &take, const std::string &name, const Nodes &nodes, Glb &glb)
        : take(take), nodes(nodes), glb(glb) {
        glb.add("animations", clip);
        set(clip, "name", json_text(name));
    }

    void write_transform(int index) {
        const Node &node = nodes.all[index], &parent = nodes.all[node.parent];
        const Tracks &own = take.tracks_of(node.source);
        const Tracks &above = take.tracks_of(node.ignores_parent_scale ? parent.source : nullptr);
        if (own.empty() && above.empty()) return;
        const std::vector<double> times = take.times_for({&own, &above});
        std::vector<float> translations, rotations, scales;
        Rotation last;
        for (const double time : times) {
            auto [t, r, s] = nodes.place(index, pose_at(own, node.rest, time),
                                         pose_at(above, parent.rest, time)[SCALING]);
            if (r.x * last.x + r.y * last.y + r.z * last.z + r.w * last.w < 0)
                r = Rotation(-r.w, -r.x, -r.y, -r.z);
            last = r;
            translations.insert(translations.end(), {float(t.x), float(t.y), float(t.z)});
            rotations.insert(rotations.end(), {float(r.x), float(r.y), float(r.z), float(r.w)});
            scales.insert(scales.end(), {float(s.x), float(s.y), float(s.z)});
        }
        write_channel(index, "translation", times, translations, 3);
        write_channel(index, "rotation", times, rotations, 4);
        write_channel(index, "scale", times, scales, 3);
    }

    void write_weights(int index) {
        const std::vector<const Object *> &shapes = nodes.all[index].shapes;
        std::vector<const Tracks *> keyed;
        for (const Object *shape : shapes) {
            if (!take.tracks_of(shape).empty()) keyed.push_back(&take.tracks_of(shape));
        }
        if (keyed.empty()) return;
        const std::vector<double> times = take.times_for(keyed);
        std::vector<float> weights;
        for (const double time : times) {
            for (const Object *shape : shapes) {
                const Pose rest = {Vector(rest_percent(*shape))};
                weights.push_back(float(pose_at(take.tracks_of(shape), rest, time)[0].x / 100));
            }
        }
        write_channel(index, "weights", times, weights, 1);
    }

  private:
    // What never changes keeps only its last key, which gives the clip its length.
    void write_channel(int node, const char *path, const std::vector<double> &times,
                       std::vector<float> values, int width) {
        const size_t each = values.size() / times.size();
        bool still = true;
        for (size_t i = each; i < values.size(); i++)
            still &= std::abs(values[i] - values[i % each]) < STILL;
        if (still) values.resize(each);
        std::vector<float> seconds;
        for (size_t i = still ? times.size() - 1 : 0; i < times.size(); i++)
            seconds.push_back(static_cast<float>(times[i] - take.start));
        const auto [input, is_new] = inputs.try_emplace(seconds);
        if (is_new) input->second = glb.add_accessor(seconds, 1);
        json_t *samplers = list_in(clip, "samplers");
        json_array_append_new(list_in(clip, "channels"),
                              json_pack("{sis{siss}}", "sampler", int(json_array_size(samplers)),
                                        "target", "node", node, "path", path));
        json_array_append_new(samplers, json_pack("{sisi}", "input", input->second, "output",
                                                  glb.add_accessor(values, width)));
    }

    const Take &take;
    const Nodes &nodes;
    Glb &glb;
    std::map<std::vector<float>, int> inputs; // accessors, by their times
    json_t *const clip = json_object();
};

} // namespace

void write_takes(const Document &document, const Nodes &nodes, Glb &glb) {
    for (const Object *stack : document.objects) {
        if (stack->kind != "AnimationStack") continue;
        const Take take(document, *stack);
        if (!take.is_keyed) continue;
        Writer writer(take, stack->name, nodes, glb);
        for (int i = 1; i < static_cast<int>(nodes.all.size()); i++) {
            writer.write_transform(i);
            writer.write_weights(i);
        }
    }
}

} // namespace fbx
