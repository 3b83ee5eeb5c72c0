// A physics engine in C#: balls that move and turn, over the plane y = 0.
using System;
using System.Collections.Generic;
using Spinneret;
using static Maths;

static class Maths {
    public static Vec3 V(float x, float y, float z) => new Vec3(x, y, z);
    public static Vec3 Add(Vec3 a, Vec3 b) => V(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
    public static Vec3 Sub(Vec3 a, Vec3 b) => Add(a, Scale(b, -1));
    public static Vec3 Scale(Vec3 a, float k) => V(a.X * k, a.Y* k, a.Z* k);
    public static float Dot(Vec3 a, Vec3 b) => a.X * b.X + a.Y * b.Y + a.Z * b.Z;
    public static float Length(Vec3 a) => (float)Math.Sqrt(Dot(a, a));
    public static Vec3 Cross(Vec3 a, Vec3 b) => V(a.Y * b.Z - a.Z * b.Y, a.Z* b.X - a.X * b.Z, a.X* b.Y - a.Y * b.X);
    public static RigidPose At(Vec3 position) => new RigidPose { Position = position, Rotation = new Quat(0, 0, 0, 1) };

    public static Vec3 Rotate(Quat q, Vec3 v) {
        Vec3 axis = V(q.X, q.Y, q.Z), t = Scale(Cross(axis, v), 2);
        return Add(Add(v, Scale(t, q.W)), Cross(axis, t));
    }

    public static Quat Turned(Quat q, Vec3 radians) {
        Vec3 axis = V(q.X, q.Y, q.Z), half = Scale(radians, 0.5f);
        Vec3 v = Add(axis, Add(Scale(half, q.W), Cross(half, axis)));
        float w = q.W - Dot(half, axis), size = (float)Math.Sqrt(Dot(v, v) + w * w);
        return new Quat(v.X / size, v.Y / size, v.Z / size, w / size);
    }
}

sealed class Ball {
    public uint Part, Cluster;
    public RigidPose Pose;
    public Vec3 Velocity, Spin;
    public float Radius, Mass;
}

sealed class BallPhysics : IQueries, IBodies, ILinks, IJoints, IRisingRagdolls {
    public const uint Ground = 1000;
    public readonly List<Ball> Balls = new List<Ball>();
    public int Ties;
    public readonly Dictionary<int, PartJoint> Joints = new Dictionary<int, PartJoint>();
    public Vec3 JointForce;
    public Exception RayFailure;

    public Ball AddBall(Vec3 center, float radius, float mass) {
        uint part = (uint)Balls.Count + 1;
        Balls.Add(new Ball { Part = part, Cluster = part, Pose = At(center), Radius = radius, Mass = mass });
        return Find(part);
    }

    Ball Find(uint part) => part >= 1 && part <= Balls.Count ? Balls[(int)part - 1] : null;
    bool Together(uint part, Ball ball) => Find(part)?.Cluster == ball.Cluster;

    /// <summary>Only the ground stops anything.</summary>
    public void Step(float seconds) {
        foreach (Ball ball in Balls) {
            ball.Velocity.Y -= ball.Mass > 0 ? 9.81f * seconds : 0;
            ball.Pose.Position = Add(ball.Pose.Position, Scale(ball.Velocity, seconds));
            ball.Pose.Rotation = Turned(ball.Pose.Rotation, Scale(ball.Spin, seconds));
            if (ball.Pose.Position.Y < ball.Radius) {
                ball.Pose.Position.Y = ball.Radius;
                ball.Velocity = V(ball.Velocity.X * 0.8f, 0, ball.Velocity.Z * 0.8f);
            }
        }
    }

    Hit Cast(RaySegment ray, float radius, uint own, Filter filter) {
        var hit = new Hit { Distance = ray.Length };
        float drop = Math.Max(0, (ray.Origin.Y - radius) / -ray.Direction.Y);
        if (ray.Direction.Y < -1e-4f && drop <= hit.Distance && filter.Accepts(Ground)) {
            hit = new Hit { Part = Ground, Distance = drop, Normal = V(0, 1, 0) };
        }
        foreach (Ball ball in Balls) {
            Vec3 to = Sub(ball.Pose.Position, ray.Origin);
            float along = Dot(to, ray.Direction), reach = ball.Radius + radius;
            float square = reach * reach - Dot(to, to) + along * along;
            float distance = Math.Max(0, along - (float)Math.Sqrt(Math.Max(square, 0)));
            if (along > 1e-3f && square > 0 && distance < hit.Distance && !Together(own, ball) &&
                filter.Accepts(ball.Part)) {
                hit = new Hit { Part = ball.Part, Distance = distance };
                hit.Normal = Scale(Sub(Scale(ray.Direction, distance), to), 1 / reach);
            }
        }
        hit.Point = Sub(Add(ray.Origin, Scale(ray.Direction, hit.Distance)), Scale(hit.Normal, radius));
        return hit;
    }

