#include "content/rig/guess.h"

#include "base/heap.h"
#include "content/model/skeleton.h"
#include "content/rig/bone_label.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_NODES = 10, LONGEST_CHAIN = 64 };

typedef struct {
    BoneLabel label;
    bool skinned;  // it moves vertices
    bool carrying; // it or a node below it does
    bool usable;
    float reach;   // the longest path down from it, through usable nodes
    uint32_t next; // its child on that path, or NO_NODE
} Candidate;

typedef struct {
    const Model *model;
    Candidate *nodes;
    Humanoid found;
} Guess;

typedef struct {
    uint32_t nodes[LONGEST_CHAIN];
    int count;
} Chain;

// Each part's names are in order of preference. "leg" is Mixamo's shin, and others' thigh.
typedef struct {
    HumanBone first;
    const char *names[3];
} LimbNames;

static const LimbNames ARM = {
    BONE_LEFT_UPPER_ARM,
    {"upperarm uparm armupper armup shldrbend shldr humerus bicep arm shoulder",
     "forearm lowerarm lowarm loarm armlower armlow forearmbend elbow arm", "hand wrist palm"}};
static const LimbNames LEG = {BONE_LEFT_UPPER_LEG,
                              {"upperleg upleg thigh legupper legup thighbend femur hip leg",
                               "lowerleg shin calf lowleg loleg leglower leglow knee leg",
                               "ankle foot"}};

static uint32_t part(const Guess *guess, HumanBone bone) {
    return humanoid_node(&guess->found, bone);
}

static Vec3 position_of(const Guess *guess, uint32_t node) {
    return guess->model->nodes.items[node].position;
}

static uint32_t parent_of(const Guess *guess, uint32_t node) {
    return guess->model->nodes.items[node].parent;
}

// A part that is known stays, and a node plays only one.
static void offer(Guess *guess, HumanBone bone, uint32_t node) {
    for (HumanBone other = 0; other < BONE_COUNT; other++) {
        if (part(guess, other) == node) return;
    }
    if (!humanoid_has(&guess->found, bone)) humanoid_set(&guess->found, bone, node);
}

// A skinned mesh's own node is often named after a part, and is no bone.
static void survey(Guess *guess) {
    const Model *model = guess->model;
    Candidate *nodes = guess->nodes;
    uint32_t deformers = 0;
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        nodes[i] = (Candidate){.label = bone_label(&model->nodes.items[i]), .next = NO_NODE};
        deformers += nodes[i].label.deformer;
        nodes[i].usable = true;
    }
    for (uint32_t i = 0; i < model->meshes.count; i++)
        nodes[model->meshes.items[i].node].usable = false;
    for (uint32_t i = 0; i < model->joints.count; i++) {
        Candidate *node = &nodes[model->joints.items[i].node];
        node->usable = node->skinned = node->carrying = true;
    }
    for (uint32_t i = model->nodes.count; i-- > 0;) {
        Candidate *node = &nodes[i], *parent = &nodes[parent_of(guess, i)];
        node->usable &= !node->label.control && (deformers < FEWEST_NODES || node->label.deformer);
        parent->carrying |= node->carrying;
        float reach = node->reach +
                      vec3_distance(position_of(guess, i), position_of(guess, parent_of(guess, i)));
        if (i == 0 || !node->usable || reach < parent->reach) continue;
        parent->reach = reach;
        parent->next = i;
    }
}

// Below `ancestor`, or anywhere if that is NO_NODE. Of equals, the nearest to the root wins.
static uint32_t find_named(const Guess *guess, const char *names, BodySide side,
                           uint32_t ancestor) {
    const Model *model = guess->model;
    uint32_t end = ancestor == NO_NODE ? model->nodes.count : model->nodes.items[ancestor].end;
    uint32_t best = NO_NODE;
    int best_rank = 0;
    for (uint32_t i = ancestor + 1; i < end; i++) {
        const Candidate *node = &guess->nodes[i];
        int rank = node->label.side == side ? bone_label_rank(&node->label, names) : -1;
        if (rank < 0 || !node->usable) continue;
        rank += node->carrying ? 0 : 100;
        if (best != NO_NODE && rank >= best_rank) continue;
        best = i;
        best_rank = rank;
    }
    return best;
}

