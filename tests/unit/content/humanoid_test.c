#include "content/import/import.h"
#include "content/rig/guess.h"
#include "tests/unit/unit.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

// A rig is written as `name=P(children)`, with commas between siblings. What is in square brackets
// is there on both sides, with `$` for the side. P is a letter of these places. A capital says that
// the node should play that place's part, and a small letter that it should play none.
static const struct {
    char letter;
    HumanBone bone;
    Vec3 position;
} PLACES[] = {
    {'r', BONE_COUNT, {0, 0, 0}},
    {'p', BONE_HIPS, {0, 1, 0}},
    {'s', BONE_SPINE, {0, 1.1f, 0}},
    {'c', BONE_CHEST, {0, 1.25f, 0}},
    {'d', BONE_UPPER_CHEST, {0, 1.38f, 0}},
    {'n', BONE_NECK, {0, 1.5f, 0}},
    {'h', BONE_HEAD, {0, 1.6f, 0}},
    {'e', BONE_LEFT_EYE, {0.03f, 1.7f, 0.1f}},
    {'k', BONE_LEFT_SHOULDER, {0.05f, 1.45f, 0}},
    {'a', BONE_LEFT_UPPER_ARM, {0.18f, 1.45f, 0}},
    {'f', BONE_LEFT_LOWER_ARM, {0.45f, 1.45f, 0}},
    {'w', BONE_LEFT_HAND, {0.7f, 1.45f, 0}},
    {'t', BONE_LEFT_THUMB, {0.73f, 1.45f, 0.03f}},
    {'i', BONE_LEFT_INDEX, {0.8f, 1.45f, 0.02f}},
    {'j', BONE_LEFT_INDEX + 1, {0.84f, 1.45f, 0.02f}},
    {'u', BONE_LEFT_UPPER_LEG, {0.1f, 0.95f, 0}},
    {'l', BONE_LEFT_LOWER_LEG, {0.1f, 0.5f, 0}},
    {'o', BONE_LEFT_FOOT, {0.1f, 0.1f, 0}},
    {'z', BONE_LEFT_TOES, {0.1f, 0.02f, 0.15f}},
};

typedef struct {
    Model model;
    Humanoid expected;
    const char *sides[SIDE_COUNT];
    Quat turn;
} Rig;

static void add_node(Rig *rig, const char *name, char letter, uint32_t parent, BodySide side) {
    ModelNode *node = import_node(&(Import){.model = &rig->model}, name);
    node->parent = parent;
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        if (PLACES[i].letter != tolower(letter)) continue;
        Vec3 at = PLACES[i].position;
        node->position = quat_rotate(rig->turn, vec3_of(side ? -at.x : at.x, at.y, at.z));
        if (isupper(letter))
            humanoid_set(&rig->expected, bone_on(side, PLACES[i].bone), rig->model.nodes.count - 1);
    }
}

static const char *add_nodes(Rig *rig, const char *text, uint32_t parent, BodySide side) {
    for (;; text++) {
        text += strspn(text, " ");
        if (*text == '[') {
            add_nodes(rig, text + 1, parent, SIDE_LEFT);
            text = add_nodes(rig, text + 1, parent, SIDE_RIGHT) + 1;
        } else {
            char name[64];
            int length = (int)strcspn(text, "="), before = (int)strcspn(text, "$=");
            int after = before < length ? length - before - 1 : 0;
            snprintf(name, sizeof name, "%.*s%s%.*s", before, text,
                     before < length ? rig->sides[side] : "", after, text + before + 1);
            uint32_t index = rig->model.nodes.count;
            add_node(rig, name, text[length + 1], parent, side);
            text += length + 2;
            if (*text == '(') text = add_nodes(rig, text + 1, index, side) + 1;
            rig->model.nodes.items[index].end = rig->model.nodes.count;
        }
        if (*text != ',') return text;
    }
}

static const char *player_of(const Rig *rig, const Humanoid *humanoid, HumanBone bone) {
    uint32_t node = humanoid_node(humanoid, bone);
    return node == NO_NODE ? "none" : rig->model.nodes.items[node].name;
}

