// The named nodes of an actor's model, and the models that are attached to them.
#pragma once

#include "sim/animation/animator.h"

// In the world.
typedef struct {
    Vec3 position;
    Vec3 forward, up; // the node's +Z and +Y
    float scale;      // of a model that is attached there
} Socket;

// Looks in the actor's own model, and then in those attached to it. It is as it was `ago` seconds
// back. `socket` may be NULL, which spares working out the pose.
bool socket_find(const World *world, const Actor *actor, const char *name, float ago,
                 Socket *socket);

// A NULL model takes off what is there. `placement` is in the socket's space, and may be NULL.
// Fails if there are already MOST_ATTACHMENTS.
bool socket_attach(World *world, uint32_t slot, const Model *model, const ModelNode *socket,
                   const Transform *placement);

// From an attached model's space to that of the actor's, in a pose.
Affine attachment_transform(const Animator *animator, int index, const Affine *pose);
// How far from its socket an attached model reaches, if `radius` is how far from its own origin.
float attachment_reach(const Animator *animator, int index, float radius);
