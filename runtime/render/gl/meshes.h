// Models as the graphics card holds them. All copies of one model are drawn in one call a material,
// unless they hide different nodes.
#pragma once

#include "content/model/mesh_nodes.h"
#include "render/gl/materials.h"
#include "render/gl/vertex_extras.h"
#include "render/scene/scene.h"

// Each joint is its twelve floats in order.
enum { JOINT_TEXELS = 3 };

typedef struct {
    bool loaded;
    uint32_t revision;
    unsigned features;
    GLuint layout, buffers[2];
    Textures textures;
    Extras extras;
    MeshRuns runs; // none until a copy hides something
} Mesh;

// A zeroed cache is empty.
typedef struct {
    ARRAY(Mesh) meshes; // in the order of the scene's batches
    uint32_t held;      // uploaded, and not yet deleted
    GLuint instances;
    TextureBuffer joints, weights;
    ARRAY(struct Ranked) ranked; // room for sorting copies by what they hide
    InstanceArray alike;
} MeshCache;

// Uploads the scene's joints, and each model that is new or has been reloaded.
void meshes_follow(MeshCache *cache, Gpu *gpu, const Scene *scene);

// Some copies of one model, which a tint has faded alike.
typedef struct {
    uint32_t batch;
    const Instance *items;
    uint32_t count;
    float fade;
} Copies;

// Each draws the materials that are of that stage before any fade. `to_sun` is only for shadows.
void meshes_draw(MeshCache *cache, Gpu *gpu, const Scene *scene, int pass, Stage stage,
                 const Matrix *to_sun);
void meshes_draw_copies(MeshCache *cache, Gpu *gpu, const Scene *scene, Copies copies, Stage stage,
                        const Matrix *to_sun);

// Leaves it fit for use.
void meshes_forget(MeshCache *cache);