static void expect_turned(const char *left, const char *right, float yaw, const char *text) {
    Rig rig = {.sides = {left, right}, .turn = quat_from_yaw(yaw)};
    add_nodes(&rig, text, 0, SIDE_LEFT);
    Humanoid found = humanoid_guess(&rig.model, &(Humanoid){0});
    for (HumanBone bone = 0; bone < BONE_COUNT; bone++) {
        if (found.nodes[bone] != rig.expected.nodes[bone])
            fail_msg("%s is %s, and should be %s", bone_name(bone), player_of(&rig, &found, bone),
                     player_of(&rig, &rig.expected, bone));
    }
    model_free(&rig.model);
}

static void expect(const char *left, const char *right, const char *text) {
    expect_turned(left, right, 0, text);
}

TEST(mixamo_bones_are_found_with_any_prefix) {
    static const char *const PREFIXES[] = {"", "mixamorig:", "mixamorig1:", "mixamorig_",
                                           "mixamorig"};
    static const char RIG[] =
        "Armature=r(#Hips=P(#Spine=S(#Spine1=C(#Spine2=D(#Neck=N(#Head=H(#HeadTop_End=e)),"
        "[#$Shoulder=K(#$Arm=A(#$ForeArm=F(#$Hand=W(#$HandThumb1=T, #$HandIndex1=I("
        "#$HandIndex2=J)))))]))), [#$UpLeg=U(#$Leg=L(#$Foot=O(#$ToeBase=Z(#$Toe_End=z))))]))";
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++) {
        char text[1024];
        int length = 0;
        for (const char *at = RIG; *at; at++)
            length += snprintf(text + length, sizeof text - (size_t)length, "%s",
                               *at == '#' ? PREFIXES[i] : (char[]){*at, '\0'});
        expect("Left", "Right", text);
    }
}

TEST(unreal_bones_are_found_among_twist_and_ik_bones) {
    expect("l", "r",
           "root=r(ik_foot_root=r([ik_foot_$=o]), ik_hand_root=r([ik_hand_$=w]), pelvis=P("
           "spine_01=S(spine_02=s(spine_03=C(spine_04=c(spine_05=D(neck_01=N(neck_02=n(head=H)),"
           "[clavicle_$=K(upperarm_$=A(upperarm_twist_01_$=a, lowerarm_$=F(lowerarm_twist_01_$=f,"
           "hand_$=W(index_metacarpal_$=w(index_01_$=I(index_02_$=J)), thumb_01_$=T))))]))))),"
           "[thigh_$=U(thigh_twist_01_$=u, calf_$=L(foot_$=O(ball_$=Z)))]))");
}

TEST(a_rigify_metarig_has_its_hips_and_head_in_its_spine) {
    expect("L", "R",
           "metarig=r(spine=P(spine.001=S(spine.002=C(spine.003=D(spine.004=N(spine.005=n("
           "spine.006=H(face=h([eye.$=E])))), [breast.$=k, shoulder.$=K(upper_arm.$=A(forearm.$=F("
           "hand.$=W(palm.01.$=w(f_index.01.$=I(f_index.02.$=J), thumb.01.$=T)))))]))),"
           "[pelvis.$=u, thigh.$=U(shin.$=L(foot.$=O(toe.$=Z, heel.02.$=o)))]))");
}

TEST(a_generated_rigify_rig_is_its_deforming_bones_wherever_they_hang) {
    expect("L", "R",
           "rig=r(root=r(torso=p(hips=p, chest=c(neck=n(head=h))), [hand_ik.$=w, ORG-thigh.$=u],"
           "DEF-spine=P(DEF-spine.001=S(DEF-spine.002=C(DEF-spine.003=D(DEF-spine.004=N("
           "DEF-spine.005=n(DEF-spine.006=H)))))), [DEF-shoulder.$=K, DEF-upper_arm.$=A("
           "DEF-upper_arm.$.001=a(DEF-forearm.$=F(DEF-forearm.$.001=f(DEF-hand.$=W)))),"
           "DEF-thigh.$=U(DEF-thigh.$.001=u(DEF-shin.$=L(DEF-shin.$.001=l(DEF-foot.$=O("
           "DEF-toe.$=Z)))))]))");
}

