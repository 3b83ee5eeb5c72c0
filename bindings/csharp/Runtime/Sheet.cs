// A web's fine mesh, its threads, and the triangles that it lies on.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Spinneret.Calls;
using static Spinneret.Native;

namespace Spinneret {

    /// <summary>Triangles as a game draws them. Matrices are 16 numbers, column by column.</summary>
    public struct DrawnMesh {
        public Vec3[] Positions;
        public int[] Triangles;
        /// <summary>Into the world, after skinning. Null is no change.</summary>
        public float[] Transform;
        /// <summary>The web has caught it, as opposed to scenery.</summary>
        public bool Caught;
        /// <summary>Of a skinned mesh: four for each position.</summary>
        public ushort[] Joints;
        public float[] Weights;
        /// <summary>For each joint, its matrix times its inverse bind matrix.</summary>
        public float[] Palette;
    }

    public struct ThreadPoint {
        public Vec3 Position;
        public Vec2 Uv;
        public float Width;
        /// <summary>Points that follow each other and have the same number form one line.</summary>
        public uint Line;
    }

    /// <summary>
    /// Mechanics.UpdateSheet or Blanket.UpdateSheet brings it up to date. An array that is passed by ref is replaced if
    /// it is null or too short.
    /// </summary>
    public sealed class Sheet : NativeObject {
        internal Handedness Hand;
        readonly PinnedMeshes pinned = new PinnedMeshes();

        public Sheet() {
            Handle = Handle.Of(spn_sheet_create(out IntPtr made), made, spn_sheet_destroy);
        }

        /// <summary>A square grid, row by row.</summary>
        public int GetVertices(ref SheetVertex[] vertices) {
            uint count;
            while (!Fits(spn_sheet_vertices(Handle, vertices, Length(vertices), out count), count, ref vertices)) {
            }
            for (int i = 0; i < count; ++i) {
                vertices[i] = Hand.Convert(vertices[i]);
            }
            return (int)count;
        }

        /// <summary>The web's joints as they lie on the sheet.</summary>
        public int GetJoints(ref RigidPose[] joints) {
            uint count;
            while (!Fits(spn_sheet_joints(Handle, joints, Length(joints), out count), count, ref joints)) {
            }
            return Hand.Convert(joints, count);
        }

        /// <summary>They unfurl as age grows, and snap one by one as wear goes from 0 to 1.</summary>
        public int GetThreads(uint seed, float age, float wear, ref ThreadPoint[] points) {
            uint count;
            while (!Fits(spn_sheet_threads(Handle, seed, age, wear, points, Length(points), out count), count,
                         ref points)) {
            }
            for (int i = 0; i < count; ++i) {
                points[i].Position = Hand.Convert(points[i].Position);
            }
            return (int)count;
        }

        /// <summary>After GetThreads, an opacity for each vertex.</summary>
        public int GetFilm(ref float[] opacities) {
            uint count;
            while (!Fits(spn_sheet_film(Handle, opacities, Length(opacities), out count), count, ref opacities)) {
            }
            return (int)count;
        }

        internal PinnedMeshes Pin(IReadOnlyList<DrawnMesh> meshes, Handedness hand) {
            Hand = hand;
            pinned.Pin(meshes ?? throw new ArgumentNullException(nameof(meshes)), hand);
            return pinned;
        }
    }

    /// <summary>Keeps the meshes' arrays from moving until it is disposed of. It can then be used again.</summary>
    internal sealed unsafe class PinnedMeshes : IDisposable {
        [StructLayout(LayoutKind.Sequential)]
        public struct Def {
            public IntPtr Positions, Indices, Joints, Weights, Palette;
            public uint PositionCount, IndexCount, JointCount, Caught;
            public fixed float Transform[16];
        }

        readonly List<GCHandle> pins = new List<GCHandle>();
        Def[] defs = new Def[8];

        public Def* Defs { get; private set; }
        public uint Count { get; private set; }

        public void Pin(IReadOnlyList<DrawnMesh> meshes, Handedness hand) {
            for (int i = 0; i < meshes.Count; ++i) {
                CheckLengths(meshes[i]);
            }
            defs = defs.Length < meshes.Count ? new Def[meshes.Count] : defs;
            Defs = (Def*)Pin(defs);
            Count = (uint)meshes.Count;
            for (int i = 0; i < meshes.Count; ++i) {
                Describe(meshes[i], hand, Defs + i);
            }
        }

        public void Dispose() {
            foreach (GCHandle pin in pins) {
                pin.Free();
            }
            pins.Clear();
        }

        static void CheckLengths(DrawnMesh mesh) {
            long influences = Length(mesh.Palette) > 0 ? 4L * Length(mesh.Positions) : 0;
            if (Length(mesh.Joints) < influences || Length(mesh.Weights) < influences ||
                Length(mesh.Palette) % 16 != 0 || (mesh.Transform != null && mesh.Transform.Length != 16)) {
                throw new ArgumentException("A matrix has 16 numbers, and a skinned position 4 joints and 4 weights.");
            }
        }

        void Describe(DrawnMesh mesh, Handedness hand, Def* def) {
            def->Positions = Pin(mesh.Positions);
            def->Indices = Pin(mesh.Triangles);
            def->Joints = Pin(mesh.Joints);
            def->Weights = Pin(mesh.Weights);
            def->Palette = Pin(mesh.Palette);
            def->PositionCount = Length(mesh.Positions);
            def->IndexCount = Length(mesh.Triangles);
            def->JointCount = Length(mesh.Palette) / 16;
            def->Caught = mesh.Caught ? 1u : 0;
            // The mirror goes into the matrix's third row, so the arrays are read as they are.
            for (int i = 0; i < 16; ++i) {
                float number = mesh.Transform != null ? mesh.Transform[i] : i % 5 == 0 ? 1 : 0;
                def->Transform[i] = hand == Handedness.Left && i % 4 == 2 ? -number : number;
            }
        }

        IntPtr Pin(Array array) {
            if (array == null) {
                return IntPtr.Zero;
            }
            pins.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
            return pins[pins.Count - 1].AddrOfPinnedObject();
        }
    }

}
