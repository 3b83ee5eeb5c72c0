#include <gtest/gtest.h>

#include "net/admission.hpp"
#include "net/network.hpp"

namespace spinneret::test {
namespace {

using namespace net;

/// A match that is under way with one guest, and must still be after whatever a test does to it.
class Refusal : public testing::Test {
protected:
    Refusal() { party.run_to_tick(10); }

    void TearDown() override {
        const std::uint32_t before = bystander.status().confirmed_tick;
        party.run(10);
        EXPECT_EQ(bystander.status().confirmed_tick, before + 10);
    }

    /// A guest that the test speaks for.
    struct Caller {
        void send(const std::vector<std::byte>& bytes) { wire.send(id, bytes, Transport::Delivery::reliable); }
        template <class Wanted>
        std::optional<Wanted> read() {
            while (const std::optional<Transport::Arrival> arrival = wire.receive()) {
                id = arrival->connection;
                const std::optional<Message> message = decode(arrival->message);
                if (message && std::holds_alternative<Wanted>(*message)) {
                    return std::get<Wanted>(*message);
                }
            }
            return std::nullopt;
        }
        Network::Endpoint& wire;
        ConnectionId id;
        Challenge challenge;
        Welcome welcome;
    };

    Caller call() {
        Caller caller{party.network.dial()};
        party.run(3);
        caller.challenge = caller.read<Challenge>().value();
        return caller;
    }

    Caller seated() {
        Caller caller = call();
        caller.send(encode(answer(caller.challenge, party.host.game, "")));
        party.run(3);
        caller.welcome = caller.read<Welcome>().value();
        return caller;
    }

    void expect_told(Caller& caller, MatchEnd reason) {
        party.run(5);
        EXPECT_EQ(caller.read<Bye>().value_or(Bye{MatchEnd::none}).reason, reason);
        ASSERT_FALSE(party.host.departures.empty());
        EXPECT_EQ(party.host.departures.back().reason, reason);
    }

    void expect_told(const Machine& guest, MatchEnd reason) {
        party.run(10);
        EXPECT_EQ(guest.status().end.reason, reason);
        ASSERT_FALSE(party.host.departures.empty());
        EXPECT_EQ(party.host.departures.back().reason, reason);
    }

