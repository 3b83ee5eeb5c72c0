// A player on BallPhysics. Tests are written for a viewer who looks away from the origin, in either handedness.
using System;
using System.Collections.Generic;
using Spinneret;
using static Maths;

sealed class Stage : IDisposable {
    public const float TickSeconds = 1f / 50;
    public readonly BallPhysics Physics = new BallPhysics();
    public readonly Handedness Hand;
    public readonly PhysicsBridge Bridge;
    public readonly Mechanics Mechanics;
    public readonly Ball Hero;
    readonly List<Ball> characters = new List<Ball>();
    readonly int[] seen = new int[256];

    public Stage(Handedness hand, WeaveRule allows = null, QueryRule accepts = null) {
        Hand = hand;
        Bridge = new PhysicsBridge(Physics, hand);
        Mechanics = new Mechanics(Bridge, TickSeconds, accepts, null, default(Limits), allows);
        Hero = AddPerson(0, 0);
        Mechanics.AddPlayer(1, Hero.Part);
    }

    public void Dispose() {
        Bridge.Dispose();
        Mechanics.Dispose();
    }

    /// <summary>Ahead is +Z in Unity, and -Z in Godot.</summary>
    public Vec3 Place(float right, float up, float ahead) => V(right, up, Hand == Handedness.Left ? ahead : -ahead);

    public Ball AddPerson(float right, float ahead) {
        characters.Add(Physics.AddBall(Place(right, 0.6f, ahead), 0.6f, 70));
        return characters[characters.Count - 1];
    }

    public Ball AddEnemy(float right, float ahead) {
        Ball enemy = AddPerson(right, ahead);
        enemy.Mass = 0;
        Mechanics.AddEnemy(new[] { enemy.Part }, 0);
        return enemy;
    }

    /// <summary>It joins others on one side: 1 for the far one, -1 for the near one.</summary>
    public Ball AddProp(float right, float ahead, float side = 1) {
        Ball prop = Physics.AddBall(Place(right, 0.5f, ahead), 0.5f, 20);
        var point = new SnapPoint { Position = Place(0, 0, side / 2), Normal = Place(0, 0, side) };
        Mechanics.AddWeaveable(prop.Part, Mechanics.AddWeaveableType(new[] { point }));
        return prop;
    }

    public int Seen(GameEventType type) => seen[(int)type];

    public void Play(Vec3 aim, Buttons buttons, int ticks) {
        Play(new Intent { Aim = aim, Steering = Steering.Pointer, Buttons = buttons }, ticks);
    }

    /// <summary>The buttons go down in the first tick.</summary>
    public void Play(Intent intent, int ticks) {
        for (int i = 0; i < ticks; ++i, intent.Buttons = Buttons.None) {
            Mechanics.SetIntent(1, intent);
            foreach (Ball character in characters) {
                Vec3 feet = Sub(character.Pose.Position, V(0, character.Radius, 0));
                Mechanics.SetCharacter(character.Part, new CharacterState { Feet = feet, Ground = BallPhysics.Ground });
            }
            Mechanics.BeforePhysics();
            foreach (Ball character in characters) {
                CharacterControl control = Mechanics.GetControl(character.Part);
                character.Velocity = control.Driven ? control.Velocity : character.Velocity;
            }
            Physics.Step(TickSeconds);
            Mechanics.AfterPhysics();
            for (int e = 0; e < Mechanics.EventCount; ++e) {
                ++seen[(int)Mechanics.GetEvent(e).Type];
            }
        }
    }
}