TEST(vroid_bones_are_found) {
    expect("L", "R",
           "Root=r(J_Bip_C_Hips=P(J_Bip_C_Spine=S(J_Bip_C_Chest=C(J_Bip_C_UpperChest=D("
           "[J_Sec_$_Bust1=k], J_Bip_C_Neck=N(J_Bip_C_Head=H([J_Adj_$_FaceEye=E])),"
           "[J_Bip_$_Shoulder=K(J_Bip_$_UpperArm=A(J_Bip_$_LowerArm=F(J_Bip_$_Hand=W("
           "J_Bip_$_Index1=I, J_Bip_$_Thumb1=T))))]))),"
           "[J_Bip_$_UpperLeg=U(J_Bip_$_LowerLeg=L(J_Bip_$_Foot=O(J_Bip_$_ToeBase=Z)))]))");
}

TEST(a_biped_has_its_legs_on_its_spine_and_its_arms_on_its_neck) {
    expect("L", "R",
           "Scene=r(Bip01=p(Bip01 Footsteps=r, Bip01 Pelvis=P(Bip01 Spine=S([Bip01 $ Thigh=U("
           "Bip01 $ Calf=L(Bip01 $ Foot=O(Bip01 $ Toe0=Z(Bip01 $ Toe0Nub=z))))], Bip01 Spine1=C("
           "Bip01 Neck=N(Bip01 Head=H(Bip01 HeadNub=e), [Bip01 $ Clavicle=K(Bip01 $ UpperArm=A("
           "Bip01 $ Forearm=F(Bip01 $ Hand=W(Bip01 $ Finger0=T, Bip01 $ Finger1=I("
           "Bip01 $ Finger11=J)))))]))))))");
}

TEST(an_ik_rig_has_its_feet_on_its_root) {
    expect("L", "R",
           "Armature=r(Bone=r([Foot.$=O(Foot.$_end=z), PoleTarget.$=l], Body=p(Hips=P(Abdomen=S("
           "Torso=C(Neck=N(Head=H), [Shoulder.$=K(UpperArm.$=A(LowerArm.$=F(Palm.$=W("
           "MiddleHand.$=i))))]))), [UpperLeg.$=U(LowerLeg.$=L(LowerLeg.$_end=o))])))");
}

TEST(bones_that_are_named_for_joints_are_found) {
    expect("l", "r",
           "root=r(pelvis=P(spine=S(neck=N(head=H), [$_collar=K($_shoulder=A($_elbow=F("
           "$_wrist=W)))]), [$_hip=U($_knee=L($_ankle=O($_foot=Z)))]))");
}

TEST(nameless_bones_are_found_by_shape_whichever_way_they_face) {
    for (int yaw = 0; yaw < 360; yaw += 90) {
        expect_turned("1", "2", (float)yaw,
                      "x=r(x1=P(x2=S(x3=C(x4=N(x5=H), [x6$=K(x7$=A(x8$=F(x9$=W)))])),"
                      "[y1$=U(y2$=L(y3$=O(y4$=Z)))]))");
    }
}

TEST(a_body_with_no_arms_is_no_humanoid) {
    expect("left", "right",
           "root=r(body=p(chest=c(neck=n(head=h), [wing_$=a]), [leg_$=u(shin_$=l(foot_$=o))]))");
}

SUITE(humanoid, cmocka_unit_test(mixamo_bones_are_found_with_any_prefix),
      cmocka_unit_test(unreal_bones_are_found_among_twist_and_ik_bones),
      cmocka_unit_test(a_rigify_metarig_has_its_hips_and_head_in_its_spine),
      cmocka_unit_test(a_generated_rigify_rig_is_its_deforming_bones_wherever_they_hang),
      cmocka_unit_test(vroid_bones_are_found),
      cmocka_unit_test(a_biped_has_its_legs_on_its_spine_and_its_arms_on_its_neck),
      cmocka_unit_test(an_ik_rig_has_its_feet_on_its_root),
      cmocka_unit_test(bones_that_are_named_for_joints_are_found),
      cmocka_unit_test(nameless_bones_are_found_by_shape_whichever_way_they_face),
      cmocka_unit_test(a_body_with_no_arms_is_no_humanoid));
