#include <gtest/gtest.h>

#include <thread>

#include "game/bot.hpp"
#include "net/network.hpp"

namespace spinneret::test {
namespace {

using Phase = MatchStatus::Phase;

Intent pressing(Button button, Vec3 aim = {}) {
    Intent intent;
    intent.steering = Steering::pointer;
    intent.aim = aim;
    intent.press(button);
    return intent;
}

/// The guest confirmed an unbroken run of the host's ticks, with the same hashes and each event once.
void expect_agreement(const Machine& host, const Machine& guest) {
    ASSERT_FALSE(guest.hashes.empty());
    const std::uint32_t first = guest.hashes.begin()->first;
    const std::uint32_t last = guest.hashes.rbegin()->first;
    EXPECT_EQ(guest.inputs.size(), last - first + 1);
    for (const auto& entry : guest.hashes) {
        ASSERT_EQ(entry.second, host.hashes.at(entry.first)) << "at tick " << entry.first;
    }
    std::vector<MatchEvent> events = host.confirmed;
    std::erase_if(events, [&](const MatchEvent& event) { return event.tick < first || event.tick > last; });
    EXPECT_TRUE(std::ranges::equal(events, guest.confirmed, [](const MatchEvent& a, const MatchEvent& b) {
        return a.tick == b.tick && a.event == b.event;
    }));
}

Machine& with_bot(Machine& machine) {
    machine.controls = [&machine](std::uint32_t) {
        return bot_intent(machine.game, machine.status().player.value - 1);
    };
    return machine;
}

Machine& with_script(Machine& machine) {
    machine.controls = [&machine, script = Script(machine.game.scene())](std::uint32_t tick) {
        return script.intent(machine.status().player.value - 1, tick);
    };
    return machine;
}

TEST(Match, FourPeersFinishARaceOnABadLinkWithALateJoinAndADropout) {
    Party party(std::make_shared<const Scene>(load_scene("levels/race.json")), {.players = 3}, Network::bad);
    Machine& host = with_bot(party.host);
    Machine& steady = with_bot(party.join());
    Machine& dropout = with_bot(party.join());
    ASSERT_TRUE(party.run_to_tick(150));
    Machine& late = with_bot(party.join());
    ASSERT_TRUE(party.run_to_tick(300));
    dropout.endpoint.unplugged = true;

    const auto over = [&] { return !host.ticks_of(EventType::race_won).empty() && !host.departures.empty(); };
    ASSERT_TRUE(party.run_until(over, 6000));
    host.peer->leave();
    party.run(100);

    ASSERT_EQ(host.departures.size(), 1U);
    EXPECT_EQ(host.departures[0].reason, MatchEnd::connection_lost);
    EXPECT_EQ(host.departures[0].player, dropout.status().player);
    EXPECT_EQ(dropout.status().end.reason, MatchEnd::connection_lost);
    EXPECT_GT(late.hashes.begin()->first, 150U);
    expect_agreement(host, dropout);
    for (const Machine* guest : {&steady, &late}) {
        expect_agreement(host, *guest);
        EXPECT_EQ(guest->status().end.reason, MatchEnd::host_left);
        EXPECT_EQ(guest->status().confirmed_tick, host.game.tick());
        EXPECT_TRUE(std::ranges::any_of(host.confirmed, [&](const MatchEvent& event) {
            return event.event.type == EventType::race_scored && event.event.player == guest->status().player;
        }));
    }
}

TEST(Match, WaitsForItsPlayersAndSendsEmptySeatsAway) {
    Party party(yard(), {.players = 2});
    party.run(100);
    EXPECT_EQ(party.host.status().phase, Phase::waiting);
    EXPECT_EQ(party.host.status().missing, 1U);
    EXPECT_EQ(party.host.game.tick(), 0U);

    const Machine& guest = party.join();
    ASSERT_TRUE(party.run_to_tick(20));
    EXPECT_EQ(guest.status().player, PlayerId{2});
    EXPECT_TRUE(guest.game.entity(*guest.game.find("bob")).exists);
    EXPECT_FALSE(guest.game.entity(*guest.game.find("cy")).exists);
}

TEST(Match, ADedicatedHostLeavesTheFirstSeatToAGuest) {
    Party party(yard(), {.players = 1, .dedicated = true});
    const Machine& guest = party.join();
    ASSERT_TRUE(party.run_to_tick(20));
    EXPECT_FALSE(party.host.status().player);
    EXPECT_EQ(guest.status().player, PlayerId{1});
    expect_agreement(party.host, guest);
}

TEST(Match, AGuestSeesItsOwnActionAtOnceAndTheHostPlaysItAtTheSameTick) {
    Party party(yard(), {.players = 2}, {.delay = 5});
    Machine& guest = party.join();
    ASSERT_TRUE(party.run_to_tick(40));
    guest.next_intent = pressing(Button::weave, {7, 0.5f, 3});
    party.run(1);
    EXPECT_TRUE(guest.game.mechanics().player(PlayerId{2}).hold);
    EXPECT_TRUE(guest.ticks_of(EventType::weave_grabbed).empty());
    const std::uint32_t shown_at = guest.game.tick();
    EXPECT_LE(shown_at - guest.status().confirmed_tick, 12U) << "the round trip, and two ticks to spare";

    party.run(30);
    EXPECT_EQ(guest.ticks_of(EventType::weave_grabbed), std::vector{shown_at});
    const auto is_grab = [](const MatchEvent& event) { return event.event.type == EventType::weave_grabbed; };
    EXPECT_EQ(std::ranges::count_if(guest.predicted, is_grab), 1);
}

TEST(Match, AGuestRollsBackToWhatAnotherPlayerDid) {
    Party party(yard(), {.players = 2}, {.delay = 5});
    const Machine& guest = party.join();
    ASSERT_TRUE(party.run_to_tick(40));
    party.host.next_intent = pressing(Button::jump);
    party.run(15);
    const std::uint32_t tick = guest.game.tick();
    const std::uint64_t predicted = guest.game.hash();
    ASSERT_TRUE(party.run_to_tick(tick));
    EXPECT_EQ(party.host.ticks_of(EventType::player_jumped).size(), 1U);
    EXPECT_EQ(predicted, party.host.hashes.at(tick));
}

TEST(Match, LatePressesArePlayedLateInOrderWithTheirOwnAim) {
    Party party(yard(), {.players = 2});
    Machine& guest = party.join();
    ASSERT_TRUE(party.run_to_tick(20));
    party.network.quality = {.delay = 10, .jitter = 10, .loss_percent = 60};
    std::vector<Intent> pressed;
    for (int count = 0; count < 12; ++count) {
        guest.next_intent = pressed.emplace_back(pressing(Button::raise, {static_cast<float>(count), 0, 0}));
        party.run(1 + count % 3);
    }
    party.network.quality = {};
    party.run(500);

    std::vector<Intent> played;
    for (const TickInput& input : party.host.inputs) {
        if (input.intents[1].buttons != 0) {
            played.push_back(input.intents[1]);
        }
    }
    EXPECT_EQ(played, pressed);
    expect_agreement(party.host, guest);
}

TEST(Match, APlayerCanJoinInTheMiddleOfASnapAReelOrAWeb) {
    const auto scene = yard(R"(, "script": [
        {"tick": 10, "aim": [3, 0.5, 3], "press": "weave"}, {"tick": 20, "aim": [5, 0, 3]},
        {"tick": 70, "press": "combine"}, {"tick": 110, "press": "weave"},
        {"tick": 120, "aim": [-9, 0.3, 2], "press": "ability"}, {"tick": 200, "aim": [0, 1.2, -6], "press": "web"}])");
    Party party(scene, {.players = 1});
    with_script(party.host);
    for (const EventType start : {EventType::weave_snap_started, EventType::claw_caught, EventType::web_attached}) {
        ASSERT_TRUE(party.run_until([&] { return !party.host.ticks_of(start).empty(); })) << name(start);
        const Machine& guest = party.join();
        party.run(35);
        EXPECT_LE(guest.hashes.begin()->first, party.host.ticks_of(start)[0] + 5);
        EXPECT_EQ(guest.status().phase, Phase::playing) << describe(guest.status().end.reason);
        expect_agreement(party.host, guest);
        guest.peer->leave();
    }
}

TEST(Match, LeavingInTheMiddleOfAHoldLetsGoAndFreesTheSeat) {
    Party party(yard(), {.players = 2});
    Machine& guest = party.join();
    ASSERT_TRUE(party.run_to_tick(20));
    guest.next_intent = pressing(Button::weave, {7, 0.5f, 3});
    party.run(20);
    ASSERT_TRUE(party.host.game.mechanics().player(PlayerId{2}).hold);
    guest.peer->leave();
    party.run(5);

    const auto is_release = [](const MatchEvent& event) {
        return event.event.type == EventType::weave_released && event.event.reason == Reason::disconnected;
    };
    EXPECT_EQ(std::ranges::count_if(party.host.confirmed, is_release), 1);
    const Machine& next = party.join();
    party.run(30);
    EXPECT_EQ(next.status().player, PlayerId{2});
    EXPECT_TRUE(next.game.entity(*next.game.find("bob")).exists);
}

TEST(Match, BothEndsReportADesyncWithItsTick) {
    Party party(yard(), {.players = 2}, {.delay = 4});
    const Machine& guest = party.join();
    ASSERT_TRUE(party.run_to_tick(30));
    GameTuning tuning;
    tuning.character.jump_height = 3;
    party.host.game.set_tuning(tuning);
    party.host.next_intent = pressing(Button::jump);
    party.run(20);

    EXPECT_EQ(guest.status().end.reason, MatchEnd::desync);
    EXPECT_EQ(guest.status().end.tick, 31U);
    ASSERT_EQ(party.host.departures.size(), 1U);
    EXPECT_EQ(party.host.departures[0].reason, MatchEnd::desync);
    EXPECT_EQ(party.host.departures[0].tick, 31U);
    EXPECT_EQ(party.host.status().phase, Phase::playing);
}

TEST(Match, ThePublicClassesPlayOverUdpOnLoopback) {
    const WorldDef level{"levels/race.json", test_backend()};
    const std::unique_ptr<World> host_world = World::load(level).world;
    const std::unique_ptr<World> guest_world = World::load(level).world;
    const UdpTransport listener = UdpTransport::listen(0);
    ASSERT_TRUE(host_world && guest_world && listener.transport) << listener.error;
    EXPECT_NE(UdpTransport::listen(listener.port).error.find("the port is in use"), std::string::npos);
    EXPECT_EQ(Match::host(*host_world, *listener.transport, {.players = 5}), nullptr);

    const UdpTransport caller = UdpTransport::connect("127.0.0.1", listener.port);
    const std::unique_ptr<Match> host = Match::host(*host_world, *listener.transport, {.password = "silk"});
    while (host_world->tick() < 30) {
        host->step({});
    }
    const std::unique_ptr<Match> guest = Match::join(*guest_world, *caller.transport, {.password = "silk"});
    for (int step = 0; step < 150; ++step) {
        if (step == 120) {
            host->leave();
        }
        host->step({});
        guest->step({});
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    EXPECT_EQ(guest->status().end.reason, MatchEnd::host_left);
    EXPECT_EQ(guest->status().player, PlayerId{2});
    EXPECT_EQ(guest->status().confirmed_tick, host_world->tick());
    EXPECT_EQ(guest->status().confirmed_hash, host_world->hash());
}

}  // namespace
}  // namespace spinneret::test
