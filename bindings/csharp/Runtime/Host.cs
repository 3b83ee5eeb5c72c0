// Native callbacks into a game's physics. IL2CPP can call only static methods, so each finds its object from `user`.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Spinneret {

    /// <summary>Ahead-of-time compilers know this attribute by its name, whichever assembly declares it.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute {
        public MonoPInvokeCallbackAttribute(Type type) {}
    }

    internal sealed unsafe partial class Host {
        delegate void CastRaysCall(IntPtr user, RaySegment* rays, uint count, IntPtr filter, Hit* hits);
        delegate uint PoseCall(IntPtr user, uint part, RigidPose* pose);
        delegate void CastSphereCall(IntPtr user, RaySegment* ray, float radius, IntPtr filter, Hit* hit);
        delegate void BodyCall(IntPtr user, uint part, BodyState* state);
        delegate void BoundsCall(IntPtr user, uint part, Box* box);
        delegate uint PartsInCall(IntPtr user, Box* box, IntPtr filter, uint* parts, uint capacity);
        delegate void SweepCall(IntPtr user, uint part, RigidPose* start, Vec3* move, IntPtr filter, Hit* hit);
        delegate float OverlapCall(IntPtr user, uint part, RigidPose* at, IntPtr filter);
        delegate uint SupportsCall(IntPtr user, uint part, uint* parts, uint capacity);
        delegate void SetVelocityCall(IntPtr user, uint part, Vec3* velocity, Vec3* spin);
        delegate void SetPoseCall(IntPtr user, uint part, RigidPose* pose);
        delegate uint JoinCall(IntPtr user, Member* members, uint count, RigidPose* frame, uint anchored);
        delegate void SplitCall(IntPtr user, uint part);
        delegate void TieCall(IntPtr user, int slot, Tie* tie);
        delegate void UntieCall(IntPtr user, int slot);
        delegate void KnockDownCall(IntPtr user, uint enemy);
        delegate uint StandUpCall(IntPtr user, uint enemy, Vec3* feet);
        delegate uint AllowsCall(IntPtr user, WeaveAction action, uint player, uint part, uint other);
        delegate uint AcceptsCall(IntPtr user, uint part, uint actor, Purpose purpose);

        // These keep the delegates alive for as long as native code has their addresses.
        static readonly CastRaysCall castRaysCall = OnCastRays;
        static readonly PoseCall poseCall = OnPose;
        static readonly CastSphereCall castSphereCall = OnCastSphere;
        static readonly BodyCall bodyCall = OnBody;
        static readonly BoundsCall boundsCall = OnBounds;
        static readonly PartsInCall partsInCall = OnPartsIn;
        static readonly SweepCall sweepCall = OnSweep;
        static readonly OverlapCall overlapCall = OnOverlap;
        static readonly SupportsCall supportsCall = OnSupports;
        static readonly SetVelocityCall setVelocityCall = OnSetVelocity;
        static readonly SetPoseCall setPoseCall = OnSetPose;
        static readonly JoinCall joinCall = OnJoin;
        static readonly SplitCall splitCall = OnSplit;
        static readonly TieCall tieCall = OnTie;
        static readonly UntieCall untieCall = OnUntie;
        static readonly KnockDownCall knockDownCall = OnKnockDown;
        static readonly StandUpCall standUpCall = OnStandUp;
        static readonly AllowsCall allowsCall = OnAllows;
        static readonly AcceptsCall acceptsCall = OnAccepts;

        readonly IQueries queries;
        readonly IBodies bodies;
        readonly ILinks links;
        readonly IRagdolls ragdolls;
        readonly WeaveRule rule;
        readonly QueryRule queryRule;
        readonly Handedness hand;
        readonly List<uint> found = new List<uint>(256);
        readonly List<Member> joining = new List<Member>(256);
        /// <summary>Weak, so that a game's physics that holds its own mechanics can still be collected.</summary>
        GCHandle self;

        /// <summary>The physics of mechanics that have rules.</summary>
        public readonly Host Inner;

        public Host(IQueries physics, Handedness handedness) {
            queries = physics;
            bodies = physics as IBodies;
            links = physics as ILinks;
            ragdolls = physics as IRagdolls;
            joints = physics as IJoints;
            hand = handedness;
            self = GCHandle.Alloc(this, GCHandleType.Weak);
        }

        public Host(Host inner, WeaveRule veto, QueryRule accepts) : this(null, Handedness.Right) {
            Inner = inner;
            rule = veto;
            queryRule = accepts;
        }

        ~Host() {
            self.Free();
        }

        public IntPtr User => GCHandle.ToIntPtr(self);
        public IntPtr Allows => rule != null ? Address(allowsCall) : IntPtr.Zero;
        public IntPtr Accepts => queryRule != null ? Address(acceptsCall) : IntPtr.Zero;

        public PhysicsDef Callbacks() {
            var def = new PhysicsDef { Size = sizeof(PhysicsDef), User = User };
            def.CastRays = Address(castRaysCall);
            def.Pose = Address(poseCall);
            def.CastSphere = Address(castSphereCall);
            if (bodies != null) {
                def.Body = Address(bodyCall);
                def.Bounds = Address(boundsCall);
                def.PartsIn = Address(partsInCall);
                def.Sweep = Address(sweepCall);
                def.Overlap = Address(overlapCall);
                def.Supports = Address(supportsCall);
                def.SetVelocity = Address(setVelocityCall);
                def.SetPose = Address(setPoseCall);
            }
            if (links != null) {
                def.Join = Address(joinCall);
                def.Split = Address(splitCall);
                def.Tie = Address(tieCall);
                def.Untie = Address(untieCall);
            }
            if (ragdolls != null) {
                def.KnockDown = Address(knockDownCall);
                def.StandUp = ragdolls is IRisingRagdolls ? Address(standUpCall) : IntPtr.Zero;
            }
            if (joints != null) {
                AddJointCallbacks(ref def);
            }
            return def;
        }

        static IntPtr Address<T>(T callback) => Marshal.GetFunctionPointerForDelegate(callback);
        static Host From(IntPtr user) => (Host)GCHandle.FromIntPtr(user).Target;

        uint CopyFound(uint* parts, uint capacity) {
            uint count = Math.Min((uint)found.Count, capacity);
            for (int i = 0; i < count; ++i) {
                parts[i] = found[i];
            }
            return count;
        }

        [MonoPInvokeCallback(typeof(CastRaysCall))]
        static void OnCastRays(IntPtr user, RaySegment* rays, uint count, IntPtr filter, Hit* hits) {
            try {
                Host host = From(user);
                for (uint i = 0; i < count; ++i) {
                    hits[i] = host.hand.Convert(host.queries.CastRay(host.hand.Convert(rays[i]), new Filter(filter)));
                }
            } catch (Exception exception) {
                Calls.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(PoseCall))]
        static uint OnPose(IntPtr user, uint part, RigidPose* pose) {
            try {
                Host host = From(user);
                bool exists = host.queries.TryGetPose(part, out RigidPose found);
                *pose = host.hand.Convert(found);
                return exists ? 1u : 0;
            } catch (Exception exception) {
                Calls.Defer(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(CastSphereCall))]
        static void OnCastSphere(IntPtr user, RaySegment* ray, float radius, IntPtr filter, Hit* hit) {
            try {
                Host host = From(user);
                *hit = host.hand.Convert(host.queries.CastSphere(host.hand.Convert(*ray), radius, new Filter(filter)));
            } catch (Exception exception) {
                Calls.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(BodyCall))]
        static void OnBody(IntPtr user, uint part, BodyState* state) {
            try {
                Host host = From(user);
                *state = host.hand.Convert(host.bodies.GetBody(part));
            } catch (Exception exception) {
                Calls.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(BoundsCall))]
        static void OnBounds(IntPtr user, uint part, Box* box) {
            try {
                Host host = From(user);
                *box = host.hand.Convert(host.bodies.GetBounds(part));
            } catch (Exception exception) {
                Calls.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(PartsInCall))]
        static uint OnPartsIn(IntPtr user, Box* box, IntPtr filter, uint* parts, uint capacity) {
            try {
                Host host = From(user);
                host.found.Clear();
                host.bodies.FindPartsIn(host.hand.Convert(*box), new Filter(filter), host.found);
                return host.CopyFound(parts, capacity);
            } catch (Exception exception) {
                Calls.Defer(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(SweepCall))]
        static void OnSweep(IntPtr user, uint part, RigidPose* start, Vec3* move, IntPtr filter, Hit* hit) {
            try {
                Host host = From(user);
                Hit first =
                    host.bodies.Sweep(part, host.hand.Convert(*start), host.hand.Convert(*move), new Filter(filter));
                *hit = host.hand.Convert(first);
            } catch (Exception exception) {
                Calls.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(OverlapCall))]
        static float OnOverlap(IntPtr user, uint part, RigidPose* at, IntPtr filter) {
            try {
                Host host = From(user);
                return host.bodies.Overlap(part, host.hand.Convert(*at), new Filter(filter));
            } catch (Exception exception) {
                Calls.Defer(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(SupportsCall))]
        static uint OnSupports(IntPtr user, uint part, uint* parts, uint capacity) {
            try {
                Host host = From(user);
                host.found.Clear();
                host.bodies.FindSupports(part, host.found);
                return host.CopyFound(parts, capacity);
            } catch (Exception exception) {
                Calls.Defer(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(SetVelocityCall))]
        static void OnSetVelocity(IntPtr user, uint part, Vec3* velocity, Vec3* spin) {
            try {
                Host host = From(user);
                host.bodies.SetVelocity(part, host.hand.Convert(*velocity), host.hand.ConvertSpin(*spin));
            } catch (Exception exception) {
                Calls.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(SetPoseCall))]
        static void OnSetPose(IntPtr user, uint part, RigidPose* pose) {
            try {
                Host host = From(user);
                host.bodies.SetPose(part, host.hand.Convert(*pose));
            } catch (Exception exception) {
                Calls.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(JoinCall))]
        static uint OnJoin(IntPtr user, Member* members, uint count, RigidPose* frame, uint anchored) {
            try {
                Host host = From(user);
                host.joining.Clear();
                for (uint i = 0; i < count; ++i) {
                    host.joining.Add(host.hand.Convert(members[i]));
                }
                return host.links.Join(host.joining, host.hand.Convert(*frame), anchored != 0) ? 1u : 0;
            } catch (Exception exception) {
                Calls.Defer(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(SplitCall))]
        static void OnSplit(IntPtr user, uint part) {
            try {
                Host host = From(user);
                host.links.Split(part);
            } catch (Exception exception) {
                Calls.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(TieCall))]
        static void OnTie(IntPtr user, int slot, Tie* tie) {
            try {
                Host host = From(user);
                host.links.Tie(slot, host.hand.Convert(*tie));
            } catch (Exception exception) {
                Calls.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(UntieCall))]
        static void OnUntie(IntPtr user, int slot) {
            try {
                Host host = From(user);
                host.links.Untie(slot);
            } catch (Exception exception) {
                Calls.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(KnockDownCall))]
        static void OnKnockDown(IntPtr user, uint enemy) {
            try {
                Host host = From(user);
                host.ragdolls.KnockDown(enemy);
            } catch (Exception exception) {
                Calls.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(StandUpCall))]
        static uint OnStandUp(IntPtr user, uint enemy, Vec3* feet) {
            try {
                Host host = From(user);
                return ((IRisingRagdolls)host.ragdolls).StandUp(enemy, host.hand.Convert(*feet)) ? 1u : 0;
            } catch (Exception exception) {
                Calls.Defer(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(AcceptsCall))]
        static uint OnAccepts(IntPtr user, uint part, uint actor, Purpose purpose) {
            try {
                return From(user).queryRule(part, actor, purpose) ? 1u : 0;
            } catch (Exception exception) {
                Calls.Defer(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(AllowsCall))]
        static uint OnAllows(IntPtr user, WeaveAction action, uint player, uint part, uint other) {
            try {
                Host host = From(user);
                return host.rule(action, player, part, other) ? 1u : 0;
            } catch (Exception exception) {
                Calls.Defer(exception);
                return 0;
            }
        }
    }

}
