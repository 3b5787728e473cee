// What the world keeps for an actor that has to do with platforms, parents or falls. Most have
// none.
#pragma once

#include "sim/state/components.h"

// For a walker or a character.
typedef struct {
    ActorRef deck;   // the platform, or part of one, that it stands on
    bool flung;      // a character that has jumped from a deck, with the deck's velocity
    float push_left; // the speed of a push that can still take it over an edge
    bool guided;
    Place guide; // the point is in the actor's space, if there is one
    bool has_exit;
    Vec3 exit; // where it will rejoin its navmesh
} Footwork;

typedef struct {
    ActorRef parent;
    ARRAY(char) socket; // a name with its terminator, or empty
    Vec3 offset;        // from the socket or the parent's feet, along the parent's axes
    float yaw;          // from the parent's
    bool limp;          // it was already, when it got its parent
} Seat;

#define FASTEST_SWING 3600.0f

// A platform's order to turn.
typedef struct {
    float yaw;
    float speed; // negative for its `turn_speed`
    Vec3 pivot;
    Vec3 arm; // from the pivot to the platform, along its own axes
} Swing;

typedef struct Riding {
    Footwork footwork;
    Seat seat;
    Swing swing;
    IndexArray children; // slots, in spawn order
} Riding;
