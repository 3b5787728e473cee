// The part of level.h that makes a level's navmeshes, and keeps them in step with its doors.
#include "sim/level/level.h"

#include "math/angles.h"
#include "nav/survey/column.h"
#include "nav/survey/survey.h"
#include "sim/level/landings.h"
#include "sim/level/leap_arc.h"

typedef struct {
    const Level *level;
    const NavMesh *mesh;
} Leaper;

static bool hits_door(const void *context, Ray ray) {
    const Footprint *door = context;
    Shape shape = {SHAPE_BOX,
                   vec3_raised(door->base, door->height / 2),
                   {door->half_x, door->height / 2, door->half_z},
                   turn_of(vec3_yaw(door->forward))};
    Cast cast = cast_begin(ray);
    return cast_shape(&cast, &shape);
}

static bool is_clear_of_doors(const Level *level, const NavLeap *leap, NavSize size) {
    Segment ends = {leap->from.position, leap->to.position};
    Leap lowest = arc_lowest(ends, leap->hurdle);
    Bounds swept = bounds_grown(arc_bounds(&lowest, size), ARC_ROOM);
    for (uint32_t i = 0; i < level->doors.count; i++) {
        const Door *door = &level->doors.items[i];
        if (door->shut && door->kind != DOOR_SHAFT &&
            bounds_overlap(swept, footprint_reach(&door->footprint, 0, 0.1f)) &&
            column_hits_course(&(Column){size, hits_door, &door->footprint}, ends, leap->hurdle))
            return false;
    }
    return true;
}

static bool can_cross(const void *context, const Crossing *link) {
    const Leaper *leaper = context;
    const Level *level = leaper->level;
    NavSize size = leaper->mesh->size;
    if (link->number & FOUND_LEAP)
        return is_clear_of_doors(level, leaps_numbered(leaper->mesh->leaps, link->number), size);
    if (navmesh_link_owner(leaper->mesh, link->number)) return true;
    Segment ends = {level_settle(level, link->from.position),
                    level_settle(level, link->to.position)};
    Leap leap;
    if (!arc_find(level->bvh, ends, size, &leap)) return false;
    Bounds swept = arc_bounds(&leap, size);
    for (uint32_t i = 0; i < level->doors.count; i++) {
        const Door *door = &level->doors.items[i];
        if (door->shut && door->kind != DOOR_SHAFT &&
            bounds_overlap(swept, footprint_reach(&door->footprint, 0, 0.1f)) &&
            arc_hits(&leap, size, hits_door, &door->footprint))
            return false;
    }
    return true;
}

static DoorList doors_of(const Level *level) {
    return (DoorList){level->doors.items, level->doors.count};
}

static void shut_doors(const Level *level, NavMesh *mesh, Bounds region) {
    navmesh_shut_doors(mesh, doors_of(level), region, can_cross, &(Leaper){level, mesh});
}

static void fit_doors(const Level *level, NavMesh *mesh) {
    navmesh_cut_doors(mesh, &level->geometry, doors_of(level));
    if (mesh->abilities.uses_lifts) landings_link(level, mesh);
    shut_doors(level, mesh, bounds_grown(mesh->bounds, 1));
}

void level_inherit(Level *level, Level *earlier) {
    if (level->geometry.hash != earlier->geometry.hash ||
        level->limits.climb != earlier->limits.climb ||
        level->limits.slope != earlier->limits.slope) {
        return;
    }
    for (uint32_t i = 0; i < earlier->meshes.count; i++)
        array_push(NULL, &level->meshes, earlier->meshes.items[i]);
    earlier->meshes.count = 0;
    bake_queue_stop(earlier->ahead);
    level->ahead = earlier->ahead;
    earlier->ahead = NULL;
    for (uint32_t i = 0; earlier->doors.count && i < level->meshes.count; i++)
        fit_doors(level, level->meshes.items[i]);
}

// For doors that are only toggled, `region` holds them.
static DoorChange compare_doors(DoorList before, DoorList after, Bounds *region) {
    if (before.count != after.count) return DOORS_RECUT;
    DoorChange change = DOORS_SAME;
    for (uint32_t i = 0; i < after.count; i++) {
        const Door *old = &before.items[i], *door = &after.items[i];
        if (old->lift != door->lift || !footprint_equal(&old->footprint, &door->footprint))
            return DOORS_RECUT;
        if (old->shut == door->shut && old->kind == door->kind) continue;
        *region = bounds_union(*region, footprint_reach(&door->footprint, 0, 0.1f));
        change = DOORS_TOGGLED;
    }
    return change;
}

