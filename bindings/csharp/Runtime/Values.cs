// The plain values of spinneret.h, field for field. A part or a player is a number, and 0 is none.
namespace Spinneret {

    public struct Vec2 {
        public float X, Y;

        public Vec2(float x, float y) {
            X = x;
            Y = y;
        }
    }

    public struct Vec3 {
        public float X, Y, Z;

        public Vec3(float x, float y, float z) {
            X = x;
            Y = y;
            Z = z;
        }
    }

    /// <summary>Four zeros are no rotation.</summary>
    public struct Quat {
        public float X, Y, Z, W;

        public Quat(float x, float y, float z, float w) {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }
    }

    public struct RigidPose {
        public Vec3 Position;
        public Quat Rotation;
    }

    public struct Box {
        public Vec3 Min, Max;
    }

    public struct RaySegment {
        public Vec3 Origin, Direction;
        public float Length;
    }

    public struct Hit {
        public uint Part;
        public float Distance;
        public Vec3 Point, Normal;
    }

    public struct BodyState {
        public float Mass;
        public Vec3 Center, Velocity, Spin, Gravity;
    }

    public struct Member {
        public uint Part;
        public RigidPose Local;
    }

    public struct Tie {
        public uint A, B;
        public Vec3 OnA, OnB;
        public float Length;
    }

    public struct Link {
        public uint A, B;
    }

    public struct SnapPoint {
        public Vec3 Position, Normal, Tangent;
        public uint Kind;
    }

    /// <summary>Points are counted from 1, and 0 is the nearest that is valid.</summary>
    public struct SnapPair {
        public uint Held, Other, HeldPoint, OtherPoint;
    }

    public struct Ghost {
        public uint Moving, Staying;
        public RigidPose Pose;
        public Vec3 From, To;
    }

    public struct DebugLine {
        public Vec3 From, To;
        public DebugLayers Layer;
    }

    public struct SheetVertex {
        public Vec3 Position, Normal;
        public Vec2 Uv;
    }

    public struct CameraPose {
        public Vec3 Position, Target;
    }

}
