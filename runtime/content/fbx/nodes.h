// An FBX file's nodes, each as one transform in metres with Y up.
//
// Assimp is left to give a node's pivots and offsets as a chain of helper nodes, which are folded
// back into one here. When it folds them itself, it drops the keys of any node with a pivot,
// reverses post-rotations, and lets a geometric transform reach the node's children.
#pragma once

#include "content/fbx/glb.h"

#include <assimp/scene.h>

#include <functional>
#include <map>

namespace fbx {

using Matrix = aiMatrix4x4t<double>;
using Vector = aiVector3t<double>;
using Rotation = aiQuaterniont<double>;

struct Parts {
    Vector translation;
    Rotation rotation;
    Vector scale;
};

struct Node {
    const aiNode *source = nullptr;
    std::vector<const aiNode *> helpers; // the outermost first
    Matrix geometric;                    // moves its meshes, and not its children
    int parent = -1;
    double unit = 1;                   // metres for each of the file's units, in its own space
    bool ignores_parent_scale = false; // Maya's "segment scale compensate"
};

// Gives a node's transform in its parent's space, in the file's own units and axes.
using FileTransform = std::function<Matrix(int node)>;

class Nodes {
  public:
    explicit Nodes(const aiScene &scene);

    // Skins and takes go by name, so of two with one name this gives the bone, and not the mesh.
    // -1 if there is none.
    int find(const aiString &name) const;
    Matrix file_rest(int node) const;
    Parts convert(int index, const FileTransform &file_transform) const;
    // Adds them all under the same indices, with their custom properties and lights.
    void write(Glb &glb) const;

    std::vector<Node> all; // each after its parent

  private:
    void gather(const aiNode &source, Node node);
    void write_lights(Glb &glb) const;

    const aiScene &scene;
    Matrix axes;
    std::map<std::string, int> named;
};

Matrix scaling(double factor);
// Which part of a node's transform a helper is, such as "PostRotation". Empty for any other node.
std::string helper_role(const aiNode &node);

} // namespace fbx
