// The enumerations of spinneret.h, which says what each value means.
using System;

namespace Spinneret {

    public enum Status : uint {
        Ok,
        Full,
        Unknown,
        Duplicate,
        Invalid,
        BufferTooSmall,
        Busy,
        BadFile,
        NotInThisBuild,
        Failed,
        Refused
    }
    public enum Steering : uint { Stick, Pointer, Crosshair }
    public enum WeaveAction : uint { Grab, Combine, Uncombine }
    public enum Purpose : uint { Other, Aim, Weave, Claw, Carry, Possession, Web, Takedown }
    public enum SlotPhase : uint { Empty, PickingUp, Ready, Active, Ending }
    public enum ClawPhase : uint { Idle, Extending, Retracting, Fetching, Pulling, Mantling }
    public enum ClawOutcome : uint { Miss, Fetch, Pull }

    /// <summary>A game numbers its own abilities from FirstCustom.</summary>
    public enum Ability : uint { None = 0, Claw = 1, FirstCustom = 256 }

    [Flags]
    public enum Surface : uint { Plain = 0, NoWeave = 1, NoClaw = 2 }

    [Flags]
    public enum Buttons : uint {
        None = 0,
        Weave = 1 << 0,
        Raise = 1 << 1,
        Lower = 1 << 2,
        TurnLeft = 1 << 3,
        TurnRight = 1 << 4,
        TiltForward = 1 << 5,
        TiltBack = 1 << 6,
        Combine = 1 << 7,
        Uncombine = 1 << 8,
        Undo = 1 << 9,
        Possess = 1 << 10,
        Ability = 1 << 11,
        Grab = 1 << 12,
        Web = 1 << 13,
        Takedown = 1 << 14,
        Jump = 1 << 15,
        Further = 1 << 16,
        Nearer = 1 << 17,
        Throw = 1 << 18,
        Freeze = 1 << 19,
        Power = 1 << 20,
    }

    [Flags]
    public enum DebugLayers : uint {
        SnapPoints = 1 << 0,
        Links = 1 << 1,
        Ties = 1 << 2,
        Characters = 1 << 3,
        Holds = 1 << 4,
        Claws = 1 << 5,
        Webs = 1 << 6,
        All = ~0u,
    }

    public enum GameEventType : uint {
        WeaveHovered,
        WeaveGrabbed,
        WeaveReleased,
        WeaveRefused,
        WeaveSnapStarted,
        WeaveSnapCancelled,
        WeaveCombined,
        WeaveUncombined,
        WeaveReset,
        PossessStarted,
        PossessEnded,
        PossessRefused,
        AbilityPickedUp,
        AbilityActivated,
        AbilityEmptied,
        AbilityRefused,
        ClawCast,
        ClawMissed,
        ClawCaught,
        ClawLatched,
        ClawMantled,
        ClawEnded,
        CarryPickedUp,
        CarryDropped,
        CarryRefused,
        WebAttached,
        WebLocked,
        WebReleased,
        WebMissed,
        WebRefused,
        TakedownStarted,
        TakedownSync,
        TakedownReleased,
        TakedownEnded,
        TakedownRefused,
        PlayerJoined,
        PlayerLeft,
        PlayerJumped,
        PlayerRespawned,
        PlatePressed,
        PlateReleased,
        CheckpointReached,
        GoalReached,
        RaceScored,
        RaceWon,
        WeaveThrown,
        ClawRefused,
        EnemyKnockedDown,
        EventsDropped,
        PhysicsOverflowed,
        LinkBroken,
        WeaveFrozen,
        PowerOn,
        PowerOff,
        PowerRefused,
    }

    public enum Reason : uint {
        None,
        LetGo,
        Finished,
        Cancelled,
        NoTarget,
        OutOfReach,
        OutOfSight,
        TooHeavy,
        TooManyParts,
        Fixed,
        Anchored,
        Taken,
        Riding,
        Vetoed,
        Busy,
        NotHolding,
        NoSnap,
        Blocked,
        NotCombined,
        NothingToUndo,
        Undone,
        NoAbility,
        NoClaw,
        Stolen,
        Expired,
        Torn,
        SurfaceLost,
        OverCapacity,
        NotStanding,
        HeightDifference,
        Removed,
        Teleported,
        Reset,
        Fell,
        Disconnected,
        Possessing,
        Thrown,
        Webbed,
        Escaped,
        KnockedDown,
        NoCharacter,
        Idle,
        Overloaded,
        NoJoints,
        NoMotor,
        Frozen,
    }

}