    public Hit CastRay(RaySegment ray, Filter filter) {
        if (RayFailure != null) {
            throw RayFailure;
        }
        return Cast(ray, 0, 0, filter);
    }

    public Hit CastSphere(RaySegment ray, float radius, Filter filter) => Cast(ray, radius, 0, filter);

    public bool TryGetPose(uint part, out RigidPose pose) {
        pose = Find(part)?.Pose ?? At(V(0, 0, 0));
        return part == Ground || Find(part) != null;
    }

    public BodyState GetBody(uint part) {
        var state = new BodyState { Gravity = V(0, -9.81f, 0) };
        foreach (Ball ball in Balls) {
            if (Together(part, ball) && ball.Mass > 0) {
                state.Mass += ball.Mass;
                state.Center = Add(state.Center, Scale(Sub(ball.Pose.Position, state.Center), ball.Mass / state.Mass));
                state.Velocity = ball.Velocity;
                state.Spin = ball.Spin;
            }
        }
        return state;
    }

    public Box GetBounds(uint part) {
        float r = Find(part)?.Radius ?? 0;
        return part == Ground ? new Box { Min = V(-50, -1, -50), Max = V(50, 0, 50) }
                              : new Box { Min = V(-r, -r, -r), Max = V(r, r, r) };
    }

    public void FindPartsIn(Box box, Filter filter, List<uint> parts) {
        foreach (Ball ball in Balls) {
            Vec3 low = Sub(ball.Pose.Position, box.Min), high = Sub(box.Max, ball.Pose.Position);
            float inside =
                Math.Min(Math.Min(Math.Min(low.X, low.Y), Math.Min(low.Z, high.X)), Math.Min(high.Y, high.Z));
            if (inside >= -ball.Radius && filter.Accepts(ball.Part)) {
                parts.Add(ball.Part);
            }
        }
    }

    public Hit Sweep(uint part, RigidPose start, Vec3 move, Filter filter) {
        var ray = new RaySegment { Origin = start.Position, Length = Length(move) };
        ray.Direction = Scale(move, 1 / Math.Max(ray.Length, 1e-9f));
        return Cast(ray, Find(part).Radius, part, filter);
    }

    public float Overlap(uint part, RigidPose at, Filter filter) {
        float radius = Find(part).Radius, depth = filter.Accepts(Ground) ? radius - at.Position.Y : 0;
        foreach (Ball ball in Balls) {
            if (!Together(part, ball) && filter.Accepts(ball.Part)) {
                depth = Math.Max(depth, radius + ball.Radius - Length(Sub(ball.Pose.Position, at.Position)));
            }
        }
        return depth;
    }

    public void FindSupports(uint part, List<uint> parts) {
        if (Find(part)?.Pose.Position.Y < Find(part)?.Radius + 0.02f) {
            parts.Add(Ground);
        }
    }

    public void SetVelocity(uint part, Vec3 velocity, Vec3 spin) {
        foreach (Ball ball in Balls) {
            if (Together(part, ball)) {
                ball.Velocity = velocity;
                ball.Spin = spin;
            }
        }
    }

    public void SetPose(uint part, RigidPose pose) => Find(part).Pose = pose;

    public bool Join(List<Member> members, RigidPose frame, bool anchored) {
        foreach (Member member in members) {
            Find(member.Part).Pose.Position = Add(frame.Position, Rotate(frame.Rotation, member.Local.Position));
            Find(member.Part).Cluster = members[0].Part;
        }
        return true;
    }

    public void Split(uint part) {
        uint cluster = Find(part).Cluster;
        foreach (Ball ball in Balls) {
            ball.Cluster = ball.Cluster == cluster ? ball.Part : ball.Cluster;
        }
    }

    public void Tie(int slot, Tie tie) => ++Ties;
    public void Untie(int slot) => --Ties;
    public void KnockDown(uint enemy) => Find(enemy).Mass = 70;

    public bool StandUp(uint enemy, Vec3 feet) {
        Find(enemy).Mass = 0;
        Find(enemy).Pose = At(Add(feet, V(0, 0.6f, 0)));
        return true;
    }

    // Joints are only noted, and hold nothing.
    public void SetJoint(int slot, PartJoint joint) => Joints[slot] = joint;
    public void ClearJoint(int slot) => Joints.Remove(slot);
    public BodyState GetPartBody(uint part) => GetBody(part);

    public void GetJointLoad(int slot, out Vec3 force, out Vec3 moment) {
        force = JointForce;
        moment = V(0, 0, 0);
    }

    public void FindContacts(uint part, float margin, List<PartContact> contacts) {
        Vec3 foot = Sub(Find(part).Pose.Position, V(0, Find(part).Radius, 0));
        if (foot.Y < margin) {
            contacts.Add(new PartContact { Part = part, Other = Ground, Point = foot, Normal = V(0, 1, 0) });
        }
    }
}
