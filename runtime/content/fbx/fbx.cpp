// Assimp reads the meshes, skins, blend shapes and materials. Nodes and takes are read here, since
// Assimp 5.2 plays curved and stepped keys as straight lines, drops the keys of a node with a
// pivot, reverses post-rotations, and mixes up nodes of one name.
#include "content/fbx/fbx.h"

#include "content/fbx/meshes.h"
#include "content/fbx/scene.h"
#include "content/fbx/takes.h"

#include <algorithm>

namespace fbx {

std::string to_glb(const std::string &file, std::string &warning) {
    const Document document(file);
    Nodes nodes(document);
    Glb glb;
    nodes.write(glb);
    if (std::any_of(document.objects.begin(), document.objects.end(),
                    [](const Object *object) { return object->kind == "Geometry"; }))
        write_meshes(document, read_scene(document, warning), nodes, glb);
    write_takes(document, nodes, glb);
    return glb.bytes();
}

} // namespace fbx