DoorChange level_compare_doors(const Level *level, DoorList doors) {
    return compare_doors(doors_of(level), doors, &(Bounds){0});
}

DoorChange level_set_doors(Level *level, DoorList doors) {
    Bounds region = bounds_empty();
    DoorChange change = compare_doors(doors_of(level), doors, &region);
    if (change == DOORS_SAME) return change;
    level->doors.count = 0;
    for (uint32_t i = 0; i < doors.count; i++) array_push(NULL, &level->doors, doors.items[i]);
    for (uint32_t i = 0; i < level->meshes.count; i++) {
        NavMesh *mesh = level->meshes.items[i];
        if (change == DOORS_RECUT) {
            fit_doors(level, mesh);
        } else {
            shut_doors(level, mesh, bounds_grown(region, 2 * mesh->size.radius + 2));
        }
    }
    return change;
}

static NavMesh *find_mesh(const Level *level, NavSize size, NavAbilities abilities) {
    for (uint32_t i = 0; i < level->meshes.count; i++) {
        NavMesh *mesh = level->meshes.items[i];
        if (mesh->size.radius == size.radius && mesh->size.height == size.height &&
            abilities_equal(mesh->abilities, abilities))
            return mesh;
    }
    return NULL;
}

static NavMesh *add_mesh(Level *level, NavMesh *mesh) {
    if (level->doors.count || level->geometry.links.count) fit_doors(level, mesh);
    array_push(NULL, &level->meshes, mesh);
    return mesh;
}

NavMesh *level_navmesh(Level *level, NavSize size) {
    size = bake_size_class(size);
    NavMesh *mesh = find_mesh(level, size, (NavAbilities){0});
    if (mesh) return mesh;
    Bake *bake = bake_queue_take_tiles(level->ahead, size);
    if (!bake) bake = bake_plan(&level->geometry, size, level->limits, level->threads);
    bake_finish(bake, &level->geometry);
    return add_mesh(level, navmesh_of_bake(bake, &level->geometry, size, level->limits));
}

bool level_has_navmesh(const Level *level, NavNeed need) {
    for (uint32_t i = 0; i < level->meshes.count; i++) {
        const NavMesh *mesh = level->meshes.items[i];
        if (need_equal(need, (NavNeed){mesh->size, mesh->abilities.leaps.across})) return true;
    }
    return false;
}

// Those who differ only in what else they can use have the same leaps.
static FoundLeaps find_leaps(const Level *level, const NavMesh *mesh) {
    float reach = mesh->abilities.leaps.across;
    for (uint32_t i = 0; i < level->meshes.count; i++) {
        const NavMesh *other = level->meshes.items[i];
        if (other->bake != mesh->bake || other->abilities.leaps.across != reach) continue;
        FoundLeaps copy = {0};
        for (uint32_t k = 0; k < other->leaps->found.count; k++)
            array_push(NULL, &copy, other->leaps->found.items[k]);
        return copy;
    }
    FoundLeaps found;
    if (bake_queue_take_leaps(level->ahead, (NavNeed){mesh->size, reach}, &found)) {
        survey_keep(&level->geometry, mesh->bake, reach, found);
        return found;
    }
    Terrain terrain = {level->bvh, mesh->size, level->limits};
    return survey_leaps(&terrain, &level->geometry, mesh->bake, reach, level->threads);
}

NavMesh *level_navmesh_for(Level *level, NavSize size, NavAbilities abilities) {
    NavMesh *plain = level_navmesh(level, size);
    if (!abilities_any(abilities)) return plain;
    LeapLimits limits = abilities.leaps;
    bool leaps = leap_limits_any(limits);
    if (leaps) abilities.leaps = (LeapLimits){.across = survey_reach(limits.across)};
    NavMesh *mesh = find_mesh(level, plain->size, abilities);
    if (!mesh) {
        mesh = navmesh_variant(plain, &level->geometry, abilities);
        if (leaps) navmesh_set_leaps(mesh, find_leaps(level, mesh));
        add_mesh(level, mesh);
    }
    navmesh_limit_leaps(mesh, limits);
    return mesh;
}
