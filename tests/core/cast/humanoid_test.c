#include "dummy.h"
#include "mannequin.h"
#include "written.h"

#include <stdio.h>
#include <string.h>

enum { MAX_NODES = 96 };

/// A skeleton from text. Commas part its nodes; each is a child of the one before, or else starts
/// with "parent>". "name=bone" says which bone it is; every other node must be none.
typedef struct Rig {
    char text[4096];
    ScrimNode nodes[MAX_NODES];
    ScrimModel model;
    ScrimHumanoid expected;
} Rig;

static void read_rig(Rig *rig, const char *text) {
    *rig = (Rig){.model = {.nodes = rig->nodes}};
    memset(&rig->expected, -1, sizeof rig->expected);
    memcpy(rig->text, text, strlen(text));
    for (char *name = strtok(rig->text, ","); name; name = strtok(NULL, ",")) {
        int node = rig->model.node_count;
        int parent = node - 1;
        char *mark = strchr(name, '>');
        if (mark) {
            *mark = '\0';
            parent = scrim_model_find_node(&rig->model, name);
            require(parent >= 0);
            name = mark + 1;
        }
        mark = strchr(name, '=');
        if (mark) {
            *mark = '\0';
            int bone = scrim_names_find(SCRIM_HUMANOID_BONE_NAMES, mark + 1);
            require(bone >= 0);
            rig->expected.nodes[bone] = node;
        }
        rig->nodes[rig->model.node_count++] = (ScrimNode){.name = name, .parent = parent};
    }
}

static void check_map(const Rig *rig) {
    ScrimHumanoid humanoid = scrim_humanoid_map(&rig->model);
    for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        int node = humanoid.nodes[bone];
        if (node != rig->expected.nodes[bone]) {
            fail_msg("below \"%s\", %s is \"%s\"", rig->nodes[0].name,
                     SCRIM_HUMANOID_BONE_NAMES[bone], node < 0 ? "nothing" : rig->nodes[node].name);
        }
    }
}

static const char MIXAMO[] =
    "mixamorig:Hips=hips,mixamorig:Spine=spine,mixamorig:Spine1=chest,"
    "mixamorig:Spine2=upper_chest,mixamorig:Neck=neck,mixamorig:Head=head,mixamorig:HeadTop_End,"
    "mixamorig:Head>mixamorig:RightEye=right_eye,"
    "mixamorig:Spine2>mixamorig:LeftShoulder=left_shoulder,mixamorig:LeftArm=left_upper_arm,"
    "mixamorig:LeftForeArm=left_lower_arm,mixamorig:LeftHand=left_hand,"
    "mixamorig:LeftHandPinky1=left_little_proximal,"
    "mixamorig:LeftHandPinky2=left_little_intermediate,"
    "mixamorig:LeftHandPinky3=left_little_distal,mixamorig:LeftHandPinky4,"
    "mixamorig:Hips>mixamorig:RightUpLeg=right_upper_leg,mixamorig:RightLeg=right_lower_leg,"
    "mixamorig:RightFoot=right_foot,mixamorig:RightToeBase=right_toes,mixamorig:RightToe_End";