    Party party{yard(), {.players = 2}};
    Machine& bystander = party.join();
};

TEST_F(Refusal, OfAnotherLevel) {
    expect_told(party.join({}, yard(R"(, "links": [["left", "right"]])")), MatchEnd::wrong_level);
}

TEST_F(Refusal, OfAnotherTuning) {
    expect_told(party.join({}, yard(R"(, "tuning": {"claw": {"reach": 99}})")), MatchEnd::wrong_tuning);
}

TEST_F(Refusal, OfAnotherProtocolWhateverFollowsItsNumber) {
    Caller caller = call();
    std::vector<std::byte> bytes = encode(Hello{protocol_version + 1});
    bytes.resize(200);
    caller.send(bytes);
    expect_told(caller, MatchEnd::wrong_version);
}

TEST_F(Refusal, OfAnotherRelease) {
    Caller caller = call();
    Hello hello = answer(caller.challenge, party.host.game, "");
    ++hello.identity.release;
    caller.send(encode(hello));
    expect_told(caller, MatchEnd::wrong_version);
}

TEST_F(Refusal, WhenTheMatchIsFull) {
    const Machine& third = party.join();
    expect_told(party.join(), MatchEnd::full);
    EXPECT_EQ(third.status().player, PlayerId{3});
}

TEST_F(Refusal, OfMalformedPacketsAndThoseOutOfTurn) {
    std::vector<std::byte> cut = encode(Inputs{1, 1, {Intent{.move = {1, 0}}}});
    cut.pop_back();
    const std::vector<std::vector<std::byte>> packets{{},
                                                      {std::byte{99}},
                                                      cut,
                                                      std::vector(5000, std::byte{1}),
                                                      encode(Frames{}),
                                                      encode(Welcome{}),
                                                      encode(Hello{})};
    for (const std::vector<std::byte>& packet : packets) {
        Caller caller = seated();
        caller.send(packet);
        expect_told(caller, MatchEnd::malformed);
    }
    Caller stranger = call();
    stranger.send(encode(Inputs{}));
    expect_told(stranger, MatchEnd::malformed);
}

TEST_F(Refusal, OfTooFrequentPackets) {
    Caller caller = seated();
    for (int count = 0; count < 1000; ++count) {
        caller.send(encode(Inputs{}));
    }
    expect_told(caller, MatchEnd::too_frequent);
}

TEST_F(Refusal, OfIntentsFarAheadOfTheGame) {
    Caller caller = seated();
    for (std::uint32_t batch = 0; batch < 20; ++batch) {
        caller.send(encode(Inputs{1, caller.welcome.tick + 1 + 100 * batch, std::vector<Intent>(100)}));
    }
    expect_told(caller, MatchEnd::too_frequent);
}

TEST_F(Refusal, OfOneWhoNeverSaysHello) {
    Caller caller = call();
    party.run(10 * ticks_per_second);
    expect_told(caller, MatchEnd::connection_lost);
}

TEST_F(Refusal, IsNotNeededForAWildIntentWhichIsClampedIntoTheSendersOwnSeat) {
    Caller caller = seated();
    const Intent wild{.move = {1000, 0}, .aim = {NAN, 0, 0}, .buttons = 1U << 31U};
    caller.send(encode(Inputs{1, caller.welcome.tick + 1, {wild}}));
    party.run(3);
    EXPECT_EQ(party.host.inputs.back().intents, (std::vector<Intent>{{}, {}, {.move = {1, 0}}}));
}

TEST(Password, IsNeededAndNeverSent) {
    const std::string password = "orb-weaver";
    Party party(yard(), {.password = password});
    const Machine& wrong = party.join({.password = "orb-weever"});
    const Machine& none = party.join();
    const Machine& right = party.join({.password = password});
    party.run(20);
    EXPECT_EQ(wrong.status().end.reason, MatchEnd::wrong_password);
    EXPECT_EQ(none.status().end.reason, MatchEnd::wrong_password);
    EXPECT_EQ(right.status().player, PlayerId{2});
    const std::span<const std::byte> secret = std::as_bytes(std::span(password));
    for (const Network::Endpoint* wire : {&right.endpoint, &party.network.host}) {
        EXPECT_EQ(std::search(wire->sent.begin(), wire->sent.end(), secret.begin(), secret.end()), wire->sent.end());
    }
}

TEST(Password, ProofIsGoodForOneChallengeOnly) {
    const Game game(yard(), {test_backend()});
    const Admission admission(game, "silk");
    const Challenge first = admission.challenge();
    const Hello hello = answer(first, game, "silk");
    EXPECT_EQ(admission.judge(first, hello), MatchEnd::none);
    EXPECT_EQ(admission.judge(admission.challenge(), hello), MatchEnd::wrong_password);
}

TEST(NoHost, IsReportedWithinTenSeconds) {
    Party party(yard(), {.players = 2});
    party.network.host.unplugged = true;
    const Machine& guest = party.join();
    party.run(9 * ticks_per_second);
    EXPECT_EQ(guest.status().end.reason, MatchEnd::no_host);
}

TEST(Messages, ComeBackTheSameAndNoShorterOrLongerOneIsTaken) {
    const Intent intent{{1, 0}, {0, -1}, {1, 2, 3}, Steering::pointer, 90, 5};
    const Frame frame{{{intent, {}}, {{Action::Kind::knock, 3, {0, 4, 0}}}}, {7, 8}, 99};
    const std::vector<Message> messages{Challenge{},
                                        Hello{},
                                        Bye{MatchEnd::full, 4},
                                        Welcome{1, 2, 3, std::vector(9, std::byte{4})},
                                        Inputs{1, 2, {intent, intent, {}}},
                                        Frames{1, -5, 3, {frame, frame}}};
    for (const Message& message : messages) {
        std::vector<std::byte> bytes = encode(message);
        EXPECT_EQ(encode(decode(bytes).value()), bytes);
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            EXPECT_FALSE(decode(std::span(bytes).first(size))) << message.index() << " cut to " << size;
        }
        bytes.emplace_back();
        EXPECT_FALSE(decode(bytes));
    }
    EXPECT_EQ(std::get<Inputs>(decode(encode(messages[4])).value()).intents, (std::vector{intent, intent, Intent{}}));
}

}  // namespace
}  // namespace spinneret::test