// From just below `ancestor` down to `node`. Of a longer one, the lower end.
static Chain chain_between(const Guess *guess, uint32_t ancestor, uint32_t node) {
    Chain chain = {0};
    for (uint32_t at = node; at > ancestor && chain.count < LONGEST_CHAIN;
         at = parent_of(guess, at))
        chain.count++;
    for (int i = chain.count; i-- > 0; node = parent_of(guess, node)) chain.nodes[i] = node;
    return chain;
}

static bool is_on_a_limb(const Guess *guess, uint32_t node) {
    for (HumanBone bone = BONE_LEFT_EYE; bone < BONE_COUNT; bone++) {
        if (humanoid_has(&guess->found, bone) &&
            node_is_within(guess->model, node, part(guess, bone)))
            return true;
    }
    return false;
}

// An IK rig's hand or foot hangs from the root.
static void find_limb(Guess *guess, const LimbNames *limb, BodySide side) {
    HumanBone upper = bone_on(side, limb->first);
    offer(guess, upper, find_named(guess, limb->names[0], side, NO_NODE));
    for (int i = 1; i < 3 && humanoid_has(&guess->found, upper + i - 1); i++) {
        uint32_t above = part(guess, upper + i - 1);
        offer(guess, upper + i, find_named(guess, limb->names[i], side, above));
        uint32_t loose = i == 2 ? find_named(guess, limb->names[i], side, NO_NODE) : NO_NODE;
        if (!is_on_a_limb(guess, loose)) offer(guess, upper + i, loose);
        offer(guess, upper + i, guess->nodes[above].next);
    }
}

static bool has_limbs(const Guess *guess) {
    Humanoid limbs = guess->found;
    humanoid_set(&limbs, BONE_HIPS, 0);
    humanoid_set(&limbs, BONE_HEAD, 0);
    return humanoid_is_whole(&limbs);
}

// The limb is the two bones in a row whose shorter is longest.
static void take_limb(Guess *guess, HumanBone upper, uint32_t fork, uint32_t tip) {
    Chain chain = chain_between(guess, fork, tip);
    int best = -1;
    float longest = 0;
    for (int i = 0; i + 2 < chain.count; i++) {
        Vec3 joint = position_of(guess, chain.nodes[i + 1]);
        float shorter = minf(vec3_distance(position_of(guess, chain.nodes[i]), joint),
                             vec3_distance(position_of(guess, chain.nodes[i + 2]), joint));
        if (shorter <= longest) continue;
        longest = shorter;
        best = i;
    }
    for (int i = 0; best >= 0 && i < 3; i++) offer(guess, upper + i, chain.nodes[best + i]);
}

static bool is_body(const Guess *guess, uint32_t node) {
    return guess->nodes[node].usable && (guess->nodes[node].skinned || !guess->model->joints.count);
}

// Of the nodes that are above `corner` and `out` from it, the one that is furthest that way.
static uint32_t furthest(const Guess *guess, Vec3 corner, Vec3 out, Vec3 way) {
    uint32_t best = NO_NODE;
    for (uint32_t i = 0; i < guess->model->nodes.count; i++) {
        Vec3 at = position_of(guess, i);
        if (!is_body(guess, i) || at.y < corner.y || vec3_dot(vec3_sub(at, corner), out) <= 0)
            continue;
        if (best == NO_NODE || vec3_dot(at, way) > vec3_dot(position_of(guess, best), way))
            best = i;
    }
    return best;
}

// The joints of each pair are at one height, and at one place from front to back.
static bool is_mirrored(const Guess *guess, Vec3 left, float height) {
    static const HumanBone JOINTS[] = {BONE_LEFT_UPPER_LEG, BONE_LEFT_LOWER_LEG,
                                       BONE_LEFT_UPPER_ARM, BONE_LEFT_LOWER_ARM};
    for (size_t i = 0; i < COUNT_OF(JOINTS); i++) {
        Vec3 across = vec3_sub(position_of(guess, part(guess, JOINTS[i])),
                               position_of(guess, part(guess, bone_on(SIDE_RIGHT, JOINTS[i]))));
        if (vec3_length(vec3_cross(across, left)) > (i % 2 ? 0.2f : 0.03f) * height) return false;
    }
    return true;
}

