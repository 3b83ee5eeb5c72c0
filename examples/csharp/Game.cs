// The mechanics' share of a game's fixed update. `physics` is the game's own, behind IQueries and IBodies.
using System;
using Spinneret;

sealed class Game : IDisposable {
    readonly Mechanics mechanics;
    readonly uint hero;

    public Game(IQueries physics, uint heroBody) {
        using (var bridge = new PhysicsBridge(physics, Handedness.Left)) {
            mechanics = new Mechanics(bridge, tickSeconds: 0.02f);
        }
        hero = heroBody;
        mechanics.AddPlayer(1, hero);
    }

    public CharacterControl BeforePhysics(Vec3 feet, uint ground, Intent intent) {
        mechanics.SetCharacter(hero, new CharacterState { Feet = feet, Ground = ground });
        mechanics.SetIntent(1, intent);
        mechanics.BeforePhysics();
        return mechanics.GetControl(hero);
    }

    public void AfterPhysics(Action<GameEvent> handle) {
        mechanics.AfterPhysics();
        for (int i = 0; i < mechanics.EventCount; ++i) {
            handle(mechanics.GetEvent(i));
        }
    }

    public void Dispose() => mechanics.Dispose();
}
