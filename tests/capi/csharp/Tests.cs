// Each test runs right-handed and left-handed.
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.CompilerServices;
using Spinneret;
using static Maths;

static class Tests {
    static int failures;

    static void Expect(bool holds, [CallerLineNumber] int line = 0) {
        if (!holds) {
            Console.WriteLine($"FAILED: Tests.cs:{line}");
            ++failures;
        }
    }

    static void ExpectNear(Vec3 a, Vec3 b, float within, [CallerLineNumber] int line = 0) {
        if (!(Length(Sub(a, b)) <= within)) {
            Console.WriteLine($"({a.X}, {a.Y}, {a.Z}) should be ({b.X}, {b.Y}, {b.Z})");
            Expect(false, line);
        }
    }

    static Exception Thrown(Action action) {
        try {
            action();
            return null;
        } catch (Exception exception) {
            return exception;
        }
    }

    static void Combines(Stage stage) {
        Ball held = stage.AddProp(3, 1), other = stage.AddProp(3, 5, -1);
        var pointer = new RaySegment { Origin = stage.Place(3, 9, 1), Direction = V(0, -1, 0), Length = 100 };
        stage.Play(stage.Mechanics.Pick(1, pointer), Buttons.Weave, 1);
        stage.Play(stage.Place(3, 0, 3.5f), Buttons.None, 50);
        ExpectNear(stage.Mechanics.GetPlayer(1).GhostPose.Position, stage.Place(3, 0.5f, 4), 0.01f);
        ExpectNear(stage.Mechanics.GetLanding(1).Point, stage.Place(3, 0, 3.5f), 0.02f);
        stage.Play(stage.Place(3, 0, 3.5f), Buttons.Combine, 30);
        uint[] parts = null;
        Expect(stage.Mechanics.GetCluster(held.Part, ref parts) == 2 && held.Cluster == other.Cluster);
        stage.Mechanics.GetBlueprint(held.Part, out Member[] members, out Link[] links);
        for (int i = 0; i < 2; ++i) {
            members[i].Part = stage.AddProp(-5, 3 * i).Part;
        }
        stage.Mechanics.Build(members, links, At(stage.Place(9, 2, 7)));
        ExpectNear(stage.Physics.Balls[4].Pose.Position, Add(stage.Place(9, 2, 7), members[1].Local.Position), 0.01f);
        Expect(stage.Mechanics.GetLinks(ref links) == 2);
    }

    static void HaulsAndTies(Stage stage) {
        Ball prop = stage.AddProp(3, 6), other = stage.AddProp(-3, 6);
        Mechanics mechanics = stage.Mechanics;
        stage.Play(prop.Pose.Position, Buttons.Line, 2);
        uint hero = mechanics.GetPlayer(1).Body;
        Vec3[] points = null, curve = new Vec3[64];
        Expect(mechanics.GetPlayer(1).Line == mechanics.GetLine(0).Id && mechanics.GetLine(0).Held);
        Expect(mechanics.GetLinePoints(0, ref points) == 2);
        ExpectNear(points[1], prop.Pose.Position, 0.6f);
        int count = Line.Curve(stage.Bridge, points, 2, 9, curve, 0, 0, new[] { hero });
        ExpectNear(curve[count - 1], points[1], 1e-4f);
        Expect(count > 10 && curve[count / 2].Y < 0.1f);

        Expect(mechanics.Fasten(hero, other.Pose.Position) == Reason.None && !mechanics.GetLine(0).Held);
        Expect(mechanics.Reel(hero, 1) == Reason.Idle && stage.Physics.Joints.Count == 1);
        mechanics.ReleaseLine(mechanics.GetLine(0).Id);
        Expect(mechanics.TieLine(0, prop.Part, stage.Place(3, 5, 6), prop.Pose.Position, 7) == Reason.None);
        Expect(mechanics.LineCount == 1 && mechanics.GetLine(0).Length == 7);

        Ball lamp = stage.Physics.AddBall(stage.Place(0, 10, 8), 1, 0);
        Hit anchor = Line.FindAnchor(stage.Bridge, V(0, 2, 0), V(0, 0, 0), stage.Place(0, 0, 1), new[] { hero });
        Expect(anchor.Part == lamp.Part && mechanics.ShootLine(hero, anchor.Point) == Reason.None);
    }

