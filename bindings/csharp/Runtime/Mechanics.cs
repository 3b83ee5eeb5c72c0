// Weave, the claw, webs and takedowns. spinneret.h documents each call, as spn_mechanics_...
using System;
using System.Collections.Generic;
using static Spinneret.Calls;
using static Spinneret.Native;

namespace Spinneret {

    /// <summary>
    /// A call that fails throws SpinneretException. A call that takes an array by ref fills it, replaces it if it is
    /// null or too short, and returns how much it filled.
    /// </summary>
    public sealed unsafe partial class Mechanics : NativeObject {
        readonly Handedness hand;

        public Mechanics(PhysicsBridge physics, float tickSeconds, Tuning tuning = null,
                         Limits limits = default(Limits), WeaveRule allows = null)
            : this(physics, tickSeconds, null, tuning, limits, allows) {}

        /// <summary>With a rule for what each query can find.</summary>
        public Mechanics(PhysicsBridge physics, float tickSeconds, QueryRule accepts, Tuning tuning, Limits limits,
                         WeaveRule allows)
            : this(physics, tickSeconds, accepts, tuning, limits, allows, null) {}

        /// <summary>With a game's own takedowns.</summary>
        public Mechanics(PhysicsBridge physics, float tickSeconds, QueryRule accepts, Tuning tuning, Limits limits,
                         WeaveRule allows, TakedownMove[] takedowns) {
            var host = new Host(physics?.Handle.Host, allows, accepts);
            var def = new MechanicsDef { Size = sizeof(MechanicsDef), TickSeconds = tickSeconds };
            def.SetLimits(limits);
            def.Physics = PointerTo(physics);
            def.Tuning = PointerTo(tuning);
            def.User = host.User;
            def.Allows = host.Allows;
            def.Accepts = host.Accepts;
            fixed(TakedownMove* moves = takedowns) {
                def.Takedowns = moves;
                def.TakedownCount = Length(takedowns);
                Handle = Handle.Of(spn_mechanics_create(ref def, out IntPtr made), made, spn_mechanics_destroy, host);
            }
            hand = physics.Handedness;
            GC.KeepAlive(physics);
            GC.KeepAlive(tuning);
        }

        internal Mechanics(Handle handle, Handedness handedness) {
            Handle = handle;
            hand = handedness;
        }

        public void SetTuning(Tuning tuning) => Check(spn_mechanics_set_tuning(Handle,
                                                                               HandleOf(tuning, nameof(tuning))));
        public void CopyTuningTo(Tuning tuning) => Check(spn_mechanics_get_tuning(Handle,
                                                                                  HandleOf(tuning, nameof(tuning))));

        /// <summary>Gives one actor a value of its own over the shared tuning, or with null takes that away.</summary>
        public void Tune(uint actor, string name, double? value) {
            double given = value.GetValueOrDefault();
            Check(spn_mechanics_tune(Handle, actor, Encode(name), value.HasValue ? &given : null));
        }

        public void CopyTuningOf(uint actor, Tuning tuning) {
            Check(spn_mechanics_tuning_of(Handle, actor, HandleOf(tuning, nameof(tuning))));
        }

        // What is in the world.

        public uint AddWeaveableType(SnapPoint[] snapPoints, bool isFixed = false, bool moveToOrigin = false) {
            return AddWeaveableType(snapPoints, null, default(Vec3), isFixed, moveToOrigin);
        }

        public void AddPickup(uint part, Vec3 position, Ability ability = Ability.Claw, float respawnSeconds = 0) {
            var def = new PickupDef { Size = sizeof(PickupDef), Ability = ability, RespawnSeconds = respawnSeconds };
            def.Position = hand.Convert(position);
            Check(spn_mechanics_add_pickup(Handle, part, ref def));
        }

        public void AddEnemy(uint[] limbs, int chest) {
            Check(spn_mechanics_add_enemy(Handle, limbs, Length(limbs), (uint)chest));
        }

