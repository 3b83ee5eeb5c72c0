// Joints, power and links that break. spinneret.h documents each struct and call.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Spinneret.Calls;
using static Spinneret.Native;

namespace Spinneret {

    public enum JointKind : uint { Weld, Hinge, Slider, Ball, Line }

    /// <summary>The default is a plain weld.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct JointSettings {
        public JointKind Kind;
        uint limited;
        public float Least, Most, MotorSpeed, MotorForce, SpringFrequency, SpringDamping, SpringRest, Strength;
        uint motorOn, collide;

        public bool Limited {
            get => limited != 0;
            set => limited = value ? 1u : 0;
        }
        public bool MotorOn {
            get => motorOn != 0;
            set => motorOn = value ? 1u : 0;
        }
        public bool Collide {
            get => collide != 0;
            set => collide = value ? 1u : 0;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct JointDef {
        public JointSettings Settings;
        public Vec3 At, Axis, To;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct PartJoint {
        public uint A, B;
        public RigidPose OnA, OnB;
        public JointSettings Settings;
        readonly uint stiff;

        public bool Stiff => stiff != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct PartContact {
        public uint Part, Other;
        public Vec3 Point, Normal;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct LinkStatus {
        internal int Size;
        public uint A, B;
        public JointDef Joint;
        public float Strain;
        readonly uint running, frozen;

        public bool Running => running != 0;
        public bool Frozen => frozen != 0;
    }

    /// <summary>For contraptions, on the same object as ILinks. The list arrives empty, and is reused.</summary>
    public interface IJoints {
        void SetJoint(int slot, PartJoint joint);
        void ClearJoint(int slot);
        void GetJointLoad(int slot, out Vec3 force, out Vec3 moment);
        BodyState GetPartBody(uint part);
        void FindContacts(uint part, float margin, List<PartContact> contacts);
    }

    public sealed unsafe partial class Mechanics {
        /// <summary>The joints are null, or one for each snap point.</summary>
        public uint AddWeaveableType(SnapPoint[] snapPoints, JointSettings[] joints, Vec3 thrust, bool isFixed = false,
                                     bool moveToOrigin = false) {
            if (joints != null && Length(joints) != Length(snapPoints)) {
                throw new ArgumentException("There must be one joint for each snap point.", nameof(joints));
            }
            fixed(SnapPoint* points = Map(snapPoints, point => hand.Convert(point))) {
                fixed(JointSettings* settings = Map(joints, joint => hand.Convert(joint))) {
                    var def = new WeaveableDef { Size = sizeof(WeaveableDef), SnapPoints = points, Joints = settings };
                    def.SnapPointCount = Length(snapPoints);
                    def.Fixed = isFixed ? 1u : 0;
                    def.MoveToOrigin = moveToOrigin ? 1u : 0;
                    def.Thrust = hand.Convert(thrust);
                    Check(spn_mechanics_add_weaveable_type(Handle, ref def, out uint type));
                    return type;
                }
            }
        }

        public Reason Join(uint a, uint b, JointDef joint) {
            joint = hand.Convert(joint);
            return Outcome(spn_mechanics_join(Handle, a, b, ref joint, out Reason reason), reason);
        }

        public Reason Freeze(uint actor) {
            return Outcome(spn_mechanics_freeze(Handle, actor, out Reason reason), reason);
        }

        public Reason Power(uint actor, uint part, bool on) {
            return Outcome(spn_mechanics_power(Handle, actor, part, on ? 1u : 0, out Reason reason), reason);
        }

        public Reason Steer(uint actor, Vec3 direction) {
            direction = hand.Convert(direction);
            return Outcome(spn_mechanics_steer(Handle, actor, ref direction, out Reason reason), reason);
        }

        public bool IsPowered(uint part) {
            Check(spn_mechanics_is_powered(Handle, part, out uint powered));
            return powered != 0;
        }

        public LinkStatus GetLinkStatus(int index) {
            var status = new LinkStatus { Size = sizeof(LinkStatus) };
            Check(spn_mechanics_link_status(Handle, (uint)index, ref status));
            status.Joint = hand.Convert(status.Joint);
            return status;
        }

        public int GetContraption(uint part, ref uint[] parts) {
            Status status = spn_mechanics_contraption(Handle, part, parts, Length(parts), out uint count);
            if (status == Status.BufferTooSmall) {
                parts = new uint[count];
                status = spn_mechanics_contraption(Handle, part, parts, count, out count);
            }
            Check(status);
            return (int)count;
        }

        /// <summary>The joints are null if all links are plain welds.</summary>
        public void GetBlueprint(uint part, out Member[] members, out Link[] links, out JointDef[] joints) {
            GetBlueprint(part, out members, out links);
            joints = new JointDef[links.Length];
            Check(spn_mechanics_blueprint_joints(Handle, part, joints, Length(joints), out uint count));
            joints = count > 0 ? Map(joints, joint => hand.Convert(joint)) : null;
        }

        public void Build(Member[] members, Link[] links, JointDef[] joints, RigidPose frame) {
            if (joints != null && Length(joints) != Length(links)) {
                throw new ArgumentException("There must be one joint for each link.", nameof(joints));
            }
            frame = hand.Convert(frame);
            members = Map(members, member => hand.Convert(member));
            joints = Map(joints, joint => hand.Convert(joint));
            Check(
                spn_mechanics_build_jointed(Handle, members, Length(members), links, joints, Length(links), ref frame));
        }
    }

}
