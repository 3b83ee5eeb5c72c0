// The sized structs of spinneret.h that only the wrapper fills.
using System;
using System.Runtime.InteropServices;

namespace Spinneret {

    [StructLayout(LayoutKind.Sequential)]
    internal struct PhysicsDef {
        public int Size;
        public IntPtr User, CastRays, Pose, CastSphere;
        public IntPtr Body, Bounds, PartsIn, Sweep, Overlap, Supports, SetVelocity, SetPose;
        public IntPtr Join, Split, Tie, Untie, KnockDown;
        public IntPtr SetJoint, ClearJoint, JointLoad, PartBody, FindContacts, SetBends, StandUp;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct MechanicsDef {
        public int Size;
        public float TickSeconds;
        public uint Players, Characters, Parts, Links, Pickups, Webs;
        public IntPtr Physics, Tuning, User, Allows, Accepts;
        public uint Joints, Lines;
        public TakedownMove* Takedowns;
        public uint TakedownCount, Reserved;

        public void SetLimits(Limits limits) {
            Players = limits.Players;
            Characters = limits.Characters;
            Parts = limits.Parts;
            Links = limits.Links;
            Pickups = limits.Pickups;
            Webs = limits.Webs;
            Joints = limits.Joints;
            Lines = limits.Lines;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct Shape {
        public int Size;
        public uint VertexCount, IndexCount;
        public float Spacing;
        public Vec3* Vertices;
        public int* Indices;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct WeaveableDef {
        public int Size;
        public uint Fixed, MoveToOrigin, SnapPointCount;
        public SnapPoint* SnapPoints;
        public JointSettings* Joints;
        public Vec3 Thrust;
        readonly uint reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct PickupDef {
        public int Size;
        public Vec3 Position;
        public Ability Ability;
        public float RespawnSeconds;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct BlanketFrameDef {
        public int Size;
        public Vec3 Attach, BackingNormal, Shooter, Spine;
        public IntPtr Tuning;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct BlanketDef {
        public int Size;
        public RigidPose Frame;
        public uint RestCount, IgnoreCount;
        public IntPtr Physics, Tuning;
        public Vec2* Rest;
        public uint* Ignore;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct CameraDef {
        public int Size;
        public TakedownShot Shot;
        public uint TrackCount, IgnoreCount;
        public IntPtr Physics;
        public CameraPose* Track;
        public uint* Ignore;
        public float AttackerHeight, VictimHeight;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct WorldDef {
        public int Size, Threads;
        public byte* Scene;
        public byte* Tuning;
        public byte* SavedGame;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct PartName {
        public IntPtr Name;
        public uint Part;
    }

}
