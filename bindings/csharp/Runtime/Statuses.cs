// The sized structs of spinneret.h that a game fills or reads. The wrapper sets Size.
using System.Runtime.InteropServices;

namespace Spinneret {

    [StructLayout(LayoutKind.Sequential)]
    public struct Intent {
        internal int Size;
        public Vec2 Move, Stick;
        public Vec3 Aim;
        public Steering Steering;
        /// <summary>The camera's turn about Y in degrees, as your engine gives it.</summary>
        public float ViewYaw;
        /// <summary>Those that went down in this tick.</summary>
        public Buttons Buttons;
        /// <summary>With Steering.Crosshair, the player looks from here through Aim.</summary>
        public Vec3 Eye;
        /// <summary>Those that are down, if you do not detect presses yourself.</summary>
        public Buttons Held;
        /// <summary>From -1, which lets a line out, to 1, which takes it in.</summary>
        public float Reel;
    }

    /// <summary>Chest, Radius and Height come from the tuning if they are zero.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CharacterState {
        internal int Size;
        public Vec3 Feet, Chest;
        public float Radius, Height;
        public uint Ground;
        public Vec3 Facing;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct CharacterControl {
        internal int Size;
        public uint Player;
        readonly uint locked, driven, gravityOff;
        public Vec3 Velocity, Facing;
        public uint Carrying;
        /// <summary>While an enemy rises, how far it has got: above 0, and 1 in the last tick.</summary>
        public float GettingUp;

        public bool Locked => locked != 0;
        public bool Driven => driven != 0;
        public bool GravityOff => gravityOff != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct GameEvent {
        internal int Size;
        public GameEventType Type;
        public Reason Reason;
        public uint Player, Part, Other;
        public RigidPose Pose;
        public uint Value;
        public ulong PartData, OtherData, ActorData;
        public uint Actor;
        readonly uint reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct PlayerStatus {
        internal int Size;
        public uint Body, Controlling;
        public Vec3 Heading;
        public uint Target;
        public Reason TargetRefusal;
        public uint Held;
        public Vec3 HeldCenter, HeldGoal;
        readonly uint snapping, anchored;
        public uint GhostMoving, GhostStaying;
        public RigidPose GhostPose;
        public Vec3 GhostFrom, GhostTo;
        public Ability Ability;
        public SlotPhase Slot;
        public ClawPhase Claw;
        public Vec3 ClawHead;
        public uint Carrying, Victim, SyncLimb;
        public float TakedownTime;
        public Vec3 AttackerFeet, VictimFeet, Chest;
        public uint Webbed, Riding;
        public JointKind GhostJoint;
        public Vec3 GhostAxis;
        public uint Line;
        readonly uint swinging;
        public int TakedownMove;
        public float SyncTime, ReleaseTime, TakedownDuration;

        /// <summary>When this ends, the character should keep its velocity until it lands.</summary>
        public bool Swinging => swinging != 0;
        public bool Snapping => snapping != 0;
        public bool Anchored => anchored != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Preview {
        internal int Size;
        public Reason Refusal;
        public uint Part;
        public Vec3 Point;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct ClawPreview {
        internal int Size;
        public ClawOutcome Outcome;
        public uint Part;
        public Vec3 Point;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct WebStatus {
        internal int Size;
        public uint Id, Shooter, Target, Surface;
        public int Ties;
        public float TimeLeft;
        public RigidPose Frame;
        public int Side;
        readonly uint locked;
        public uint Actor;
        public float Age, Wear;
        readonly uint hanging;
        public Vec3 HungFrom;

        public bool Hanging => hanging != 0;
        public bool Locked => locked != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct BlanketStatus {
        internal int Size;
        public RigidPose Frame;
        public int Side;
        readonly uint locked;

        public bool Locked => locked != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct WorldStatus {
        internal int Size;
        public uint Tick;
        public int PlayerCount, WarningCount;
    }

    /// <summary>What the mechanics reserve memory for. Zero is the default.</summary>
    public struct Limits {
        public uint Players, Characters, Parts, Links, Pickups, Webs, Joints, Lines;
    }

    public enum TakedownFinish : uint { Thrown, Hoisted, Pulled }

    /// <summary>One of a game's paired moves. The rise is how far above the attacker the victim stands.</summary>
    public struct TakedownMove {
        public float LeastRise, MostRise, Room;
        public TakedownFinish Finish;
        public float SyncTime, ReleaseTime, Duration;
    }

    /// <summary>What the camera needs to know of one takedown. A number that is zero has its default.</summary>
    public struct TakedownShot {
        public CameraPose Play;
        public Vec3 AttackerFeet, VictimFeet;
        public float SyncTime, ReleaseTime, Duration, FieldOfView, Radius;
    }

}
