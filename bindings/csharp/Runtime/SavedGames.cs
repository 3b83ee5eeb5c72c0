// Saved games, in which each part goes by the game's own name for it.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Spinneret.Calls;
using static Spinneret.Native;

namespace Spinneret {

    public sealed partial class Mechanics {
        public byte[] SaveGame(IReadOnlyDictionary<string, uint> parts) {
            byte[] bytes = null;
            WithNames(parts, names => {
                while (
                    !Fits(spn_mechanics_save_game(Handle, names, Length(names), bytes, Length(bytes), out uint count),
                          count, ref bytes)) {
                }
            });
            return bytes;
        }

        public void LoadGame(IReadOnlyDictionary<string, uint> parts, byte[] bytes) {
            WithNames(parts,
                      names => Check(spn_mechanics_load_game(Handle, names, Length(names), bytes, Length(bytes))));
        }

        static void WithNames(IReadOnlyDictionary<string, uint> parts, Action<PartName[]> call) {
            var names = new List<PartName>();
            try {
                foreach (KeyValuePair<string, uint> part in parts) {
                    names.Add(new PartName { Name = Marshal.StringToCoTaskMemUTF8(part.Key), Part = part.Value });
                }
                call(names.ToArray());
            } finally {
                names.ForEach(name => Marshal.FreeCoTaskMem(name.Name));
            }
        }
    }

}