        public void AddWeaveable(uint part, uint type) => Check(spn_mechanics_add_weaveable(Handle, part, type));
        public void AddCollectible(uint part) => Check(spn_mechanics_add_collectible(Handle, part));
        public void AddPlayer(uint player, uint body) => Check(spn_mechanics_add_player(Handle, player, body));
        public void AddFamiliar(uint body) => Check(spn_mechanics_add_familiar(Handle, body));
        public void SetSurface(uint part, Surface surface) => Check(spn_mechanics_set_surface(Handle, part, surface));
        public void Remove(uint part) => Check(spn_mechanics_remove(Handle, part));
        public void RemovePlayer(uint player) => Check(spn_mechanics_remove_player(Handle, player));
        public void Teleported(uint part) => Check(spn_mechanics_teleported(Handle, part));
        public void Reset(uint part) => Check(spn_mechanics_reset(Handle, part));
        public void Link(params Link[] links) => Check(spn_mechanics_link(Handle, links, Length(links)));
        public void GiveAbility(uint player,
                                Ability ability) => Check(spn_mechanics_give_ability(Handle, player, ability));
        public void EndAbility(uint player,
                               bool spent) => Check(spn_mechanics_end_ability(Handle, player, spent? 1u: 0));

        public void SetUserData(uint part, ulong data) => Check(spn_mechanics_set_user_data(Handle, part, data));

        public void SetResetPose(uint part, RigidPose pose) {
            pose = hand.Convert(pose);
            Check(spn_mechanics_set_reset_pose(Handle, part, ref pose));
        }

        public void ShiftOrigin(Vec3 move) {
            move = hand.Convert(move);
            Check(spn_mechanics_shift_origin(Handle, ref move));
        }

        public ulong GetUserData(uint part) {
            Check(spn_mechanics_user_data(Handle, part, out ulong data));
            return data;
        }

        public void GetBlueprint(uint part, out Member[] members, out Link[] links) {
            Status asked =
                spn_mechanics_blueprint(Handle, part, null, 0, out uint memberCount, null, 0, out uint linkCount);
            Check(asked == Status.BufferTooSmall ? Status.Ok : asked);
            members = new Member[memberCount];
            links = new Link[linkCount];
            Check(spn_mechanics_blueprint(Handle, part, members, memberCount, out memberCount, links, linkCount,
                                          out linkCount));
            members = Map(members, member => hand.Convert(member));
        }

        public void Build(Member[] members, Link[] links, RigidPose frame) {
            frame = hand.Convert(frame);
            members = Map(members, member => hand.Convert(member));
            Check(spn_mechanics_build(Handle, members, Length(members), links, Length(links), ref frame));
        }

        // The tick.

        public void SetCharacter(uint body, CharacterState state) {
            state = hand.Convert(state);
            state.Size = sizeof(CharacterState);
            Check(spn_mechanics_set_character(Handle, body, ref state));
        }

        public void SetIntent(uint player, Intent intent) {
            intent = hand.Convert(intent);
            intent.Size = sizeof(Intent);
            Check(spn_mechanics_set_intent(Handle, player, ref intent));
        }

        public void BeforePhysics() => Check(spn_mechanics_before_physics(Handle));
        /// <summary>For a tick of this length, from 0 (paused) to 0.1 s.</summary>
        public void BeforePhysicsFor(float seconds) => Check(spn_mechanics_before_physics_for(Handle, seconds));

        public CharacterControl GetControl(uint body) {
            var control = new CharacterControl { Size = sizeof(CharacterControl) };
            Check(spn_mechanics_control(Handle, body, ref control));
            return hand.Convert(control);
        }

        public void AfterPhysics() => Check(spn_mechanics_after_physics(Handle));

        public int EventCount {
            get {
                Check(spn_mechanics_event_count(Handle, out uint count));
                return (int)count;
            }
        }

        public GameEvent GetEvent(int index) {
            var happened = new GameEvent { Size = sizeof(GameEvent) };
            Check(spn_mechanics_event(Handle, (uint)index, ref happened));
            return hand.Convert(happened);
        }

        public int Save(ref byte[] bytes) {
            uint count;
            while (!Fits(spn_mechanics_save(Handle, bytes, Length(bytes), out count), count, ref bytes)) {
            }
            return (int)count;
        }