// It is taken to stand upright with its left that way, unless its toes point backwards. Its feet
// are the lowest nodes on each side, and its hands the widest of those well above them.
static void find_limbs_by_shape(Guess *guess, Vec3 left) {
    Bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < guess->model->nodes.count; i++) {
        if (is_body(guess, i)) bounds = bounds_with(bounds, position_of(guess, i));
    }
    uint32_t feet[SIDE_COUNT], hands[SIDE_COUNT];
    Vec3 floor = vec3_raised(vec3_flat(bounds_center(bounds)), bounds.min.y);
    float height = bounds.max.y - bounds.min.y;
    for (BodySide side = 0; side < SIDE_COUNT; side++) {
        Vec3 out = vec3_scale(left, side == SIDE_LEFT ? 1 : -1);
        feet[side] = furthest(guess, floor, out, vec3_raised(out, -5));
        hands[side] = furthest(guess, vec3_raised(floor, height / 4), out, out);
        if (feet[side] == NO_NODE || hands[side] == NO_NODE) return;
        while (guess->nodes[hands[side]].next != NO_NODE)
            hands[side] = guess->nodes[hands[side]].next;
    }
    Vec3 toes =
        vec3_sub(position_of(guess, feet[0]), position_of(guess, parent_of(guess, feet[0])));
    bool backwards = vec3_cross(left, toes).y > 0.25f * fabsf(toes.y);
    Humanoid before = guess->found;
    for (BodySide side = 0; side < SIDE_COUNT; side++) {
        take_limb(guess, bone_on(side, BONE_LEFT_UPPER_LEG),
                  nodes_common_ancestor(guess->model, feet[0], feet[1]), feet[side ^ backwards]);
        take_limb(guess, bone_on(side, BONE_LEFT_UPPER_ARM),
                  nodes_common_ancestor(guess->model, hands[0], hands[1]), hands[side ^ backwards]);
    }
    if (!has_limbs(guess) || !is_mirrored(guess, left, height)) guess->found = before;
}

static Vec3 between_sides(const Guess *guess, HumanBone left) {
    return vec3_lerp(position_of(guess, part(guess, left)),
                     position_of(guess, part(guess, bone_on(SIDE_RIGHT, left))), 0.5f);
}

static uint32_t fork_of(const Guess *guess, HumanBone left) {
    return nodes_common_ancestor(guess->model, part(guess, left),
                                 part(guess, bone_on(SIDE_RIGHT, left)));
}

static Vec3 up_the_back(const Guess *guess) {
    return vec3_normalized(vec3_sub(between_sides(guess, BONE_LEFT_UPPER_ARM),
                                    between_sides(guess, BONE_LEFT_UPPER_LEG)));
}

// A quadruped's back is level, and square to its legs.
static bool is_upright(const Guess *guess) {
    Vec3 thighs = vec3_normalized(vec3_sub(between_sides(guess, BONE_LEFT_UPPER_LEG),
                                           between_sides(guess, BONE_LEFT_LOWER_LEG)));
    return up_the_back(guess).y > 0.65f || vec3_dot(up_the_back(guess), thighs) > 0.8f;
}

