#include "content/fbx/curve.h"

#include <algorithm>
#include <cmath>

namespace fbx {

namespace {

enum Flag : uint32_t {
    STEPPED = 0x2,
    LINEAR = 0x4,
    CUBIC = 0x8,
    STEPS_EARLY = 0x100, // to the next key's value, if it is stepped
    OWN_SLOPE = 0x400,
    FLAT_BESIDE_EQUAL = 0x1000,
    NO_OVERSHOOT = 0x4000,
    WEIGHTED = 0x1000000,
    NEXT_WEIGHTED = 0x2000000,
};

constexpr double THIRD = 1.0 / 3, WEIGHT_UNIT = 1e-4;
constexpr int SHAPE_SIZE = 4, BISECTIONS = 24;

uint32_t whole(double number) {
    return std::abs(number) <= UINT32_MAX ? static_cast<uint32_t>(static_cast<int64_t>(number)) : 0;
}

// These are floats, some of which hold packed bits. So text has them as whole numbers.
std::vector<uint32_t> shape_bits(const Element &shapes) {
    const bool binary = !shapes.values.empty() && shapes.values[0].binary;
    const Element &listed = shapes.child("a");
    std::vector<uint32_t> bits;
    for (const double number : shapes.numbers()) {
        const bool is_float = binary || listed.text(bits.size()).find('.') != std::string::npos;
        const auto real = static_cast<float>(number);
        bits.push_back(is_float ? load<uint32_t>(reinterpret_cast<const char *>(&real))
                                : whole(number));
    }
    return bits;
}

double slope_of(uint32_t bits) {
    const auto slope = load<float>(reinterpret_cast<const char *>(&bits));
    return std::isfinite(slope) ? slope : 0;
}

double bezier(double a, double b, double c, double d, double t) {
    const double s = 1 - t;
    return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

// How far along its Bézier curve a share of the gap's time is.
double parameter_at(const Curve::Key &key, double share) {
    if (!(key.flags & (WEIGHTED | NEXT_WEIGHTED))) return share;
    double low = 0, high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        (bezier(0, key.weight, 1 - key.next_weight, 1, middle) < share ? low : high) = middle;
    }
    return low;
}

} // namespace

bool Curve::Key::is_stepped() const {
    return flags & STEPPED;
}

Curve::Curve(const Element &source, double ticks_a_second) {
    const std::vector<double> times = source.child("KeyTime").numbers();
    const std::vector<double> values = source.child("KeyValueFloat").numbers();
    if (times.size() != values.size()) fail_damaged("a curve has more times than values, or fewer");
    for (size_t i = 0; i < times.size(); i++) {
        if (!std::isfinite(times[i] + values[i])) fail_damaged("a key is not a number");
        keys.push_back({times[i] / ticks_a_second, values[i], LINEAR, 0, 0, THIRD, THIRD});
    }
    read_shapes(source);
    std::stable_sort(keys.begin(), keys.end(),
                     [](const Key &a, const Key &b) { return a.seconds < b.seconds; });
    for (size_t i = 0; i < keys.size(); i++) {
        if (!(keys[i].flags & CUBIC) || keys[i].flags & OWN_SLOPE) continue;
        keys[i].slope = automatic_slope(i);
        if (i > 0) keys[i - 1].next_slope = keys[i].slope;
    }
}

// Each shape is shared by a run of keys.
void Curve::read_shapes(const Element &source) {
    const std::vector<double> runs = source.child("KeyAttrRefCount").numbers();
    const std::vector<double> flags = source.child("KeyAttrFlags").numbers();
    const std::vector<uint32_t> bits = shape_bits(source.child("KeyAttrDataFloat"));
    auto key = keys.begin();
    for (size_t i = 0; i < std::min({runs.size(), flags.size(), bits.size() / SHAPE_SIZE}); i++) {
        const uint32_t *shape = &bits[SHAPE_SIZE * i];
        for (uint32_t left = whole(runs[i]); left && key != keys.end(); left--, ++key) {
            key->flags = whole(flags[i]);
            key->slope = slope_of(shape[0]);
            key->next_slope = slope_of(shape[1]);
            if (key->flags & WEIGHTED) key->weight = (shape[2] & 0xffff) * WEIGHT_UNIT;
            if (key->flags & NEXT_WEIGHTED) key->next_weight = (shape[2] >> 16) * WEIGHT_UNIT;
        }
    }
}

// The file leaves it to the reader: along the line between the key's neighbours.
double Curve::automatic_slope(size_t index) const {
    const Key &key = keys[index], &before = keys[index - (index > 0)];
    const Key &after = keys[index + (index + 1 < keys.size())];
    const double rise = key.value - before.value, next_rise = after.value - key.value;
    const bool beside_equal = (&before != &key && rise == 0) || (&after != &key && next_rise == 0);
    if (after.seconds == before.seconds || (key.flags & FLAT_BESIDE_EQUAL && beside_equal))
        return 0;
    const double slope = (rise + next_rise) / (after.seconds - before.seconds);
    if (!(key.flags & NO_OVERSHOOT)) return slope;
    if (rise * next_rise <= 0) return 0;
    const double steepest =
        std::min(std::abs(rise) / (before.next_weight * (key.seconds - before.seconds)),
                 std::abs(next_rise) / (key.weight * (after.seconds - key.seconds)));
    return std::clamp(slope, -steepest, steepest);
}

double Curve::at(double seconds) const {
    const auto next = std::partition_point(keys.begin(), keys.end(),
                                           [&](const Key &key) { return key.seconds <= seconds; });
    if (next == keys.begin()) return next->value;
    const Key &key = next[-1];
    if (next == keys.end() || seconds == key.seconds) return key.value;
    if (key.is_stepped()) return key.flags & STEPS_EARLY ? next->value : key.value;
    const double gap = next->seconds - key.seconds, share = (seconds - key.seconds) / gap;
    if (!(key.flags & CUBIC)) return key.value + (next->value - key.value) * share;
    return bezier(key.value, key.value + key.slope * key.weight * gap,
                  next->value - key.next_slope * key.next_weight * gap, next->value,
                  parameter_at(key, share));
}

} // namespace fbx
