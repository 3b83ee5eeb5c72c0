// The one place that converts between a game's axes and the library's.
using System;

namespace Spinneret {

    /// <summary>Y is up in both. Godot and the library are right-handed; Unity is left-handed.</summary>
    public enum Handedness { Right, Left }

    /// <summary>Left-handed values are mirrored in Z. Each conversion is its own inverse.</summary>
    internal static class Mirror {
        static float Sign(Handedness hand) => hand == Handedness.Left ? -1 : 1;

        public static Vec3 Convert(this Handedness hand, Vec3 v) => new Vec3(v.X, v.Y, Sign(hand) * v.Z);

        /// <summary>A mirror also reverses the sense of a turn.</summary>
        public static Vec3 ConvertSpin(this Handedness hand, Vec3 v) {
            return new Vec3(Sign(hand) * v.X, Sign(hand) * v.Y, v.Z);
        }

        public static Quat Convert(this Handedness hand, Quat q) {
            return new Quat(Sign(hand) * q.X, Sign(hand) * q.Y, q.Z, q.W);
        }

        /// <summary>For an x and a z.</summary>
        public static Vec2 ConvertLevel(this Handedness hand, Vec2 v) => new Vec2(v.X, Sign(hand) * v.Y);

        public static Box Convert(this Handedness hand, Box box) {
            float a = hand.Convert(box.Min).Z, b = hand.Convert(box.Max).Z;
            box.Min.Z = Math.Min(a, b);
            box.Max.Z = Math.Max(a, b);
            return box;
        }

        /// <summary>In place. Returns the count.</summary>
        public static int Convert(this Handedness hand, RigidPose[] poses, uint count) {
            for (int i = 0; i < count; ++i) {
                poses[i] = hand.Convert(poses[i]);
            }
            return (int)count;
        }

        public static RigidPose Convert(this Handedness hand, RigidPose value) {
            value.Position = hand.Convert(value.Position);
            value.Rotation = hand.Convert(value.Rotation);
            return value;
        }

        public static RaySegment Convert(this Handedness hand, RaySegment value) {
            value.Origin = hand.Convert(value.Origin);
            value.Direction = hand.Convert(value.Direction);
            return value;
        }

        public static Hit Convert(this Handedness hand, Hit value) {
            value.Point = hand.Convert(value.Point);
            value.Normal = hand.Convert(value.Normal);
            return value;
        }

        public static Member Convert(this Handedness hand, Member value) {
            value.Local = hand.Convert(value.Local);
            return value;
        }

        public static Tie Convert(this Handedness hand, Tie value) {
            value.OnA = hand.Convert(value.OnA);
            value.OnB = hand.Convert(value.OnB);
            return value;
        }

        public static SnapPoint Convert(this Handedness hand, SnapPoint value) {
            value.Position = hand.Convert(value.Position);
            value.Normal = hand.Convert(value.Normal);
            value.Tangent = hand.Convert(value.Tangent);
            return value;
        }

        /// <summary>A hinge turns as the game's own rotations do: in Unity, clockwise when seen from the tip of its
        /// axis.</summary>
        public static JointSettings Convert(this Handedness hand, JointSettings value) {
            if (hand == Handedness.Left && value.Kind == JointKind.Hinge) {
                float least = value.Least;
                value.Least = -value.Most;
                value.Most = -least;
                value.MotorSpeed = -value.MotorSpeed;
                value.SpringRest = -value.SpringRest;
            }
            return value;
        }

        public static JointDef Convert(this Handedness hand, JointDef value) {
            value.Settings = hand.Convert(value.Settings);
            value.At = hand.Convert(value.At);
            value.Axis = hand.Convert(value.Axis);
            value.To = hand.Convert(value.To);
            return value;
        }

        public static PartJoint Convert(this Handedness hand, PartJoint value) {
            value.Settings = hand.Convert(value.Settings);
            value.OnA = hand.Convert(value.OnA);
            value.OnB = hand.Convert(value.OnB);
            return value;
        }