static const char *const RIGS[] = {
    MIXAMO,
    // Unreal 5, with its twist and IK bones.
    "root,ik_foot_root,ik_foot_l,root>ik_hand_r,root>pelvis=hips,spine_01=spine,spine_02,"
    "spine_03=chest,spine_04,spine_05=upper_chest,neck_01=neck,neck_02,head=head,earring_l,"
    "spine_05>clavicle_r=right_shoulder,upperarm_r=right_upper_arm,upperarm_twist_01_r,"
    "upperarm_r>lowerarm_r=right_lower_arm,hand_r=right_hand,index_metacarpal_r,"
    "index_01_r=right_index_proximal,index_02_r=right_index_intermediate,"
    "pelvis>thigh_l=left_upper_leg,calf_l=left_lower_leg,foot_l=left_foot,ball_l=left_toes",
    // Rigify.
    "rig,DEF-spine=hips,DEF-spine.001=spine,DEF-spine.002=chest,DEF-spine.003=upper_chest,"
    "DEF-spine.004=neck,DEF-spine.005,DEF-spine.006=head,rig>DEF-pelvis.L,"
    "rig>DEF-shoulder.L=left_shoulder,rig>DEF-upper_arm.L=left_upper_arm,DEF-upper_arm.L.001,"
    "DEF-forearm.L=left_lower_arm,DEF-forearm.L.001,DEF-hand.L=left_hand,DEF-palm.01.L,"
    "DEF-f_index.01.L=left_index_proximal,rig>DEF-thigh.R=right_upper_leg,DEF-thigh.R.001,"
    "DEF-shin.R=right_lower_leg,DEF-shin.R.001,DEF-foot.R=right_foot,DEF-toe.R=right_toes",
    // VRoid.
    "Root,J_Bip_C_Hips=hips,J_Bip_C_Spine=spine,J_Bip_C_Chest=chest,"
    "J_Bip_C_UpperChest=upper_chest,J_Bip_C_Neck=neck,J_Bip_C_Head=head,J_Adj_L_FaceEye=left_eye,"
    "J_Bip_C_UpperChest>J_Bip_L_Shoulder=left_shoulder,J_Bip_L_UpperArm=left_upper_arm,"
    "J_Bip_L_LowerArm=left_lower_arm,J_Bip_L_Hand=left_hand,J_Bip_L_Thumb1=left_thumb_metacarpal,"
    "J_Bip_C_Hips>J_Bip_R_UpperLeg=right_upper_leg,J_Bip_R_LowerLeg=right_lower_leg",
    // Biped, whose legs hang from the spine and whose arms hang from the neck.
    "Bip01,Bip01 Footsteps,Bip01>Bip01 Pelvis=hips,Bip01 Spine=spine,Bip01 Spine1=chest,"
    "Bip01 Neck=neck,Bip01 Head=head,Bip01 Neck>Bip01 R Clavicle=right_shoulder,"
    "Bip01 R UpperArm=right_upper_arm,Bip01 R Forearm=right_lower_arm,Bip01 R Hand=right_hand,"
    "Bip01 R Finger0=right_thumb_metacarpal,Bip01 R Finger01=right_thumb_proximal,"
    "Bip01 R Hand>Bip01 R Finger2=right_middle_proximal,Bip01 Spine>Bip01 L Thigh=left_upper_leg,"
    "Bip01 L Calf=left_lower_leg,Bip01 L Foot=left_foot,Bip01 L Toe0=left_toes",
    // Daz.
    "hip=hips,pelvis,lThighBend=left_upper_leg,lThighTwist,lShin=left_lower_leg,lFoot=left_foot,"
    "hip>abdomen=spine,chest=chest,neck=neck,head=head,chest>rCollar=right_shoulder,"
    "rShldr=right_upper_arm,rForeArm=right_lower_arm,rHand=right_hand,rMid1=right_middle_proximal",
    // Motion capture, named after joints.
    "Hips=hips,LHipJoint,LeftHip=left_upper_leg,LeftKnee=left_lower_leg,LeftAnkle=left_foot,"
    "Hips>lowerback=spine,Chest=chest,lowerneck=neck,Neck,Head=head,"
    "Chest>LeftCollar=left_shoulder,LeftShoulder=left_upper_arm,LeftElbow=left_lower_arm,"
    "LeftWrist=left_hand,lhand",
    // CMU's own skeleton, whose hips are its root, and whose fingers are mere tips.
    "root=hips,lhipjoint,lfemur=left_upper_leg,ltibia=left_lower_leg,lfoot=left_foot,ltoes=left_"
    "toes,"
    "root>lowerback=spine,upperback=chest,thorax=upper_chest,lowerneck=neck,upperneck,head=head,"
    "thorax>rclavicle=right_shoulder,rhumerus=right_upper_arm,rradius=right_lower_arm,"
    "rwrist=right_hand,rthumb=right_thumb_metacarpal,rthumb_End",
    // Only numbers tell the bones of a limb apart.
    "torso_joint_1=hips,torso_joint_2=spine,neck_joint_1=neck,neck_joint_2=head,"
    "torso_joint_2>arm_joint_L_4=left_upper_arm,arm_joint_L_3=left_lower_arm,"
    "arm_joint_L_2=left_hand,torso_joint_1>leg_joint_R_1=right_upper_leg,"
    "leg_joint_R_2=right_lower_leg,leg_joint_R_3=right_foot",
    // A namespace that looks like a side, and a leg above a knee.
    "Mr_Right:hips=hips,Mr_Right:Leg.L=left_upper_leg,Mr_Right:Knee.L=left_lower_leg,"
    "Mr_Right:hips>rthigh=right_upper_leg",
    "Lamp,Shade,Bulb,7,_,\xc3\xa9paule",
};