    static void JoinsPowersAndBreaks(Stage stage) {
        Ball frame = stage.AddProp(3, 1), wheel = stage.AddProp(3, 2);
        var axle = new JointDef { At = stage.Place(3, 0.5f, 1.5f), Axis = V(0, 0.6f, 0.8f) };
        axle.Settings = new JointSettings { Kind = JointKind.Hinge, MotorSpeed = 90, MotorForce = 40, Strength = 1000 };
        Expect(stage.Mechanics.Join(frame.Part, wheel.Part, axle) == Reason.None);
        Expect(stage.Mechanics.Power(0, frame.Part, true) == Reason.None && stage.Mechanics.IsPowered(wheel.Part));
        stage.Physics.JointForce = V(0, 0, 400);
        stage.Play(V(0, 0, 0), Buttons.None, 5);

        // The engine gets the turn that was asked for, in its own axes.
        PartJoint made = new List<PartJoint>(stage.Physics.Joints.Values)[0];
        ExpectNear(Add(wheel.Pose.Position, made.OnB.Position), axle.At, 1e-3f);
        ExpectNear(Scale(Rotate(made.OnB.Rotation, V(0, 1, 0)), made.Settings.MotorSpeed), Scale(axle.Axis, 90), 0.1f);
        LinkStatus link = stage.Mechanics.GetLinkStatus(0);
        ExpectNear(Scale(link.Joint.Axis, link.Joint.Settings.MotorSpeed), Scale(axle.Axis, 90), 0.1f);
        uint[] parts = null;
        Expect(link.Running && Math.Abs(link.Strain - 0.4f) < 0.01f &&
               stage.Mechanics.GetContraption(wheel.Part, ref parts) == 2);

        stage.Mechanics.GetBlueprint(frame.Part, out Member[] members, out Link[] links, out JointDef[] joints);
        for (int i = 0; i < 2; ++i) {
            members[i].Part = stage.AddProp(-5, 3 * i).Part;
        }
        stage.Mechanics.Build(members, links, joints, At(stage.Place(9, 0.5f, 7)));
        link = stage.Mechanics.GetLinkStatus(1);
        ExpectNear(Scale(link.Joint.Axis, link.Joint.Settings.MotorSpeed), Scale(axle.Axis, 90), 0.1f);
        stage.Physics.JointForce = V(0, 0, 1400);
        stage.Play(V(0, 0, 0), Buttons.None, 5);
        Expect(stage.Seen(GameEventType.LinkBroken) == 2 && stage.Physics.Joints.Count == 0);
    }

    static void TurnsLeftAsThePlayerSeesIt(Stage stage) {
        Ball prop = stage.AddProp(0, 3);
        stage.Play(prop.Pose.Position, Buttons.Weave, 10);
        stage.Play(prop.Pose.Position, Buttons.TurnLeft, 40);
        ExpectNear(Rotate(prop.Pose.Rotation, stage.Place(0, 0, 1)), stage.Place(-0.707f, 0, 0.707f), 0.02f);
    }

    static void TheStickFollowsTheCamera(Stage stage) {
        // The engine's own turn about Y, applied to the way that its camera looks.
        float half = (float)Math.PI / 6;
        Vec3 forward = Rotate(new Quat(0, (float)Math.Sin(half), 0, (float)Math.Cos(half)), stage.Place(0, 0, 1));
        stage.Play(new Intent { Stick = new Vec2(0, 1), ViewYaw = 60 }, 1);
        ExpectNear(stage.Mechanics.GetPlayer(1).Heading, forward, 1e-3f);
    }

    static void FetchesAndPulls(Stage stage) {
        Ball letter = stage.Physics.AddBall(stage.Place(2, 0.2f, 9), 0.2f, 1);
        Ball rock = stage.Physics.AddBall(stage.Place(0, 3, -12), 3, 0);
        stage.Mechanics.AddCollectible(letter.Part);
        stage.Mechanics.AddPickup(500, V(0, 0.5f, 0));
        stage.Play(letter.Pose.Position, Buttons.None, 25);
        Expect(stage.Mechanics.GetClawPreview(1).Outcome == ClawOutcome.Fetch &&
               !stage.Mechanics.IsPickupAvailable(500));
        stage.Play(letter.Pose.Position, Buttons.Ability, 80);
        Expect(stage.Seen(GameEventType.ClawCaught) == 1 && Length(letter.Pose.Position) < 2);
        stage.Mechanics.GiveAbility(1, Ability.Claw);
        stage.Play(rock.Pose.Position, Buttons.Ability, 45);
        Expect(stage.Seen(GameEventType.ClawLatched) == 1);
        ExpectNear(stage.Hero.Pose.Position, stage.Place(0, 1.5f, -9), 1.5f);
    }

