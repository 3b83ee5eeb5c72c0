// Ownership, errors, texts and buffers: what every call into the library needs.
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Spinneret {

    public sealed class SpinneretException : Exception {
        public Status Status { get; }

        internal SpinneretException(Status status, string message) : base(message) {
            Status = status;
        }
    }

    /// <summary>Holds native memory until it is disposed, in any order, or collected.</summary>
    public abstract class NativeObject : IDisposable {
        internal Handle Handle;

        internal NativeObject() {}

        public void Dispose() => Handle.Dispose();

        /// <summary>Mono never releases a call's first handle if it finds that the second is unusable.</summary>
        internal static Handle HandleOf(NativeObject owner, string name) {
            return PointerTo(owner) != IntPtr.Zero ? owner.Handle : throw new ArgumentNullException(name);
        }

        internal static IntPtr PointerTo(NativeObject owner) {
            if (owner != null && owner.Handle.IsClosed) {
                throw new ObjectDisposedException(owner.GetType().Name);
            }
            return owner == null ? IntPtr.Zero : owner.Handle.DangerousGetHandle();
        }
    }

    internal sealed class Handle : SafeHandle {
        readonly Func<IntPtr, Status> destroy;
        /// <summary>What the native object calls back, and so must not be collected before it.</summary>
        public readonly Host Host;

        Handle(IntPtr pointer, Func<IntPtr, Status> destroy, Host host) : base(IntPtr.Zero, true) {
            SetHandle(pointer);
            this.destroy = destroy;
            Host = host;
        }

        /// <summary>Takes the two results of a call that creates something.</summary>
        public static Handle Of(Status status, IntPtr pointer, Func<IntPtr, Status> destroy, Host host = null) {
            var made = new Handle(pointer, destroy, host);
            Calls.Check(status);
            return made;
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() => destroy(handle) == Status.Ok;
    }

    internal static class Calls {
        [ThreadStatic]
        static Exception thrown;
        [ThreadStatic]
        static byte[] scratch;

        /// <summary>Keeps a callback's exception until the native frames have returned. The first one wins.</summary>
        public static void Defer(Exception exception) => thrown = thrown ?? exception;

        public static void Check(Status status) {
            if (thrown != null) {
                var exception = ExceptionDispatchInfo.Capture(thrown);
                thrown = null;
                exception.Throw();
            }
            if (status != Status.Ok) {
                throw new SpinneretException(status, Decode(Native.spn_last_error()));
            }
        }

        /// <summary>As Check, but if the buffer was too small it grows it and returns false.</summary>
        public static bool Fits<T>(Status status, uint count, ref T[] buffer) {
            if (status != Status.BufferTooSmall) {
                Check(status);
                return true;
            }
            if (count > Length(buffer)) {
                buffer = new T[count];
            }
            return false;
        }

        public static uint Length(Array array) => array == null ? 0 : (uint)array.Length;

        public static T[] Map<T>(T[] items,
                                 Converter<T, T> convert) => items == null ? null : Array.ConvertAll(items, convert);

        /// <summary>UTF-8 with a zero at the end, in a buffer that the next call reuses.</summary>
        public static byte[] Encode(string text) {
            if (text == null || text.IndexOf('\0') >= 0) {
                throw new ArgumentException("A name or a path is null, or holds a zero character.");
            }
            int most = Encoding.UTF8.GetMaxByteCount(text.Length) + 1;
            if (Length(scratch) < most) {
                scratch = new byte[most];
            }
            scratch[Encoding.UTF8.GetBytes(text, 0, text.Length, scratch, 0)] = 0;
            return scratch;
        }

        public static string Decode(IntPtr text) {
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0) {
                ++length;
            }
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }
    }

    /// <summary>Each call makes a new string.</summary>
    public static class Texts {
        /// <summary>The native library's release.</summary>
        public static string Version() => Calls.Decode(Native.spn_version());
        /// <summary>As in traces: "weave.grabbed".</summary>
        public static string Name(this GameEventType type) => Calls.Decode(Native.spn_event_name(type));
        /// <summary>As in traces: "too_heavy".</summary>
        public static string Name(this Reason reason) => Calls.Decode(Native.spn_reason_name(reason));
        /// <summary>A few words to show the player.</summary>
        public static string Text(this Reason reason) => Calls.Decode(Native.spn_reason_text(reason));
    }

}