TEST(common_rigs_are_mapped_by_name) {
    for (int i = 0; i < SCRIM_COUNT(RIGS); i++) {
        Rig rig;
        read_rig(&rig, RIGS[i]);
        check_map(&rig);
    }
}

TEST(letter_case_and_prefixes_make_no_difference) {
    for (int style = 0; style < 4; style++) {
        Rig rig;
        read_rig(&rig, MIXAMO);
        for (size_t i = 0; i < sizeof MIXAMO; i++) {
            char *letter = &rig.text[i];
            bool flips =
                style % 2 ? *letter >= 'a' && *letter <= 'z' : *letter >= 'A' && *letter <= 'Z';
            *letter = (char)(flips ? *letter ^ 0x20 : *letter);
            *letter = (char)(style >= 2 && *letter == ':' ? '_' : *letter);
        }
        check_map(&rig);
    }
}

TEST(a_prefix_that_the_bones_share_may_look_like_a_side_or_run_into_their_names) {
    static const char *const PREFIXES[] = {"R_2_", "hero", "Left Wing "};
    // The last two rigs have names in more than one style.
    for (int index = 0; index < SCRIM_COUNT(RIGS) - 2; index++) {
        for (int prefix = 0; prefix < SCRIM_COUNT(PREFIXES); prefix++) {
            Rig rig;
            char names[MAX_NODES][64];
            read_rig(&rig, RIGS[index]);
            for (int node = 0; node < rig.model.node_count; node++) {
                (void)snprintf(names[node], sizeof names[node], "%s%s", PREFIXES[prefix],
                               rig.nodes[node].name);
                rig.nodes[node].name = names[node];
            }
            check_map(&rig);
        }
    }
}

TEST(a_very_long_name_is_read_by_its_end) {
    char text[1024] = {0};
    memset(text, 'x', 900);
    memcpy(text + 900, "_LeftFoot=left_foot", 20);
    Rig rig;
    read_rig(&rig, text);
    check_map(&rig);
}

TEST(the_files_own_table_wins) {
    Rig rig;
    read_rig(&rig, "Hips,a=hips,Head,b=right_little_distal");
    const ScrimDeclaredBone table[] = {{"hips", 1}, {"tail", 2}, {"right_little_distal", 3}};
    rig.model.declared_bones = table;
    rig.model.declared_bone_count = SCRIM_COUNT(table);
    check_map(&rig);
}

TEST(a_bone_that_moves_skin_wins_over_a_control_or_a_mesh) {
    Rig rig;
    read_rig(&rig, "rig,hand.L,rig>MCH-hand.L,rig>DEF-hand.L=left_hand,rig>Eye_L");
    const int joints[] = {2, 3};
    const ScrimSkin skin = {2, joints,
                            (ScrimAffine[]){SCRIM_AFFINE_IDENTITY, SCRIM_AFFINE_IDENTITY}};
    const ScrimMesh mesh = {.vertex_count = 1, .influences = &(ScrimInfluences){{1}, {1}}};
    rig.model.skins = &skin;
    rig.model.pieces = &(ScrimPiece){.node = 4, .mesh = &mesh};
    rig.model.piece_count = 1;
    check_map(&rig);
}

static void check_shape(ScrimPerformer rig, int style) {
    ScrimHumanoid found = scrim_humanoid_map(rig.model);
    for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        if (found.nodes[bone] != rig.humanoid.nodes[bone]) {
            fail_msg("in style %d, %s is node %d and not %d", style,
                     SCRIM_HUMANOID_BONE_NAMES[bone], found.nodes[bone], rig.humanoid.nodes[bone]);
        }
    }
}

TEST(a_biped_with_no_names_is_mapped_by_its_shape) {
    static const MannequinStyle STYLES[] = {
        {0},
        {.arm_drop = 50, .leg_splay = 12, .has_twist_bones = true, .axes_seed = 3},
        {.arm_drop = 85, .unit = 100, .yaw = 180},
        {.is_z_up = true, .thigh = 0.3f, .shin = 0.22f},
        {.yaw = 90, .has_tail = true},
        {.yaw = -90, .is_z_up = true, .arm_drop = 30, .has_tail = true},
    };
    for (int index = 0; index < SCRIM_COUNT(STYLES); index++) {
        check_shape(mannequin_make(STYLES[index]), index);
    }
}

