// What scripts need to know of a map before its level is built, as plain data in our space.
#pragma once

#include "content/map/map.h"

// Its `class`, `line`, `keys`, `position`, `yaw` and any `direction` or `lamp`. One with brushes,
// which must have been shaped, also has their `min`, `max` and `box`, and `blocks` if one box is a
// poor fit.
ModelExtra survey_entity(const Map *map, const MapEntity *entity);
// Its `texture`, `min` and `max`, and the `planes` that are not square to an axis.
ModelExtra survey_liquid(const Map *map, const MapBrush *brush);
