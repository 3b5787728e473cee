#include "tests/fuzz/fbx.h"

#include "content/fbx/prepare.h"
#include "content/fbx/takes.h"

#include <stdexcept>

void try_fbx_parts(const char *bytes, size_t size) {
    try {
        const fbx::Document document({bytes, size});
        const fbx::Nodes nodes(document);
        fbx::Glb glb;
        nodes.write(glb);
        fbx::prepare_for_assimp(document);
        fbx::write_takes(document, nodes, glb);
        glb.bytes();
    } catch (const std::runtime_error &) { // a refusal
    }
}