TEST(shape_sees_past_bones_in_the_palm_and_limbs_that_hang_from_the_spine_and_the_neck) {
    check_shape(mannequin_make((MannequinStyle){.has_palm_bones = true}), 0);
    check_shape(mannequin_make((MannequinStyle){.is_hung_as_biped = true}), 1);
}

TEST(shape_refuses_a_rig_whose_limbs_hang_from_nothing) {
    ScrimPerformer loose = mannequin_make((MannequinStyle){.has_loose_limbs = true});
    ScrimHumanoid found = scrim_humanoid_map(loose.model);
    ScrimError error;
    assert_false(scrim_humanoid_check(&found, loose.model, &error));
}

TEST(a_beast_is_no_biped_and_the_error_names_what_is_missing) {
    ScrimPerformer beast = mannequin_make((MannequinStyle){.is_on_all_fours = true});
    ScrimHumanoid found = scrim_humanoid_map(beast.model);
    ScrimError error;
    assert_false(scrim_humanoid_check(&found, beast.model, &error));
    assert_contains(error.message, "lacks the humanoid bones hips, head, left_upper_leg, ");
    found = beast.humanoid;
    found.nodes[SCRIM_BONE_NECK] = found.nodes[SCRIM_BONE_TOES] = -1;
    assert_true(scrim_humanoid_check(&found, beast.model, &error));
    found.nodes[SCRIM_BONE_HAND] = -1;
    assert_false(scrim_humanoid_check(&found, beast.model, &error));
    assert_contains(error.message, "bones left_hand. ");
}

TEST(an_authors_table_takes_a_node_from_the_bone_that_it_was_guessed_to_be) {
    Rig rig;
    read_rig(&rig, "Hips,Spine,Neck,Head,a");
    ScrimHumanoid humanoid = scrim_humanoid_map(&rig.model);
    ScrimError error;
    assert_true(scrim_humanoid_amend(
        &humanoid, &rig.model, written("{ chest = \"Neck\", jaw = 5, spine = false }"), &error));
    assert_memory_equal(humanoid.nodes, ((int[]){0, -1, 2, -1, -1, 3, 4}), 7 * sizeof(int));
}

TEST(the_constants_agree_with_the_names) {
    const char *const *names = SCRIM_HUMANOID_BONE_NAMES;
    assert_string_equal(names[scrim_bone_on_side(SCRIM_BONE_JAW, SCRIM_SIDE_RIGHT)], "jaw");
    assert_string_equal(names[scrim_bone_on_side(SCRIM_BONE_HAND, SCRIM_SIDE_LEFT)], "left_hand");
    assert_string_equal(names[scrim_bone_on_side(SCRIM_BONE_EYE, SCRIM_SIDE_RIGHT)], "right_eye");
    assert_string_equal(names[SCRIM_HUMANOID_BONE_COUNT - 1], "right_little_distal");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(common_rigs_are_mapped_by_name),
        cmocka_unit_test(letter_case_and_prefixes_make_no_difference),
        cmocka_unit_test(
            a_prefix_that_the_bones_share_may_look_like_a_side_or_run_into_their_names),
        cmocka_unit_test(a_very_long_name_is_read_by_its_end),
        cmocka_unit_test(the_files_own_table_wins),
        cmocka_unit_test(a_bone_that_moves_skin_wins_over_a_control_or_a_mesh),
        cmocka_unit_test(a_biped_with_no_names_is_mapped_by_its_shape),
        cmocka_unit_test(
            shape_sees_past_bones_in_the_palm_and_limbs_that_hang_from_the_spine_and_the_neck),
        cmocka_unit_test(shape_refuses_a_rig_whose_limbs_hang_from_nothing),
        cmocka_unit_test(a_beast_is_no_biped_and_the_error_names_what_is_missing),
        cmocka_unit_test(an_authors_table_takes_a_node_from_the_bone_that_it_was_guessed_to_be),
        cmocka_unit_test(the_constants_agree_with_the_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