    static void TakesDownAndWebs(Stage stage) {
        Ball guard = stage.AddEnemy(0, 2);
        stage.Play(guard.Pose.Position, Buttons.Takedown, 20);
        Expect(stage.Mechanics.GetPlayer(1).Victim == guard.Part && stage.Mechanics.GetControl(stage.Hero.Part).Locked);
        ExpectNear(stage.Mechanics.GetPlayer(1).VictimFeet, stage.Place(0, 0, 2), 0.01f);
        stage.Play(guard.Pose.Position, Buttons.None, 250);
        WebStatus web = stage.Mechanics.GetWeb(0);
        Expect(guard.Mass > 0 && web.Locked && web.Ties > 0 && web.Ties == stage.Physics.Ties);
        RigidPose[] joints = null;
        Expect(stage.Mechanics.GetWebJoints(0, ref joints) == 36);
        ExpectNear(joints[14].Position, guard.Pose.Position, 0.8f);

        Vec3 lying = guard.Pose.Position;
        stage.Mechanics.Tune(guard.Part, "character.gets_up", 0);
        stage.Mechanics.ReleaseWeb(web.Id);
        stage.Play(lying, Buttons.None, 40);
        Expect(stage.Mechanics.GetControl(guard.Part).GettingUp > 0 && guard.Mass == 0);
        ExpectNear(guard.Pose.Position, lying, 0.1f);
    }

    static void Commands(Stage stage) {
        Mechanics mechanics = stage.Mechanics;
        Ball prop = stage.AddProp(3, 12);
        stage.Play(new Intent(), 1);
        mechanics.SetUserData(prop.Part, 1UL << 40);
        Expect(mechanics.Grab(stage.Hero.Part, prop.Part) == Reason.OutOfReach);
        Expect(mechanics.Grab(700, prop.Part) == Reason.None && mechanics.GetStatusOf(700).Held == prop.Part);
        mechanics.SetGoal(700, At(stage.Place(2, 3, 9)));
        mechanics.BeforePhysicsFor(0);
        mechanics.AfterPhysics();
        GameEvent grabbed = mechanics.GetEvent(1);
        Expect(grabbed.Actor == 700 && grabbed.PartData == 1UL << 40 && mechanics.GetUserData(prop.Part) == 1UL << 40);
        stage.Play(new Intent(), 60);
        ExpectNear(prop.Pose.Position, stage.Place(2, 3, 9), 0.02f);
        DebugLine[] lines = null;
        Expect(mechanics.GetDebugLines(DebugLayers.Holds, ref lines) == 1);
        ExpectNear(lines[0].To, stage.Place(2, 3, 9), 0.001f);
        mechanics.Release(700, stage.Place(0, 0, 5));
        ExpectNear(prop.Velocity, stage.Place(0, 0, 5), 0.001f);

        mechanics.Tune(stage.Hero.Part, "web.escape_gain", 10);
        Expect(mechanics.ShootWeb(0, stage.Hero.Pose.Position, stage.Place(0, 1, 5)) == Reason.None);
        Expect(mechanics.GetPlayer(1).Webbed == mechanics.GetWeb(0).Id &&
               mechanics.Struggle(stage.Hero.Part) == Reason.None);
        stage.Play(new Intent(), 1);
        Expect(mechanics.WebCount == 0 && mechanics.CancelCast(0) == Reason.Idle);
    }

