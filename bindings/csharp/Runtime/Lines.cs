// Lines: swinging, hauling and tying. spinneret.h documents each struct and call.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Spinneret.Calls;
using static Spinneret.Native;

namespace Spinneret {

    [StructLayout(LayoutKind.Sequential)]
    public struct Bend {
        /// <summary>0 for the world.</summary>
        public uint Part;
        public Vec3 Local;
    }

    /// <summary>Optional, beside IJoints. Without it, tied lines stay straight.</summary>
    public interface IBends {
        /// <summary>The line in the slot runs through these points, and slides over them. Copy the list.</summary>
        void SetBends(int slot, IReadOnlyList<Bend> bends);
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct LineStatus {
        internal int Size;
        public uint Id, Actor;
        readonly uint held;
        public uint A, B;
        public float Length, Tension, Strength;

        public bool Held => held != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct LineDef {
        public int Size;
        public uint A, B;
        public Vec3 At, To;
        public float Length, Strength;
        public uint OverCount;
        public Vec3* Over;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct AnchorSearch {
        public int Size;
        public Vec3 Chest, Velocity, Heading;
        public uint IgnoreCount, SlipperyCount;
        public IntPtr Physics, Tuning;
        public uint* Ignore;
        public uint* Slippery;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct LineCurveDef {
        public int Size;
        public float Length, Quiver, Time;
        public uint PointCount, IgnoreCount;
        public IntPtr Physics;
        public Vec3* Points;
        public uint* Ignore;
    }

    public sealed unsafe partial class Mechanics {
        public Reason ShootLine(uint actor, Vec3 target) {
            target = hand.Convert(target);
            return Outcome(spn_mechanics_shoot_line(Handle, actor, ref target, out Reason reason), reason);
        }

        public Reason Reel(uint actor, float rate) {
            return Outcome(spn_mechanics_reel(Handle, actor, rate, out Reason reason), reason);
        }

        public Reason Fasten(uint actor, Vec3 target) {
            target = hand.Convert(target);
            return Outcome(spn_mechanics_fasten(Handle, actor, ref target, out Reason reason), reason);
        }

        /// <summary>With a length of 0 it is as taut as it can be, and with a strength of 0 it never parts.</summary>
        public Reason TieLine(uint a, uint b, Vec3 at, Vec3 to, float length = 0, float strength = 0,
                              Vec3[] over = null) {
            fixed(Vec3* points = Map(over, point => hand.Convert(point))) {
                var def = new LineDef { Size = sizeof(LineDef), A = a, B = b, Length = length, Strength = strength };
                def.At = hand.Convert(at);
                def.To = hand.Convert(to);
                def.OverCount = Length(over);
                def.Over = points;
                return Outcome(spn_mechanics_tie_line(Handle, ref def, out Reason reason), reason);
            }
        }

        public void ReleaseLine(uint line) => Check(spn_mechanics_release_line(Handle, line));

        public int LineCount {
            get {
                Check(spn_mechanics_line_count(Handle, out uint count));
                return (int)count;
            }
        }

        public LineStatus GetLine(int index) {
            var status = new LineStatus { Size = sizeof(LineStatus) };
            Check(spn_mechanics_line(Handle, (uint)index, ref status));
            return status;
        }

        /// <summary>From end to end, by way of its bends. The array grows if it has to.</summary>
        public int GetLinePoints(int index, ref Vec3[] points) {
            uint count;
            while (!Fits(spn_mechanics_line_points(Handle, (uint)index, points, Length(points), out count), count,
                         ref points)) {
            }
            return Line.Convert(hand, points, count);
        }
    }

    public static unsafe class Line {
        /// <summary>The anchor ahead and above that gives the best swing, or a miss.</summary>
        public static Hit FindAnchor(PhysicsBridge physics, Vec3 chest, Vec3 velocity, Vec3 heading,
                                     uint[] ignore = null, uint[] slippery = null, Tuning tuning = null) {
            Handedness hand = physics?.Handedness ?? Handedness.Right;
            var search = new AnchorSearch { Size = sizeof(AnchorSearch), Chest = hand.Convert(chest) };
            search.Velocity = hand.Convert(velocity);
            search.Heading = hand.Convert(heading);
            search.IgnoreCount = Length(ignore);
            search.SlipperyCount = Length(slippery);
            search.Physics = NativeObject.PointerTo(physics);
            search.Tuning = NativeObject.PointerTo(tuning);
            fixed(uint* ignored = ignore, bare = slippery) {
                search.Ignore = ignored;
                search.Slippery = bare;
                Check(spn_find_anchor(ref search, out Hit anchor));
                GC.KeepAlive(physics);
                GC.KeepAlive(tuning);
                return hand.Convert(anchor);
            }
        }

        /// <summary>Writes the curve to draw, with its sag, and returns how many points it has.</summary>
        public static int Curve(PhysicsBridge physics, Vec3[] points, int count, float length, Vec3[] curve,
                                float quiver = 0, float time = 0, uint[] ignore = null) {
            if ((uint)count > Length(points)) {
                throw new ArgumentOutOfRangeException(nameof(count));
            }
            Handedness hand = physics?.Handedness ?? Handedness.Right;
            var def = new LineCurveDef { Size = sizeof(LineCurveDef), Length = length, Quiver = quiver, Time = time };
            def.PointCount = (uint)count;
            def.IgnoreCount = Length(ignore);
            def.Physics = NativeObject.PointerTo(physics);
            fixed(Vec3* given = points) {
                fixed(uint* ignored = ignore) {
                    def.Points = given;
                    def.Ignore = ignored;
                    Convert(hand, points, def.PointCount);
                    Status status = spn_line_curve(ref def, curve, Length(curve), out uint written);
                    Convert(hand, points, def.PointCount);
                    GC.KeepAlive(physics);
                    Check(status);
                    return Convert(hand, curve, written);
                }
            }
        }

        internal static int Convert(Handedness hand, Vec3[] points, uint count) {
            for (int i = 0; i < count; ++i) {
                points[i] = hand.Convert(points[i]);
            }
            return (int)count;
        }
    }

}
