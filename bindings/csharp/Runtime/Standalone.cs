// What works without the mechanics: tuning, snap points, a blanket, the takedown camera, strands and getting up.
using System;
using System.Collections.Generic;
using static Spinneret.Calls;
using static Spinneret.Native;

namespace Spinneret {

    /// <summary>Every tunable by name, as in tuning["claw.reach"]. A flag is 0 or 1.</summary>
    public sealed class Tuning : NativeObject {
        public Tuning() {
            Handle = Handle.Of(spn_tuning_create(out IntPtr made), made, spn_tuning_destroy);
        }

        public double this[string name] {
            get {
                Check(spn_tuning_get(Handle, Encode(name), out double value));
                return value;
            }
            set {
                Check(spn_tuning_set(Handle, Encode(name), value));
            }
        }
    }

    public static unsafe class SnapPoints {
        public static uint Kind(string name) => spn_snap_kind(Encode(name));

        /// <summary>For load time. The vertices are in the part's frame, already scaled.</summary>
        public static SnapPoint[] Find(Vec3[] vertices, int[] triangles, Handedness hand = Handedness.Right,
                                       float spacing = 1) {
            var shape =
                new Shape { Size = sizeof(Shape), VertexCount = Length(vertices), IndexCount = Length(triangles) };
            var points = new SnapPoint[256];
            uint count;
            fixed(Vec3* corners = Map(vertices, vertex => hand.Convert(vertex))) {
                fixed(int* indices = triangles) {
                    shape.Spacing = spacing;
                    shape.Vertices = corners;
                    shape.Indices = indices;
                    while (!Fits(spn_snap_points(ref shape, points, Length(points), out count), count, ref points)) {
                    }
                }
            }
            Array.Resize(ref points, (int)count);
            return Map(points, point => hand.Convert(point));
        }
    }

    /// <summary>A web that fits itself to whatever it lands on.</summary>
    public sealed unsafe class Blanket : NativeObject {
        readonly Handedness hand;

        public static RigidPose FindFrame(Vec3 attach, Vec3 backingNormal, Vec3 shooter, Vec3 spine,
                                          Handedness hand = Handedness.Right, Tuning tuning = null) {
            var def = new BlanketFrameDef { Size = sizeof(BlanketFrameDef), Tuning = PointerTo(tuning) };
            def.Attach = hand.Convert(attach);
            def.BackingNormal = hand.Convert(backingNormal);
            def.Shooter = hand.Convert(shooter);
            def.Spine = hand.Convert(spine);
            Check(spn_blanket_frame(ref def, out RigidPose frame));
            GC.KeepAlive(tuning);
            return hand.Convert(frame);
        }

        public Blanket(PhysicsBridge physics, RigidPose frame, Tuning tuning = null, Vec2[] rest = null,
                       uint[] ignore = null) {
            hand = physics?.Handedness ?? Handedness.Right;
            var def =
                new BlanketDef { Size = sizeof(BlanketDef), RestCount = Length(rest), IgnoreCount = Length(ignore) };
            def.Frame = hand.Convert(frame);
            def.Physics = PointerTo(physics);
            def.Tuning = PointerTo(tuning);
            fixed(Vec2* places = Map(rest, place => hand.ConvertLevel(place))) {
                fixed(uint* parts = ignore) {
                    def.Rest = places;
                    def.Ignore = parts;
                    Status status = spn_blanket_create(ref def, out IntPtr made);
                    Handle = Handle.Of(status, made, spn_blanket_destroy, physics?.Handle.Host);
                }
            }
            GC.KeepAlive(tuning);
        }

        public void SetFrame(RigidPose frame) {
            frame = hand.Convert(frame);
            Check(spn_blanket_set_frame(Handle, ref frame));
        }

        public void Update(float seconds) => Check(spn_blanket_update(Handle, seconds));

        public BlanketStatus GetStatus() {
            var status = new BlanketStatus { Size = sizeof(BlanketStatus) };
            Check(spn_blanket_status(Handle, ref status));
            return hand.Convert(status);
        }

