// The native callbacks into a game's IJoints.
using System;
using System.Collections.Generic;

namespace Spinneret {

    internal sealed unsafe partial class Host {
        delegate void SetJointCall(IntPtr user, int slot, PartJoint* joint);
        delegate void ClearJointCall(IntPtr user, int slot);
        delegate void JointLoadCall(IntPtr user, int slot, Vec3* force, Vec3* moment);
        delegate void PartBodyCall(IntPtr user, uint part, BodyState* state);
        delegate uint FindContactsCall(IntPtr user, uint part, float margin, PartContact* contacts, uint capacity);
        delegate void SetBendsCall(IntPtr user, int slot, Bend* bends, uint count);

        static readonly SetJointCall setJointCall = OnSetJoint;
        static readonly ClearJointCall clearJointCall = OnClearJoint;
        static readonly JointLoadCall jointLoadCall = OnJointLoad;
        static readonly PartBodyCall partBodyCall = OnPartBody;
        static readonly FindContactsCall findContactsCall = OnFindContacts;
        static readonly SetBendsCall setBendsCall = OnSetBends;

        readonly IJoints joints;
        readonly List<PartContact> touching = new List<PartContact>();
        readonly List<Bend> bent = new List<Bend>();

        void AddJointCallbacks(ref PhysicsDef def) {
            def.SetJoint = Address(setJointCall);
            def.ClearJoint = Address(clearJointCall);
            def.JointLoad = Address(jointLoadCall);
            def.PartBody = Address(partBodyCall);
            def.FindContacts = Address(findContactsCall);
            def.SetBends = joints is IBends ? Address(setBendsCall) : IntPtr.Zero;
        }

        [MonoPInvokeCallback(typeof(SetJointCall))]
        static void OnSetJoint(IntPtr user, int slot, PartJoint* joint) {
            try {
                Host host = From(user);
                host.joints.SetJoint(slot, host.hand.Convert(*joint));
            } catch (Exception exception) {
                Calls.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(SetBendsCall))]
        static void OnSetBends(IntPtr user, int slot, Bend* bends, uint count) {
            try {
                Host host = From(user);
                host.bent.Clear();
                for (int i = 0; i < count; ++i) {
                    host.bent.Add(new Bend { Part = bends[i].Part, Local = host.hand.Convert(bends[i].Local) });
                }
                ((IBends)host.joints).SetBends(slot, host.bent);
            } catch (Exception exception) {
                Calls.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(ClearJointCall))]
        static void OnClearJoint(IntPtr user, int slot) {
            try {
                Host host = From(user);
                host.joints.ClearJoint(slot);
            } catch (Exception exception) {
                Calls.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(JointLoadCall))]
        static void OnJointLoad(IntPtr user, int slot, Vec3* force, Vec3* moment) {
            try {
                Host host = From(user);
                host.joints.GetJointLoad(slot, out Vec3 pull, out Vec3 twist);
                *force = host.hand.Convert(pull);
                *moment = host.hand.ConvertSpin(twist);
            } catch (Exception exception) {
                Calls.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(PartBodyCall))]
        static void OnPartBody(IntPtr user, uint part, BodyState* state) {
            try {
                Host host = From(user);
                *state = host.hand.Convert(host.joints.GetPartBody(part));
            } catch (Exception exception) {
                Calls.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(FindContactsCall))]
        static uint OnFindContacts(IntPtr user, uint part, float margin, PartContact* contacts, uint capacity) {
            try {
                Host host = From(user);
                host.touching.Clear();
                host.joints.FindContacts(part, margin, host.touching);
                uint count = Math.Min((uint)host.touching.Count, capacity);
                for (int i = 0; i < count; ++i) {
                    contacts[i] = host.hand.Convert(host.touching[i]);
                }
                return count;
            } catch (Exception exception) {
                Calls.Defer(exception);
                return 0;
            }
        }
    }

}
