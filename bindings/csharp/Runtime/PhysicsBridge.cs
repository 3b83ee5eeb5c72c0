// What a game's physics provides. SpnPhysicsDef in spinneret.h says what each call must do.
using System;
using System.Collections.Generic;

namespace Spinneret {

    /// <summary>Chooses the parts that a query may find. The default accepts all.</summary>
    public ref struct Filter {
        readonly IntPtr pointer;

        internal Filter(IntPtr pointer) {
            this.pointer = pointer;
        }

        public bool Accepts(uint part) => Native.spn_filter_accepts(pointer, part) != 0;
    }

    /// <summary>Enough by itself for a blanket, a sheet or the takedown camera. A miss is default(Hit).</summary>
    public interface IQueries {
        Hit CastRay(RaySegment ray, Filter filter);
        Hit CastSphere(RaySegment ray, float radius, Filter filter);
        bool TryGetPose(uint part, out RigidPose pose);
    }

    /// <summary>For the mechanics. The lists arrive empty, to be added to, and are reused.</summary>
    public interface IBodies {
        BodyState GetBody(uint part);
        Box GetBounds(uint part);
        void FindPartsIn(Box box, Filter filter, List<uint> parts);
        Hit Sweep(uint part, RigidPose start, Vec3 move, Filter filter);
        float Overlap(uint part, RigidPose at, Filter filter);
        void FindSupports(uint part, List<uint> parts);
        void SetVelocity(uint part, Vec3 velocity, Vec3 spin);
        void SetPose(uint part, RigidPose pose);
    }

    /// <summary>For combining and for restraint. The list is reused.</summary>
    public interface ILinks {
        bool Join(List<Member> members, RigidPose frame, bool anchored);
        void Split(uint part);
        void Tie(int slot, Tie tie);
        void Untie(int slot);
    }

    public interface IRagdolls {
        void KnockDown(uint enemy);
    }

    /// <summary>For enemies that get up again.</summary>
    public interface IRisingRagdolls : IRagdolls {
        bool StandUp(uint enemy, Vec3 feet);
    }

    /// <summary>The veto. It is also asked for the highlight and the ghost.</summary>
    public delegate bool WeaveRule(WeaveAction action, uint player, uint part, uint other);

    /// <summary>Whether this actor's query can find the part.</summary>
    public delegate bool QueryRule(uint part, uint actor, Purpose purpose);

    /// <summary>A game's physics as the library sees it. What is made with it has its handedness.</summary>
    public sealed class PhysicsBridge : NativeObject {
        public Handedness Handedness { get; }

        /// <summary>The same object may also implement IBodies, ILinks, IJoints and IRagdolls.</summary>
        public PhysicsBridge(IQueries physics, Handedness handedness = Handedness.Right) {
            if (physics == null) {
                throw new ArgumentNullException(nameof(physics));
            }
            var host = new Host(physics, handedness);
            PhysicsDef def = host.Callbacks();
            Handle =
                Handle.Of(Native.spn_physics_create(ref def, out IntPtr made), made, Native.spn_physics_destroy, host);
            Handedness = handedness;
        }

        internal PhysicsBridge(Handle handle, Handedness handedness) {
            Handle = handle;
            Handedness = handedness;
        }
    }

}
