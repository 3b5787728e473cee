// An FBX file's nodes, each as one transform in metres with Y up.
#pragma once

#include "content/fbx/document.h"
#include "content/fbx/glb.h"

#include <array>

namespace fbx {

using Matrix = aiMatrix4x4t<double>;
using Rotation = aiQuaterniont<double>;

// What a take may key on a node: its translation, its angles in degrees, and its scale.
enum Motion { TRANSLATION, ROTATION, SCALING, MOTIONS };
constexpr const char *MOTION_NAMES[MOTIONS] = {"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};
using Pose = std::array<Vector, MOTIONS>;

struct Parts {
    Vector translation;
    Rotation rotation;
    Vector scale;
};

struct Node {
    const Object *source = nullptr;
    int parent = -1;
    Pose rest;
    // Its transform is: translation, `before_turn`, rotation, `before_scale`, scale, `last`.
    Matrix before_turn, before_scale, last;
    const char *order = "";             // of the axes that it turns about
    Matrix geometric;                   // moves its mesh, and not its children
    double unit = 1;                    // metres for each of the file's units, in its own space
    bool ignores_parent_scale = false;  // Maya's "segment scale compensate"
    std::vector<const Object *> shapes; // the blend shape channels of the mesh that it is given
};

class Nodes {
  public:
    explicit Nodes(const Document &document);

    // -1 if that object is not one.
    int find(int64_t id) const;
    // In its parent's space. `parent_scale` is that of the parent's pose.
    Parts place(int index, const Pose &pose, const Vector &parent_scale) const;
    // Adds them all under the same indices, with their custom properties and lights.
    void write(Glb &glb) const;

    std::vector<Node> all; // each after its parent

  private:
    void gather(const Object &source, int parent, int depth);

    Matrix axes;
    double file_unit;
    std::unordered_map<int64_t, int> by_id;
};

Matrix scaling(const Vector &factors);
// Of a blend shape channel, when no take plays.
double rest_percent(const Object &shape);

} // namespace fbx