        public void Restore(byte[] bytes) => Check(spn_mechanics_restore(Handle, bytes, Length(bytes)));

        public ulong Hash() {
            Check(spn_mechanics_hash(Handle, out ulong hash));
            return hash;
        }

        // For input and drawing.

        public Vec3 Pick(uint player, RaySegment pointer) {
            pointer = hand.Convert(pointer);
            Check(spn_mechanics_pick(Handle, player, ref pointer, out Vec3 aim));
            return hand.Convert(aim);
        }

        public PlayerStatus GetPlayer(uint player) {
            var status = new PlayerStatus { Size = sizeof(PlayerStatus) };
            Check(spn_mechanics_player(Handle, player, ref status));
            return hand.Convert(status);
        }

        public PlayerStatus GetStatusOf(uint actor) {
            var status = new PlayerStatus { Size = sizeof(PlayerStatus) };
            Check(spn_mechanics_status_of(Handle, actor, ref status));
            return hand.Convert(status);
        }

        public Preview GetPreview(uint player, Buttons button) {
            var preview = new Preview { Size = sizeof(Preview) };
            Check(spn_mechanics_preview(Handle, player, button, ref preview));
            return hand.Convert(preview);
        }

        public Ghost GetNearestPair(uint actor, float reach) {
            Check(spn_mechanics_nearest_pair(Handle, actor, reach, out Ghost pair));
            return hand.Convert(pair);
        }

        public int GetDebugLines(DebugLayers layers, ref DebugLine[] lines) {
            uint count;
            while (
                !Fits(spn_mechanics_debug_lines(Handle, layers, lines, Length(lines), out count), count, ref lines)) {
            }
            for (int i = 0; i < count; ++i) {
                lines[i] = hand.Convert(lines[i]);
            }
            return (int)count;
        }

        public Hit GetLanding(uint player) {
            Check(spn_mechanics_landing(Handle, player, out Hit hit));
            return hand.Convert(hit);
        }

        public ClawPreview GetClawPreview(uint player) {
            var preview = new ClawPreview { Size = sizeof(ClawPreview) };
            Check(spn_mechanics_claw_preview(Handle, player, ref preview));
            return hand.Convert(preview);
        }

        public int GetCluster(uint part, ref uint[] parts) {
            uint count;
            while (!Fits(spn_mechanics_cluster(Handle, part, parts, Length(parts), out count), count, ref parts)) {
            }
            return (int)count;
        }

        public int GetLinks(ref Link[] links) {
            uint count;
            while (!Fits(spn_mechanics_links(Handle, links, Length(links), out count), count, ref links)) {
            }
            return (int)count;
        }

        public bool IsPickupAvailable(uint part) {
            Check(spn_mechanics_pickup_available(Handle, part, out uint available));
            return available != 0;
        }

        public int WebCount {
            get {
                Check(spn_mechanics_web_count(Handle, out uint count));
                return (int)count;
            }
        }

        public WebStatus GetWeb(int index) {
            var status = new WebStatus { Size = sizeof(WebStatus) };
            Check(spn_mechanics_web(Handle, (uint)index, ref status));
            return hand.Convert(status);
        }

        public int GetWebJoints(int index, ref RigidPose[] joints) {
            uint count;
            while (!Fits(spn_mechanics_web_joints(Handle, (uint)index, joints, Length(joints), out count), count,
                         ref joints)) {
            }
            return hand.Convert(joints, count);
        }

        public void UpdateSheet(int index, Sheet sheet) {
            Check(spn_mechanics_web_sheet(Handle, (uint)index, HandleOf(sheet, nameof(sheet))));
            sheet.Hand = hand;
        }

        /// <summary>The same on what is drawn, with no queries.</summary>
        public void UpdateSheet(int index, Sheet sheet, IReadOnlyList<DrawnMesh> meshes) {
            Handle target = HandleOf(sheet, nameof(sheet));
            using (PinnedMeshes pinned = sheet.Pin(meshes, hand)) {
                Check(spn_mechanics_web_sheet_on(Handle, (uint)index, pinned.Defs, pinned.Count, target));
            }
        }
    }

}