// Rigify's head is the last bone of its spine. Failing that, it ends the middle branch of the
// chest, or is where that branch divides into a face.
static uint32_t find_unnamed_head(const Guess *guess) {
    const Model *model = guess->model;
    Vec3 shoulders = between_sides(guess, BONE_LEFT_UPPER_ARM), up = up_the_back(guess);
    uint32_t chest = fork_of(guess, BONE_LEFT_UPPER_ARM), named = NO_NODE, top = NO_NODE;
    float highest = 0;
    for (uint32_t i = chest + 1; i < model->nodes.items[chest].end; i++) {
        float height = vec3_dot(vec3_sub(position_of(guess, i), shoulders), up);
        if (!is_body(guess, i) || height <= 0) continue;
        if (bone_label_rank(&guess->nodes[i].label, "spine neck") >= 0) named = i;
        bool in_arm = false;
        for (BodySide side = 0; side < SIDE_COUNT; side++) {
            uint32_t arm = part(guess, bone_on(side, BONE_LEFT_UPPER_ARM));
            in_arm |= nodes_common_ancestor(model, i, arm) != chest;
        }
        if (in_arm || height <= highest) continue;
        highest = height;
        top = i;
    }
    if (named != NO_NODE || top == NO_NODE) return named != NO_NODE ? named : top;
    Chain neck = chain_between(guess, chest, top);
    for (int i = 0; i + 1 < neck.count; i++) {
        const ModelNode *node = &model->nodes.items[neck.nodes[i]];
        if (neck.nodes[i + 1] != neck.nodes[i] + 1 ||
            node->end != model->nodes.items[neck.nodes[i + 1]].end)
            return neck.nodes[i];
    }
    return top;
}

// The hips carry the head. They need not carry the legs.
static void find_hips(Guess *guess) {
    uint32_t head = part(guess, BONE_HEAD);
    uint32_t named = find_named(guess, "hips hip pelvis", SIDE_COUNT, NO_NODE);
    if (named != NO_NODE && node_is_within(guess->model, head, named))
        offer(guess, BONE_HIPS, named);
    uint32_t fork = nodes_common_ancestor(guess->model, fork_of(guess, BONE_LEFT_UPPER_LEG), head);
    Vec3 legs = between_sides(guess, BONE_LEFT_UPPER_LEG);
    float thigh = vec3_distance(legs, between_sides(guess, BONE_LEFT_LOWER_LEG));
    Chain below = chain_between(guess, fork, head);
    for (int i = -1; i < below.count; i++) {
        uint32_t node = i < 0 ? fork : below.nodes[i];
        if (guess->nodes[node].usable && vec3_distance(position_of(guess, node), legs) < thigh)
            offer(guess, BONE_HIPS, node);
    }
    offer(guess, BONE_HIPS, fork);
}

static void find_spine(Guess *guess) {
    uint32_t head = part(guess, BONE_HEAD), chest = fork_of(guess, BONE_LEFT_UPPER_ARM);
    uint32_t hips = nodes_common_ancestor(guess->model, part(guess, BONE_HIPS), head);
    Chain chain = chain_between(guess, hips, parent_of(guess, head)), back = {0};
    Vec3 shoulders = between_sides(guess, BONE_LEFT_UPPER_ARM);
    bool arms_on_spine = chest > hips;
    for (int i = 0; i < chain.count && chain.nodes[i] != part(guess, BONE_NECK); i++) {
        uint32_t node = chain.nodes[i];
        const BoneLabel *label = &guess->nodes[node].label;
        if (!guess->nodes[node].usable || bone_label_rank(label, "pelvis") == 0) continue;
        float height = vec3_dot(vec3_sub(position_of(guess, node), shoulders), up_the_back(guess));
        if (bone_label_rank(label, "neck") == 0 || (arms_on_spine ? node > chest : height > 0)) {
            offer(guess, BONE_NECK, node);
            break;
        }
        back.nodes[back.count++] = node;
    }
    if (back.count == 0) return;
    if (bone_label_rank(&guess->nodes[back.nodes[0]].label, "chest") != 0)
        offer(guess, BONE_SPINE, back.nodes[0]);
    offer(guess, BONE_CHEST, back.nodes[back.count / 2]);
    offer(guess, BONE_UPPER_CHEST, back.nodes[back.count - 1]);
}

// From the thumb, 0, to the little finger, or -1. 3ds Max numbers them.
static int finger_of(const BoneLabel *label) {
    static const char *const FINGERS[] = {"thumb", "index", "middle", "ring", "little", "pinky"};
    static const char *const BEFORE[] = {"", "hand", "f", "finger"};
    if (strcmp(label->key, "finger") == 0 && label->digit)
        return label->digit <= '4' ? label->digit - '0' : -1;
    for (size_t i = 0; i < COUNT_OF(FINGERS) * COUNT_OF(BEFORE); i++) {
        size_t finger = i / COUNT_OF(BEFORE), skip = strlen(BEFORE[i % COUNT_OF(BEFORE)]);
        if (strncmp(label->key, BEFORE[i % COUNT_OF(BEFORE)], skip) != 0 ||
            strncmp(label->key + skip, FINGERS[finger], strlen(FINGERS[finger])) != 0)
            continue;
        const char *after = label->key + skip + strlen(FINGERS[finger]);
        bool is_palm = strcmp(after, "hand") == 0 || (finger && strcmp(after, "metacarpal") == 0);
        return is_palm ? -1 : finger == 5 ? 4 : (int)finger;
    }
    return -1;
}

