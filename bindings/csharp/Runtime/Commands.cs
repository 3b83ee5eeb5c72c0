// Whatever a button does, for any character or for none. spinneret.h documents each call.
using static Spinneret.Calls;
using static Spinneret.Native;

namespace Spinneret {

    /// <summary>A command returns Reason.None, or why it was refused. It throws only for a wrong argument.</summary>
    public sealed unsafe partial class Mechanics {
        public Reason Grab(uint actor, uint part) {
            return Outcome(spn_mechanics_grab(Handle, actor, part, out Reason reason), reason);
        }

        public Reason SetGoal(uint actor, RigidPose? goal) {
            RigidPose given = hand.Convert(goal.GetValueOrDefault());
            return Outcome(spn_mechanics_set_goal(Handle, actor, goal.HasValue ? &given : null, out Reason reason),
                           reason);
        }

        public Reason Release(uint actor, Vec3? velocity = null) {
            Vec3 given = hand.Convert(velocity.GetValueOrDefault());
            return Outcome(spn_mechanics_release(Handle, actor, velocity.HasValue ? &given : null, out Reason reason),
                           reason);
        }

        public Reason Combine(uint actor, SnapPair? pair = null) {
            SnapPair given = pair.GetValueOrDefault();
            return Outcome(spn_mechanics_combine(Handle, actor, pair.HasValue ? &given : null, out Reason reason),
                           reason);
        }

        public Reason Uncombine(uint actor) {
            return Outcome(spn_mechanics_uncombine(Handle, actor, out Reason reason), reason);
        }

        public Reason Undo(uint actor) {
            return Outcome(spn_mechanics_undo(Handle, actor, out Reason reason), reason);
        }

        public Reason Cast(uint actor, Vec3 target, Vec3? from = null) {
            target = hand.Convert(target);
            Vec3 start = hand.Convert(from.GetValueOrDefault());
            return Outcome(
                spn_mechanics_cast(Handle, actor, ref target, from.HasValue ? &start : null, out Reason reason),
                reason);
        }

        public Reason CancelCast(uint actor) {
            return Outcome(spn_mechanics_cancel_cast(Handle, actor, out Reason reason), reason);
        }

        public Reason UseAbility(uint player) {
            return Outcome(spn_mechanics_use_ability(Handle, player, out Reason reason), reason);
        }

        public Reason Carry(uint actor, uint collectible) {
            return Outcome(spn_mechanics_carry(Handle, actor, collectible, out Reason reason), reason);
        }

        public Reason Possess(uint player, uint familiar) {
            return Outcome(spn_mechanics_possess(Handle, player, familiar, out Reason reason), reason);
        }

        public Reason ShootWeb(uint actor, Vec3 target, Vec3? from = null) {
            target = hand.Convert(target);
            Vec3 start = hand.Convert(from.GetValueOrDefault());
            return Outcome(
                spn_mechanics_shoot_web(Handle, actor, ref target, from.HasValue ? &start : null, out Reason reason),
                reason);
        }

        public void ReleaseWeb(uint web) => Check(spn_mechanics_release_web(Handle, web));

        public Reason Struggle(uint character) {
            return Outcome(spn_mechanics_struggle(Handle, character, out Reason reason), reason);
        }

        public Reason StartTakedown(uint actor, uint victim) {
            return Outcome(spn_mechanics_start_takedown(Handle, actor, victim, out Reason reason), reason);
        }

        static Reason Outcome(Status status, Reason reason) {
            Check(status == Status.Refused ? Status.Ok : status);
            return reason;
        }
    }

}