    static void SavesAGame(Stage stage) {
        Ball a = stage.AddProp(3, 1), b = stage.AddProp(3, 2);
        var parts = new Dictionary<string, uint> { ["hero"] = stage.Hero.Part, ["crème"] = a.Part, ["b"] = b.Part };
        stage.Mechanics.Link(new Link { A = a.Part, B = b.Part });
        stage.Mechanics.SetResetPose(a.Part, At(stage.Place(7, 1, 8)));
        stage.Mechanics.ShiftOrigin(stage.Place(0, 0, 10));
        byte[] saved = stage.Mechanics.SaveGame(parts);
        stage.Mechanics.Reset(b.Part);
        stage.Mechanics.LoadGame(parts, saved);
        Expect(a.Cluster == b.Cluster);
        stage.Mechanics.Reset(a.Part);
        ExpectNear(a.Pose.Position, stage.Place(7, 1, 18), 0.01f);
        parts.Remove("crème");
        Expect(Thrown(() => stage.Mechanics.LoadGame(parts, saved)).Message.Contains("crème"));
    }

    static void AimsByCrosshair(Stage stage) {
        Ball prop = stage.AddProp(1, 4);
        var intent =
            new Intent { Steering = Steering.Crosshair, Eye = stage.Place(1, 2, -3), Aim = prop.Pose.Position };
        stage.Play(intent, 1);
        ExpectNear(stage.Mechanics.GetPreview(1, Buttons.Weave).Point, prop.Pose.Position, 0.01f);
        intent.Held = Buttons.Weave;
        stage.Play(intent, 9);
        Expect(stage.Mechanics.GetPlayer(1).Held == prop.Part);
    }

    static void PartsWorkAlone(Stage stage) {
        Vec3 spot = stage.Place(4, 0, 6);
        RigidPose[] joints = null;
        SheetVertex[] vertices = null;
        RigidPose frame = Blanket.FindFrame(spot, V(0, 1, 0), Add(spot, V(0, 3, 0)), V(1, 0, 1), stage.Hand);
        var tuning = new Tuning { ["web.lattice"] = 3 };
        var blanket = new Blanket(stage.Bridge, frame, tuning);
        var sheet = new Sheet();
        for (int i = 0; i < 70; ++i) {
            blanket.Update(Stage.TickSeconds);
        }
        Expect(blanket.GetStatus().Locked && blanket.GetJoints(ref joints) == 9 && tuning["web.lattice"] == 3);
        ExpectNear(joints[4].Position, spot, 0.03f);
        ExpectNear(Rotate(joints[4].Rotation, V(0.9f, 0, 0)), Sub(joints[5].Position, joints[4].Position), 0.01f);
        blanket.UpdateSheet(sheet);
        int count = sheet.GetVertices(ref vertices);
        ExpectNear(vertices[count / 2].Position, spot, 0.05f);

        Vec3[] tuft = { stage.Place(-9, 0.1f, 3), stage.Place(19, 0.1f, 3), stage.Place(4, 0.1f, 19) };
        blanket.UpdateSheet(sheet, new[] { new DrawnMesh { Positions = tuft, Triangles = new[] { 0, 1, 2 } } });
        ThreadPoint[] threads = null;
        float[] film = null;
        Expect(sheet.GetJoints(ref joints) == 9 && sheet.GetThreads(1, 1, 0, ref threads) > 1000);
        ExpectNear(joints[4].Position, Add(spot, V(0, 0.11f, 0)), 0.02f);
        ExpectNear(threads[0].Position, joints[4].Position, 0.15f);
        Expect(sheet.GetFilm(ref film) == count && film[count / 2] > 0);

        RigidPose[] limbs = { At(V(0, 1, 0)) };
        GetUp.Blend(new[] { new GetUpLimb { Parent = -1 } }, limbs, new[] { At(V(0, 1, 2)) }, 0.5f, limbs);
        ExpectNear(limbs[0].Position, V(0, 1, 1), 1e-5f);

        var shot = new TakedownShot { VictimFeet = stage.Place(0, 0, 2) };
        shot.Play.Position = stage.Place(9, 9, -9);
        var close = new CameraPose { Position = stage.Place(3, 2, 1), Target = stage.Place(0, 1.4f, 1) };
        var camera = new TakedownCamera(stage.Bridge, shot, new[] { close }, new[] { stage.Hero.Part });
        ExpectNear(camera.At(0).Position, shot.Play.Position, 0);
        ExpectNear(camera.At(1).Position, close.Position, 0.01f);

        RigidPose[] strand = { At(V(0, 0, 0)), At(V(0, 0, 1)), At(V(0, 0, 2)) };
        Strand.Warp(strand, strand[0], At(V(0, 1, 2)), 1, stage.Hand);
        ExpectNear(strand[1].Position, V(0, 0.5f, 1), 1e-3f);

        Vec3[] corners = { V(0, 0, 3), V(1, 0, 3), V(0, 1, 3) };
        SnapPoint[] points = SnapPoints.Find(corners, new[] { 0, 1, 2 }, stage.Hand);
        Expect(points.Length >= 6 && Array.TrueForAll(points, point => Math.Abs(point.Position.Z - 3) < 0.02f));
    }

