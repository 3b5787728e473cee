// One number over time, as an FBX file keys it.
#pragma once

#include "content/fbx/element.h"

namespace fbx {

class Curve {
  public:
    // Each shapes the curve from its time to the next key's.
    struct Key {
        double seconds, value;
        uint32_t flags;
        double slope, next_slope;   // each second, as it leaves this key and reaches the next
        double weight, next_weight; // how far those two tangents reach, as a share of the gap

        bool is_stepped() const;
    };

    Curve() = default;
    Curve(const Element &source, double ticks_a_second);

    // It must have keys. Beyond them it stays level.
    double at(double seconds) const;

    std::vector<Key> keys; // in order of time

  private:
    void read_shapes(const Element &source);
    double automatic_slope(size_t index) const;
};

} // namespace fbx