        /// <summary>Row by row. The array is replaced if it is null or too short.</summary>
        public int GetJoints(ref RigidPose[] joints) {
            uint count;
            while (!Fits(spn_blanket_joints(Handle, joints, Length(joints), out count), count, ref joints)) {
            }
            return hand.Convert(joints, count);
        }

        public void UpdateSheet(Sheet sheet) {
            Check(spn_blanket_sheet(Handle, HandleOf(sheet, nameof(sheet))));
            sheet.Hand = hand;
        }

        /// <summary>The same on what is drawn, with no queries.</summary>
        public void UpdateSheet(Sheet sheet, IReadOnlyList<DrawnMesh> meshes) {
            Handle target = HandleOf(sheet, nameof(sheet));
            using (PinnedMeshes pinned = sheet.Pin(meshes, hand)) {
                Check(spn_blanket_sheet_on(Handle, pinned.Defs, pinned.Count, target));
            }
        }
    }

    /// <summary>One takedown's animated camera, fitted to its surroundings.</summary>
    public sealed unsafe class TakedownCamera : NativeObject {
        readonly Handedness hand;

        public TakedownCamera(PhysicsBridge physics, TakedownShot shot, CameraPose[] track, uint[] ignore = null)
            : this(physics, shot, track, ignore, 0, 0) {}

        /// <summary>With their heights, the head and chest of both are in the picture at sync.</summary>
        public TakedownCamera(PhysicsBridge physics, TakedownShot shot, CameraPose[] track, uint[] ignore,
                              float attackerHeight, float victimHeight) {
            hand = physics?.Handedness ?? Handedness.Right;
            var def =
                new CameraDef { Size = sizeof(CameraDef), TrackCount = Length(track), IgnoreCount = Length(ignore) };
            def.Shot = hand.Convert(shot);
            def.AttackerHeight = attackerHeight;
            def.VictimHeight = victimHeight;
            def.Physics = PointerTo(physics);
            fixed(CameraPose* poses = Map(track, pose => hand.Convert(pose))) {
                fixed(uint* parts = ignore) {
                    def.Track = poses;
                    def.Ignore = parts;
                    Handle = Handle.Of(spn_camera_create(ref def, out IntPtr made), made, spn_camera_destroy);
                }
            }
            GC.KeepAlive(physics);
        }

        public CameraPose At(float time) {
            Check(spn_camera_at(Handle, time, out CameraPose pose));
            return hand.Convert(pose);
        }
    }

    /// <summary>A capsule along its own Y. Parent is an earlier limb, or -1 for the first.</summary>
    public struct GetUpLimb {
        public int Parent;
        /// <summary>Where it hangs from its parent, in its own frame.</summary>
        public Vec3 Joint;
        public float Radius, HalfLength;
    }

    public static class GetUp {
        /// <summary>From the pose that a ragdoll lies in, at a share of 0, to the animated one. It works alike in both
        /// handednesses.</summary>
        public static void Blend(GetUpLimb[] limbs, RigidPose[] lying, RigidPose[] animated, float share,
                                 RigidPose[] blended) {
            uint count = Length(limbs);
            if (Length(lying) != count || Length(animated) != count || Length(blended) != count) {
                throw new ArgumentException("There must be one pose for each limb.");
            }
            Check(spn_get_up(limbs, lying, animated, count, share, blended));
        }
    }

    public static class Strand {
        /// <summary>Bends an animated chain of joints, in place, so that it starts at root and ends at end.</summary>
        public static void Warp(RigidPose[] joints, RigidPose root, RigidPose end, float endWeight = 1,
                                Handedness hand = Handedness.Right) {
            root = hand.Convert(root);
            end = hand.Convert(end);
            hand.Convert(joints, Length(joints));
            Status status = spn_strand_warp(joints, Length(joints), ref root, ref end, endWeight, joints);
            hand.Convert(joints, Length(joints));
            Check(status);
        }
    }

}
