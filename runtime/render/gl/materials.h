// A model's textures, and the program and state that each of its materials needs.
#pragma once

#include "render/gl/gl.h"

typedef enum { STAGE_SHADOW, STAGE_SOLID, STAGE_BLENDED } Stage;

typedef ARRAY(GLuint) Textures;

// Two for each of the model's images: as colours, and as a normal map. One that no material wants
// is 0.
Textures textures_upload(const Model *model, Quality quality);
void textures_free(Textures *textures);

bool material_in_stage(const Material *material, Stage stage);
// `features` are added to the material's own. `to_sun` is only for shadows.
void material_use(Gpu *gpu, const Material *material, const Textures *textures, unsigned features,
                  const Matrix *to_sun);