    static void MakesNoGarbage(Stage stage) {
        Ball prop = stage.AddProp(3, 1);
        stage.AddProp(3, 4, -1);
        var sheet = new Sheet();
        RigidPose[] joints = null;
        SheetVertex[] vertices = null;
        var snapshot = new byte[1 << 20];
        DrawnMesh[] meshes = { new DrawnMesh { Positions = new Vec3[3], Triangles = new[] { 0, 1, 2 } } };
        long before = 0;
        // The first round grows the arrays, and has Mono make what it calls through.
        for (int round = 0; round < 2; ++round) {
            before = GC.GetAllocatedBytesForCurrentThread();
            stage.Play(stage.Place(-3, 0, round), Buttons.Web, 2);
            stage.Play(prop.Pose.Position, Buttons.Weave, 2);
            for (int i = 0; i < 30; ++i) {
                stage.Play(stage.Place(3, 0, 2 + round / 2f), i == 29 ? Buttons.Weave : Buttons.None, 1);
                stage.Mechanics.GetPlayer(1);
                stage.Mechanics.GetClawPreview(1);
                stage.Mechanics.GetWebJoints(round, ref joints);
                stage.Mechanics.UpdateSheet(round, sheet);
                stage.Mechanics.UpdateSheet(round, sheet, meshes);
                sheet.GetVertices(ref vertices);
                stage.Mechanics.Save(ref snapshot);
                stage.Mechanics.Restore(snapshot);
            }
            stage.Mechanics.GiveAbility(1, Ability.Claw);
            stage.Play(stage.Place(0, 9, -5), Buttons.Ability, 60);
        }
        Expect(GC.GetAllocatedBytesForCurrentThread() == before);
        Expect(stage.Seen(GameEventType.WeaveGrabbed) == 2 && stage.Seen(GameEventType.ClawEnded) == 2);
        // The count does notice one small object.
        GC.KeepAlive(new int[1]);
        Expect(GC.GetAllocatedBytesForCurrentThread() > before);
    }

    static void FailsSafely(Stage stage) {
        var refusal = Thrown(() => stage.Mechanics.AddCollectible(77)) as SpinneretException;
        Expect(refusal?.Status == Status.Unknown && refusal.Message.Contains("no such part"));
        Expect(Thrown(() => new Mechanics(null, 0.02f)) is SpinneretException);
        Expect(Thrown(() => stage.Mechanics.SetTuning(null)) is ArgumentNullException);

        Ball prop = stage.AddProp(3, 0);
        stage.Physics.RayFailure = new InvalidOperationException();
        Expect(Thrown(() => stage.Play(prop.Pose.Position, Buttons.None, 1)) == stage.Physics.RayFailure);
        stage.Physics.RayFailure = null;
        stage.Bridge.Dispose();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        stage.Play(prop.Pose.Position, Buttons.Weave, 1);
        Expect(stage.Mechanics.GetPlayer(1).Held == prop.Part);
        Expect(Thrown(() => new Mechanics(stage.Bridge, 0.02f)) is ObjectDisposedException);
        stage.Mechanics.Dispose();
        Expect(Thrown(stage.Mechanics.BeforePhysics) is ObjectDisposedException);
    }

    static void Vetoes(Handedness hand) {
        using (var stage = new Stage(hand, (action, player, part, other) => action != WeaveAction.Grab)) {
            stage.Play(stage.AddProp(3, 0).Pose.Position, Buttons.Weave, 1);
            Expect(stage.Mechanics.GetPlayer(1).TargetRefusal == Reason.Vetoed);
        }
        using (var stage = new Stage(hand, accepts: (part, actor, purpose) => actor != 700 || purpose != Purpose.Web)) {
            Expect(stage.Mechanics.ShootWeb(700, V(5, 0, 0), V(5, 3, 0)) == Reason.NoTarget);
            Expect(stage.Mechanics.ShootWeb(701, V(5, 0, 0), V(5, 3, 0)) == Reason.None);
        }
    }