static void find_fingers(Guess *guess, BodySide side) {
    uint32_t hand = part(guess, bone_on(side, BONE_LEFT_HAND));
    int joints[5] = {0};
    for (uint32_t i = hand + 1; hand != NO_NODE && i < guess->model->nodes.items[hand].end; i++) {
        int finger = guess->nodes[i].usable ? finger_of(&guess->nodes[i].label) : -1;
        if (finger >= 0 && joints[finger] < 3)
            offer(guess, bone_on(side, BONE_LEFT_THUMB) + 3 * finger + joints[finger]++, i);
    }
}

static void find_small_parts(Guess *guess, BodySide side) {
    uint32_t head = part(guess, BONE_HEAD), foot = part(guess, bone_on(side, BONE_LEFT_FOOT));
    uint32_t above_arm = parent_of(guess, part(guess, bone_on(side, BONE_LEFT_UPPER_ARM)));
    HumanBone shoulder = bone_on(side, BONE_LEFT_SHOULDER), toes = bone_on(side, BONE_LEFT_TOES);
    offer(guess, shoulder, find_named(guess, "clavicle collar shoulder", side, NO_NODE));
    if (guess->nodes[above_arm].usable && above_arm != fork_of(guess, BONE_LEFT_UPPER_ARM))
        offer(guess, shoulder, above_arm);
    if (foot != NO_NODE) {
        offer(guess, toes, find_named(guess, "toes toe ball foot", side, foot));
        offer(guess, toes, guess->nodes[foot].next);
    }
    offer(guess, bone_on(side, BONE_LEFT_EYE), find_named(guess, "eye faceeye", side, head));
    offer(guess, BONE_JAW, find_named(guess, "jaw jawroot", SIDE_COUNT, head));
    find_fingers(guess, side);
}

static bool is_vouched_for(const Humanoid *given) {
    return humanoid_has(given, BONE_LEFT_UPPER_ARM) && humanoid_has(given, BONE_LEFT_UPPER_LEG);
}

static bool find_parts(Guess *guess, const Humanoid *given) {
    for (BodySide side = 0; side < SIDE_COUNT; side++) {
        find_limb(guess, &LEG, side);
        find_limb(guess, &ARM, side);
    }
    if (!has_limbs(guess)) find_limbs_by_shape(guess, vec3_of(1, 0, 0));
    if (!has_limbs(guess)) find_limbs_by_shape(guess, vec3_of(0, 0, -1));
    if (!has_limbs(guess) || !(is_upright(guess) || is_vouched_for(given))) return false;
    offer(guess, BONE_HEAD, find_named(guess, "head", SIDE_COUNT, NO_NODE));
    if (!humanoid_has(&guess->found, BONE_HEAD)) offer(guess, BONE_HEAD, find_unnamed_head(guess));
    if (!humanoid_has(&guess->found, BONE_HEAD)) return false;
    find_hips(guess);
    if (!humanoid_is_whole(&guess->found)) return false;
    find_spine(guess);
    for (BodySide side = 0; side < SIDE_COUNT; side++) find_small_parts(guess, side);
    return true;
}

Humanoid humanoid_guess(const Model *model, const Humanoid *given) {
    bool is_statue = model->vertices.count && !model->joints.count;
    if (model->nodes.count < FEWEST_NODES || is_statue) return *given;
    Guess guess = {model, heap_alloc(model->nodes.count, sizeof(Candidate)), *given};
    survey(&guess);
    bool whole = find_parts(&guess, given);
    free(guess.nodes);
    return whole ? guess.found : *given;
}