        public static PartContact Convert(this Handedness hand, PartContact value) {
            value.Point = hand.Convert(value.Point);
            value.Normal = hand.Convert(value.Normal);
            return value;
        }

        public static SheetVertex Convert(this Handedness hand, SheetVertex value) {
            value.Position = hand.Convert(value.Position);
            value.Normal = hand.Convert(value.Normal);
            return value;
        }

        public static CameraPose Convert(this Handedness hand, CameraPose value) {
            value.Position = hand.Convert(value.Position);
            value.Target = hand.Convert(value.Target);
            return value;
        }

        public static CharacterState Convert(this Handedness hand, CharacterState value) {
            value.Feet = hand.Convert(value.Feet);
            value.Chest = hand.Convert(value.Chest);
            value.Facing = hand.Convert(value.Facing);
            return value;
        }

        public static CharacterControl Convert(this Handedness hand, CharacterControl value) {
            value.Velocity = hand.Convert(value.Velocity);
            value.Facing = hand.Convert(value.Facing);
            return value;
        }

        public static GameEvent Convert(this Handedness hand, GameEvent value) {
            value.Pose = hand.Convert(value.Pose);
            return value;
        }

        public static PlayerStatus Convert(this Handedness hand, PlayerStatus value) {
            value.Heading = hand.Convert(value.Heading);
            value.HeldCenter = hand.Convert(value.HeldCenter);
            value.HeldGoal = hand.Convert(value.HeldGoal);
            value.GhostPose = hand.Convert(value.GhostPose);
            value.GhostFrom = hand.Convert(value.GhostFrom);
            value.GhostTo = hand.Convert(value.GhostTo);
            value.GhostAxis = hand.Convert(value.GhostAxis);
            value.ClawHead = hand.Convert(value.ClawHead);
            value.Chest = hand.Convert(value.Chest);
            value.AttackerFeet = hand.Convert(value.AttackerFeet);
            value.VictimFeet = hand.Convert(value.VictimFeet);
            return value;
        }

        public static ClawPreview Convert(this Handedness hand, ClawPreview value) {
            value.Point = hand.Convert(value.Point);
            return value;
        }

        public static Preview Convert(this Handedness hand, Preview value) {
            value.Point = hand.Convert(value.Point);
            return value;
        }

        public static Ghost Convert(this Handedness hand, Ghost value) {
            value.Pose = hand.Convert(value.Pose);
            value.From = hand.Convert(value.From);
            value.To = hand.Convert(value.To);
            return value;
        }

        public static DebugLine Convert(this Handedness hand, DebugLine value) {
            value.From = hand.Convert(value.From);
            value.To = hand.Convert(value.To);
            return value;
        }

        public static WebStatus Convert(this Handedness hand, WebStatus value) {
            value.Frame = hand.Convert(value.Frame);
            value.HungFrom = hand.Convert(value.HungFrom);
            return value;
        }

        public static BlanketStatus Convert(this Handedness hand, BlanketStatus value) {
            value.Frame = hand.Convert(value.Frame);
            return value;
        }

        public static TakedownShot Convert(this Handedness hand, TakedownShot value) {
            value.Play = hand.Convert(value.Play);
            value.AttackerFeet = hand.Convert(value.AttackerFeet);
            value.VictimFeet = hand.Convert(value.VictimFeet);
            return value;
        }

        public static BodyState Convert(this Handedness hand, BodyState value) {
            value.Center = hand.Convert(value.Center);
            value.Velocity = hand.Convert(value.Velocity);
            value.Gravity = hand.Convert(value.Gravity);
            value.Spin = hand.ConvertSpin(value.Spin);
            return value;
        }

        public static Intent Convert(this Handedness hand, Intent value) {
            value.Aim = hand.Convert(value.Aim);
            value.Eye = hand.Convert(value.Eye);
            value.ViewYaw *= Sign(hand);
            return value;
        }
    }

}
