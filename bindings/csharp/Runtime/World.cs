// A whole level on the library's own physics. spinneret.h documents each call, as spn_world_...
using System;
using System.Text;
using static Spinneret.Calls;
using static Spinneret.Native;

namespace Spinneret {

    public sealed unsafe class World : NativeObject {
        readonly Handedness hand;

        /// <summary>Fails with NotInThisBuild if the native library has no world.</summary>
        public World(string scene, Handedness handedness = Handedness.Right, string tuningFile = "", int threads = 1)
            : this(scene, handedness, tuningFile, threads, "") {}

        /// <summary>Goes on from what SaveGame wrote in this level.</summary>
        public World(string scene, Handedness handedness, string tuningFile, int threads, string savedGame) {
            hand = handedness;
            fixed(byte* scenePath = (byte[])Encode(scene).Clone(), savedPath = (byte[])Encode(savedGame).Clone(),
                  tuningPath = Encode(tuningFile)) {
                var def =
                    new WorldDef { Size = sizeof(WorldDef), Threads = threads, Scene = scenePath, Tuning = tuningPath };
                def.SavedGame = savedPath;
                Handle = Handle.Of(spn_world_load(ref def, out IntPtr made), made, spn_world_destroy);
            }
        }

        /// <summary>For SetIntent and the calls that only look. Keep it, and dispose of it as of the world.</summary>
        public Mechanics OpenMechanics() {
            return new Mechanics(Handle.Of(spn_world_mechanics(Handle, out IntPtr made), made, spn_mechanics_destroy),
                                 hand);
        }

        /// <summary>For a blanket or the camera.</summary>
        public PhysicsBridge OpenPhysics() {
            return new PhysicsBridge(Handle.Of(spn_world_physics(Handle, out IntPtr made), made, spn_physics_destroy),
                                     hand);
        }

        public void Step() => Check(spn_world_step(Handle));

        public WorldStatus GetStatus() {
            var status = new WorldStatus { Size = sizeof(WorldStatus) };
            Check(spn_world_status(Handle, ref status));
            return status;
        }

        public string GetWarning(int index) {
            byte[] text = null;
            uint count;
            while (!Fits(spn_world_warning(Handle, (uint)index, text, Length(text), out count), count, ref text)) {
            }
            return Encoding.UTF8.GetString(text, 0, (int)count - 1);
        }

        public string GetName(uint part) {
            byte[] text = null;
            uint count;
            while (!Fits(spn_world_name(Handle, part, text, Length(text), out count), count, ref text)) {
            }
            return Encoding.UTF8.GetString(text, 0, (int)count - 1);
        }

        public uint GetPart(string entity) {
            Check(spn_world_part(Handle, Encode(entity), out uint part));
            return part;
        }

        public bool TryGetPose(string entity, out RigidPose pose) {
            Status status = spn_world_pose(Handle, Encode(entity), out pose);
            Check(status == Status.Unknown ? Status.Ok : status);
            pose = status == Status.Ok ? hand.Convert(pose) : default(RigidPose);
            return status == Status.Ok;
        }

        public int Save(ref byte[] bytes) {
            uint count;
            while (!Fits(spn_world_save(Handle, bytes, Length(bytes), out count), count, ref bytes)) {
            }
            return (int)count;
        }

        public void Restore(byte[] bytes) => Check(spn_world_restore(Handle, bytes, Length(bytes)));

        public void SaveGame(string path) => Check(spn_world_save_game(Handle, Encode(path)));

        public ulong Hash() {
            Check(spn_world_hash(Handle, out ulong hash));
            return hash;
        }
    }

}