    static void PlaysAWorld(Handedness hand) {
        File.WriteAllText("scene.json",
                          ("{'entities': [{'name': 'p1', 'role': 'player'}," +
                           "{'name': 'floor', 'box': [40, 1, 40], 'position': [0, -0.5, 0]}," +
                           "{'name': 'crate', 'role': 'weaveable', 'box': [1, 1, 1], 'position': [0, 0.5, 3]}]}")
                              .Replace('\'', '"'));
        var world = new World("scene.json", hand);
        Mechanics mechanics = world.OpenMechanics();
        Expect(world.TryGetPose("crate", out RigidPose crate) && !world.TryGetPose("barrel", out RigidPose _));
        ExpectNear(crate.Position, V(0, 0.5f, hand == Handedness.Left ? -3 : 3), 1e-3f);
        mechanics.SetIntent(1,
                            new Intent { Aim = crate.Position, Steering = Steering.Pointer, Buttons = Buttons.Weave });
        world.Step();
        GameEvent last = mechanics.GetEvent(mechanics.EventCount - 1);
        Expect(last.Type == GameEventType.WeaveGrabbed && world.GetName(last.Part) == "crate" &&
               world.GetStatus().Tick == 1);
        Expect(world.GetPart("crate") == last.Part && world.GetPart("barrel") == 0);
        for (int i = 0; i < 30; ++i) {
            world.Step();
        }
        world.SaveGame("game.sav");
        Expect(world.TryGetPose("crate", out crate) &
               new World("scene.json", hand, "", 1, "game.sav").TryGetPose("crate", out RigidPose loaded));
        ExpectNear(loaded.Position, crate.Position, 1e-3f);
        Expect((Thrown(() => new World("missing.json")) as SpinneretException)?.Status == Status.BadFile);
    }

    static void TheExampleShootsAWeb() {
        var physics = new BallPhysics();
        var last = new GameEvent();
        using (var game = new Game(physics, physics.AddBall(V(0, 0.6f, 0), 0.6f, 70).Part)) {
            var intent = new Intent { Aim = V(1, 0, 4), Steering = Steering.Pointer, Buttons = Buttons.Web };
            game.BeforePhysics(V(0, 0, 0), BallPhysics.Ground, intent);
            game.AfterPhysics(happened => last = happened);
        }
        Expect(last.Type == GameEventType.WebAttached);
        ExpectNear(last.Pose.Position, V(1, 0, 4), 0.1f);
    }

    static void HasTheLibrarysNames<T>(Func<T, string> nameOf) {
        var values = (T[])Enum.GetValues(typeof(T));
        foreach (T value in values) {
            Expect(nameOf(value).Replace(".", "").Replace("_", "") == value.ToString().ToLowerInvariant());
        }
        Expect(nameOf((T)Enum.ToObject(typeof(T), values.Length)) == "");
    }

    static int Main() {
        Action<Stage>[] tests = { Combines,
                                  JoinsPowersAndBreaks,
                                  HaulsAndTies,
                                  TurnsLeftAsThePlayerSeesIt,
                                  TheStickFollowsTheCamera,
                                  FetchesAndPulls,
                                  TakesDownAndWebs,
                                  Commands,
                                  SavesAGame,
                                  AimsByCrosshair,
                                  PartsWorkAlone,
                                  MakesNoGarbage,
                                  FailsSafely };
        foreach (Handedness hand in new[] { Handedness.Right, Handedness.Left }) {
            foreach (Action<Stage> test in tests) {
                Console.WriteLine($"{hand}: {test.Method.Name}");
                using (var stage = new Stage(hand)) {
                    test(stage);
                }
            }
            Vetoes(hand);
            PlaysAWorld(hand);
        }
        TheExampleShootsAWeb();
        HasTheLibrarysNames<GameEventType>(Texts.Name);
        HasTheLibrarysNames<Reason>(Texts.Name);
        Console.WriteLine($"Spinneret {Texts.Version()}: {failures} failures");
        return failures == 0 ? 0 : 1;
    }
}
