#include "nav/recast/storeys.h"

#include <RecastAlloc.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <tuple>
#include <vector>

namespace {

// Gives a new region to what joins the span and shares its region and its band of heights.
void split_off(rcCompactHeightfield &open, int cell, unsigned span, int band) {
    const unsigned short old = open.spans[span].reg, fresh = ++open.maxRegions;
    const int level = open.spans[span].y / band;
    std::vector<std::pair<int, unsigned>> stack{{cell, span}};
    open.spans[span].reg = fresh;
    while (!stack.empty()) {
        std::tie(cell, span) = stack.back();
        stack.pop_back();
        for (int direction = 0; direction < 4; direction++) {
            const int other = span_beside(open, cell, span, direction);
            if (other < 0 || open.spans[other].reg != old || open.spans[other].y / band != level)
                continue;
            open.spans[other].reg = fresh;
            stack.emplace_back(
                cell + rcGetDirOffsetX(direction) + rcGetDirOffsetY(direction) * open.width, other);
        }
    }
}

using Corner = std::array<int, 4>; // x, y, z and flags
using Corners = std::vector<Corner>;

Corners corners_of(const int *numbers, int count) {
    Corners corners(count);
    for (int i = 0; i < count; i++) std::copy_n(numbers + size_t(i) * 4, 4, corners[i].begin());
    return corners;
}

bool same_place(const Corner &a, const Corner &b) {
    return std::equal(a.begin(), a.begin() + 3, b.begin());
}

// The corner of every cell from `from` to `to`, if the outline follows a border between them.
Corners border_between(const rcContourSet &set, const Corners &raw, Corner from, Corner to) {
    const int axis = from[0] == to[0] ? 0 : 2;
    if (from[axis] != to[axis] || (from[axis] != 0 && from[axis] != set.width)) return {};
    size_t at =
        std::find_if(raw.begin(), raw.end(), [&](Corner c) { return same_place(c, from); }) -
        raw.begin();
    if (at == raw.size()) return {};
    Corners line;
    for (; line.size() < raw.size() && raw[at][axis] == from[axis]; at = (at + 1) % raw.size()) {
        line.push_back(raw[at]);
        if (same_place(raw[at], to)) return line;
    }
    return {};
}

// Appends the corners after the first that a line needs to follow its heights, but not the last.
void add_bends(const Corners &line, float error, Corners &kept) {
    std::vector<size_t> ends{line.size() - 1};
    for (size_t from = 0; !ends.empty();) {
        const size_t to = ends.back();
        size_t worst = from;
        float most = error;
        for (size_t i = from + 1; i < to; i++) {
            const float straight =
                float(line[to][1] - line[from][1]) * float(i - from) / float(to - from);
            const float off = std::fabs(float(line[i][1] - line[from][1]) - straight);
            if (off > most) most = off, worst = i;
        }
        if (worst != from) {
            ends.push_back(worst);
            continue;
        }
        from = to;
        ends.pop_back();
        if (!ends.empty()) kept.push_back({line[to][0], line[to][1], line[to][2], 0});
    }
}

// Gives whether any of its border rises or falls by more than `error`.
bool fit_border(const rcContourSet &set, rcContour &contour, float error) {
    const Corners old = corners_of(contour.verts, contour.nverts),
                  raw = corners_of(contour.rverts, contour.nrverts);
    Corners kept;
    bool uneven = false;
    for (size_t i = 0; i < old.size(); i++) {
        kept.push_back(old[i]);
        const Corners line = border_between(set, raw, old[i], old[(i + 1) % old.size()]);
        if (line.empty()) continue;
        add_bends(line, error, kept);
        uneven = uneven || float(std::abs(line.front()[1] - line.back()[1])) > error;
    }
    void *verts =
        kept.size() > old.size() ? rcAlloc(kept.size() * sizeof(Corner), RC_ALLOC_PERM) : nullptr;
    if (!verts) return uneven;
    rcFree(contour.verts);
    contour.verts = static_cast<int *>(memcpy(verts, kept.data(), kept.size() * sizeof(Corner)));
    contour.nverts = int(kept.size());
    return true;
}

} // namespace

// No band as high as a walker lies over itself.
void storeys_split_regions(rcCompactHeightfield &open) {
    const unsigned short last = open.maxRegions;
    std::vector<bool> overlaps(last + 1);
    for (int cell = 0; cell < open.width * open.height; cell++) {
        const rcCompactSpan *spans = open.spans + open.cells[cell].index;
        for (unsigned i = 1; i < open.cells[cell].count; i++) {
            for (unsigned k = 0; k < i && spans[i].reg && spans[i].reg <= last; k++)
                overlaps[spans[i].reg] = overlaps[spans[i].reg] || spans[k].reg == spans[i].reg;
        }
    }
    for (int cell = 0; cell < open.width * open.height; cell++) {
        const rcCompactCell &column = open.cells[cell];
        for (unsigned i = column.index; i < unsigned(column.index + column.count); i++) {
            if (open.spans[i].reg <= last && overlaps[open.spans[i].reg])
                split_off(open, cell, i, open.walkableHeight);
        }
    }
}

void storeys_fit_borders(rcContourSet &contours, float error) {
    bool uneven = false;
    for (int i = 0; i < contours.nconts; i++)
        uneven |= fit_border(contours, contours.conts[i], error);
    // Recast would take out the corners where two regions meet a border.
    for (int i = 0; uneven && i < contours.nconts; i++) {
        for (int k = 0; k < contours.conts[i].nverts; k++)
            contours.conts[i].verts[4 * k + 3] &= ~RC_BORDER_VERTEX;
    }
}
