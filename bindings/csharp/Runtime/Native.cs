// The calls of spinneret.h. The library is 64-bit only, where there is one calling convention.
using System;
using System.Runtime.InteropServices;

namespace Spinneret {

    internal static unsafe class Native {
        const string Library = "spinneret_c";

        [DllImport(Library)]
        public static extern IntPtr spn_version();
        [DllImport(Library)]
        public static extern IntPtr spn_last_error();
        [DllImport(Library)]
        public static extern Status spn_tuning_create(out IntPtr tuning);
        [DllImport(Library)]
        public static extern Status spn_tuning_destroy(IntPtr tuning);
        [DllImport(Library)]
        public static extern Status spn_tuning_set(Handle tuning, byte[] name, double value);
        [DllImport(Library)]
        public static extern Status spn_tuning_get(Handle tuning, byte[] name, out double value);
        [DllImport(Library)]
        public static extern uint spn_filter_accepts(IntPtr filter, uint part);
        [DllImport(Library)]
        public static extern Status spn_physics_create(ref PhysicsDef def, out IntPtr physics);
        [DllImport(Library)]
        public static extern Status spn_physics_destroy(IntPtr physics);
        [DllImport(Library)]
        public static extern IntPtr spn_event_name(GameEventType type);
        [DllImport(Library)]
        public static extern IntPtr spn_reason_name(Reason reason);
        [DllImport(Library)]
        public static extern IntPtr spn_reason_text(Reason reason);
        [DllImport(Library)]
        public static extern Status spn_snap_points(ref Shape shape, [Out] SnapPoint[] points, uint capacity,
                                                    out uint count);
        [DllImport(Library)]
        public static extern uint spn_snap_kind(byte[] name);
        [DllImport(Library)]
        public static extern Status spn_mechanics_create(ref MechanicsDef def, out IntPtr mechanics);
        [DllImport(Library)]
        public static extern Status spn_mechanics_destroy(IntPtr mechanics);
        [DllImport(Library)]
        public static extern Status spn_mechanics_set_tuning(Handle mechanics, Handle tuning);
        [DllImport(Library)]
        public static extern Status spn_mechanics_get_tuning(Handle mechanics, Handle tuning);
        [DllImport(Library)]
        public static extern Status spn_mechanics_add_weaveable_type(Handle mechanics, ref WeaveableDef def,
                                                                     out uint type);
        [DllImport(Library)]
        public static extern Status spn_mechanics_add_weaveable(Handle mechanics, uint part, uint type);
        [DllImport(Library)]
        public static extern Status spn_mechanics_join(Handle mechanics, uint a, uint b, ref JointDef joint,
                                                       out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_freeze(Handle mechanics, uint actor, out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_power(Handle mechanics, uint actor, uint part, uint on,
                                                        out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_steer(Handle mechanics, uint actor, ref Vec3 direction,
                                                        out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_shoot_line(Handle mechanics, uint actor, ref Vec3 target,
                                                             out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_reel(Handle mechanics, uint actor, float rate, out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_fasten(Handle mechanics, uint actor, ref Vec3 target,
                                                         out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_tie_line(Handle mechanics, ref LineDef def, out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_release_line(Handle mechanics, uint line);
        [DllImport(Library)]
        public static extern Status spn_mechanics_line_count(Handle mechanics, out uint count);
        [DllImport(Library)]
        public static extern Status spn_mechanics_line(Handle mechanics, uint index, ref LineStatus status);
        [DllImport(Library)]
        public static extern Status spn_mechanics_line_points(Handle mechanics, uint index, [Out] Vec3[] points,
                                                              uint capacity, out uint count);
        [DllImport(Library)]
        public static extern Status spn_find_anchor(ref AnchorSearch search, out Hit anchor);
        [DllImport(Library)]
        public static extern Status spn_line_curve(ref LineCurveDef def, [Out] Vec3[] curve, uint capacity,
                                                   out uint count);
        [DllImport(Library)]
        public static extern Status spn_mechanics_is_powered(Handle mechanics, uint part, out uint powered);
        [DllImport(Library)]
        public static extern Status spn_mechanics_link_status(Handle mechanics, uint index, ref LinkStatus status);
        [DllImport(Library)]
        public static extern Status spn_mechanics_contraption(Handle mechanics, uint part, [Out] uint[] parts,
                                                              uint capacity, out uint count);
        [DllImport(Library)]
        public static extern Status spn_mechanics_blueprint_joints(Handle mechanics, uint part, [Out] JointDef[] joints,
                                                                   uint capacity, out uint count);
        [DllImport(Library)]
        public static extern Status spn_mechanics_build_jointed(Handle mechanics, Member[] members, uint memberCount,
                                                                Link[] links, JointDef[] joints, uint linkCount,
                                                                ref RigidPose frame);
        [DllImport(Library)]
        public static extern Status spn_mechanics_add_collectible(Handle mechanics, uint part);
        [DllImport(Library)]
        public static extern Status spn_mechanics_add_pickup(Handle mechanics, uint part, ref PickupDef def);
        [DllImport(Library)]
        public static extern Status spn_mechanics_add_player(Handle mechanics, uint player, uint body);
        [DllImport(Library)]
        public static extern Status spn_mechanics_add_familiar(Handle mechanics, uint body);
        [DllImport(Library)]
        public static extern Status spn_mechanics_add_enemy(Handle mechanics, uint[] limbs, uint count, uint chest);
        [DllImport(Library)]
        public static extern Status spn_mechanics_set_surface(Handle mechanics, uint part, Surface flags);
        [DllImport(Library)]
        public static extern Status spn_mechanics_remove(Handle mechanics, uint part);
        [DllImport(Library)]
        public static extern Status spn_mechanics_remove_player(Handle mechanics, uint player);
        [DllImport(Library)]
        public static extern Status spn_mechanics_teleported(Handle mechanics, uint part);
        [DllImport(Library)]
        public static extern Status spn_mechanics_reset(Handle mechanics, uint part);
        [DllImport(Library)]
        public static extern Status spn_mechanics_set_reset_pose(Handle mechanics, uint part, ref RigidPose pose);
        [DllImport(Library)]
        public static extern Status spn_mechanics_shift_origin(Handle mechanics, ref Vec3 move);
        [DllImport(Library)]
        public static extern Status spn_mechanics_save_game(Handle mechanics, PartName[] names, uint nameCount,
                                                            [Out] byte[] bytes, uint capacity, out uint count);
        [DllImport(Library)]
        public static extern Status spn_mechanics_load_game(Handle mechanics, PartName[] names, uint nameCount,
                                                            byte[] bytes, uint count);
        [DllImport(Library)]
        public static extern Status spn_mechanics_link(Handle mechanics, Link[] links, uint count);
        [DllImport(Library)]
        public static extern Status spn_mechanics_blueprint(Handle mechanics, uint part, [Out] Member[] members,
                                                            uint memberCapacity, out uint memberCount,
                                                            [Out] Link[] links, uint linkCapacity, out uint linkCount);
        [DllImport(Library)]
        public static extern Status spn_mechanics_build(Handle mechanics, Member[] members, uint memberCount,
                                                        Link[] links, uint linkCount, ref RigidPose frame);
        [DllImport(Library)]
        public static extern Status spn_mechanics_give_ability(Handle mechanics, uint player, Ability ability);
        [DllImport(Library)]
        public static extern Status spn_mechanics_end_ability(Handle mechanics, uint player, uint spent);
        [DllImport(Library)]
        public static extern Status spn_mechanics_set_character(Handle mechanics, uint body, ref CharacterState state);
        [DllImport(Library)]
        public static extern Status spn_mechanics_set_intent(Handle mechanics, uint player, ref Intent intent);
        [DllImport(Library)]
        public static extern Status spn_mechanics_before_physics(Handle mechanics);
        [DllImport(Library)]
        public static extern Status spn_mechanics_control(Handle mechanics, uint body, ref CharacterControl control);
        [DllImport(Library)]
        public static extern Status spn_mechanics_after_physics(Handle mechanics);
        [DllImport(Library)]
        public static extern Status spn_mechanics_event_count(Handle mechanics, out uint count);
        [DllImport(Library)]
        public static extern Status spn_mechanics_event(Handle mechanics, uint index, ref GameEvent happened);
        [DllImport(Library)]
        public static extern Status spn_mechanics_save(Handle mechanics, [Out] byte[] bytes, uint capacity,
                                                       out uint count);
        [DllImport(Library)]
        public static extern Status spn_mechanics_restore(Handle mechanics, byte[] bytes, uint count);
        [DllImport(Library)]
        public static extern Status spn_mechanics_hash(Handle mechanics, out ulong hash);
        [DllImport(Library)]
        public static extern Status spn_mechanics_pick(Handle mechanics, uint player, ref RaySegment pointer,
                                                       out Vec3 aim);
        [DllImport(Library)]
        public static extern Status spn_mechanics_player(Handle mechanics, uint player, ref PlayerStatus status);
        [DllImport(Library)]
        public static extern Status spn_mechanics_landing(Handle mechanics, uint player, out Hit hit);
        [DllImport(Library)]
        public static extern Status spn_mechanics_claw_preview(Handle mechanics, uint player, ref ClawPreview preview);
        [DllImport(Library)]
        public static extern Status spn_mechanics_cluster(Handle mechanics, uint part, [Out] uint[] parts,
                                                          uint capacity, out uint count);
        [DllImport(Library)]
        public static extern Status spn_mechanics_links(Handle mechanics, [Out] Link[] links, uint capacity,
                                                        out uint count);
        [DllImport(Library)]
        public static extern Status spn_mechanics_pickup_available(Handle mechanics, uint part, out uint available);
        [DllImport(Library)]
        public static extern Status spn_mechanics_web_count(Handle mechanics, out uint count);
        [DllImport(Library)]
        public static extern Status spn_mechanics_web(Handle mechanics, uint index, ref WebStatus status);
        [DllImport(Library)]
        public static extern Status spn_mechanics_web_joints(Handle mechanics, uint index, [Out] RigidPose[] joints,
                                                             uint capacity, out uint count);
        [DllImport(Library)]
        public static extern Status spn_mechanics_web_sheet(Handle mechanics, uint index, Handle sheet);
        [DllImport(Library)]
        public static extern Status spn_mechanics_tune(Handle mechanics, uint actor, byte[] name, double* value);
        [DllImport(Library)]
        public static extern Status spn_mechanics_tuning_of(Handle mechanics, uint actor, Handle tuning);
        [DllImport(Library)]
        public static extern Status spn_mechanics_set_user_data(Handle mechanics, uint part, ulong data);
        [DllImport(Library)]
        public static extern Status spn_mechanics_user_data(Handle mechanics, uint part, out ulong data);
        [DllImport(Library)]
        public static extern Status spn_mechanics_grab(Handle mechanics, uint actor, uint part, out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_set_goal(Handle mechanics, uint actor, RigidPose* goal,
                                                           out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_release(Handle mechanics, uint actor, Vec3* velocity,
                                                          out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_combine(Handle mechanics, uint actor, SnapPair* pair,
                                                          out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_uncombine(Handle mechanics, uint actor, out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_undo(Handle mechanics, uint actor, out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_cast(Handle mechanics, uint actor, ref Vec3 target, Vec3* from,
                                                       out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_cancel_cast(Handle mechanics, uint actor, out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_use_ability(Handle mechanics, uint player, out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_carry(Handle mechanics, uint actor, uint collectible,
                                                        out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_possess(Handle mechanics, uint player, uint familiar,
                                                          out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_shoot_web(Handle mechanics, uint actor, ref Vec3 target, Vec3* from,
                                                            out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_release_web(Handle mechanics, uint web);
        [DllImport(Library)]
        public static extern Status spn_mechanics_struggle(Handle mechanics, uint character, out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_start_takedown(Handle mechanics, uint actor, uint victim,
                                                                 out Reason reason);
        [DllImport(Library)]
        public static extern Status spn_mechanics_before_physics_for(Handle mechanics, float seconds);
        [DllImport(Library)]
        public static extern Status spn_mechanics_status_of(Handle mechanics, uint actor, ref PlayerStatus status);
        [DllImport(Library)]
        public static extern Status spn_mechanics_preview(Handle mechanics, uint player, Buttons button,
                                                          ref Preview preview);
        [DllImport(Library)]
        public static extern Status spn_mechanics_nearest_pair(Handle mechanics, uint actor, float reach,
                                                               out Ghost pair);
        [DllImport(Library)]
        public static extern Status spn_mechanics_debug_lines(Handle mechanics, DebugLayers layers,
                                                              [Out] DebugLine[] lines, uint capacity, out uint count);
        [DllImport(Library)]
        public static extern Status spn_sheet_create(out IntPtr sheet);
        [DllImport(Library)]
        public static extern Status spn_sheet_destroy(IntPtr sheet);
        [DllImport(Library)]
        public static extern Status spn_sheet_vertices(Handle sheet, [Out] SheetVertex[] vertices, uint capacity,
                                                       out uint count);
        [DllImport(Library)]
        public static extern Status spn_sheet_joints(Handle sheet, [Out] RigidPose[] joints, uint capacity,
                                                     out uint count);
        [DllImport(Library)]
        public static extern Status spn_sheet_threads(Handle sheet, uint seed, float age, float wear,
                                                      [Out] ThreadPoint[] points, uint capacity, out uint count);
        [DllImport(Library)]
        public static extern Status spn_sheet_film(Handle sheet, [Out] float[] opacities, uint capacity,
                                                   out uint count);
        [DllImport(Library)]
        public static extern Status spn_mechanics_web_sheet_on(Handle mechanics, uint index, PinnedMeshes.Def* meshes,
                                                               uint count, Handle sheet);
        [DllImport(Library)]
        public static extern Status spn_blanket_sheet_on(Handle blanket, PinnedMeshes.Def* meshes, uint count,
                                                         Handle sheet);
        [DllImport(Library)]
        public static extern Status spn_get_up(GetUpLimb[] limbs, RigidPose[] lying, RigidPose[] animated, uint count,
                                               float share, [Out] RigidPose[] blended);
        [DllImport(Library)]
        public static extern Status spn_blanket_frame(ref BlanketFrameDef def, out RigidPose frame);
        [DllImport(Library)]
        public static extern Status spn_blanket_create(ref BlanketDef def, out IntPtr blanket);
        [DllImport(Library)]
        public static extern Status spn_blanket_destroy(IntPtr blanket);
        [DllImport(Library)]
        public static extern Status spn_blanket_set_frame(Handle blanket, ref RigidPose frame);
        [DllImport(Library)]
        public static extern Status spn_blanket_update(Handle blanket, float seconds);
        [DllImport(Library)]
        public static extern Status spn_blanket_status(Handle blanket, ref BlanketStatus status);
        [DllImport(Library)]
        public static extern Status spn_blanket_joints(Handle blanket, [Out] RigidPose[] joints, uint capacity,
                                                       out uint count);
        [DllImport(Library)]
        public static extern Status spn_blanket_sheet(Handle blanket, Handle sheet);
        [DllImport(Library)]
        public static extern Status spn_camera_create(ref CameraDef def, out IntPtr camera);
        [DllImport(Library)]
        public static extern Status spn_camera_destroy(IntPtr camera);
        [DllImport(Library)]
        public static extern Status spn_camera_at(Handle camera, float time, out CameraPose pose);
        [DllImport(Library)]
        public static extern Status spn_strand_warp(RigidPose[] animated, uint count, ref RigidPose root,
                                                    ref RigidPose end, float endWeight, [Out] RigidPose[] warped);
        [DllImport(Library)]
        public static extern Status spn_world_load(ref WorldDef def, out IntPtr world);
        [DllImport(Library)]
        public static extern Status spn_world_destroy(IntPtr world);
        [DllImport(Library)]
        public static extern Status spn_world_mechanics(Handle world, out IntPtr mechanics);
        [DllImport(Library)]
        public static extern Status spn_world_physics(Handle world, out IntPtr physics);
        [DllImport(Library)]
        public static extern Status spn_world_step(Handle world);
        [DllImport(Library)]
        public static extern Status spn_world_status(Handle world, ref WorldStatus status);
        [DllImport(Library)]
        public static extern Status spn_world_warning(Handle world, uint index, [Out] byte[] text, uint capacity,
                                                      out uint count);
        [DllImport(Library)]
        public static extern Status spn_world_name(Handle world, uint part, [Out] byte[] text, uint capacity,
                                                   out uint count);
        [DllImport(Library)]
        public static extern Status spn_world_part(Handle world, byte[] entity, out uint part);
        [DllImport(Library)]
        public static extern Status spn_world_pose(Handle world, byte[] entity, out RigidPose pose);
        [DllImport(Library)]
        public static extern Status spn_world_save(Handle world, [Out] byte[] bytes, uint capacity, out uint count);
        [DllImport(Library)]
        public static extern Status spn_world_restore(Handle world, byte[] bytes, uint count);
        [DllImport(Library)]
        public static extern Status spn_world_hash(Handle world, out ulong hash);
        [DllImport(Library)]
        public static extern Status spn_world_save_game(Handle world, byte[] path);
    }

}
